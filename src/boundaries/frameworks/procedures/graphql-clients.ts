import type { Framework } from "../framework.js";

const APOLLO = "@apollo/[\\w/-]+|@vue/apollo-composable|apollo-(client|boost|angular)|react-apollo";
const URQL = "urql|@urql/\\w+";
const LIBRARY = `(${APOLLO}|${URQL}|graphql-(hooks|request|ws|tag)|react-relay)`;
const HOOK = "(Lazy|Suspense|Background|Loadable|LazyLoad)?(Query|Mutation|Subscription)";

export const graphqlClients: Framework = {
  name: "GraphQL clients",
  family: "typescript",
  role: "graphql",
  cue: new RegExp(
    [
      `["']${LIBRARY}["']`,
      // A hook that a generator made, and a document that is posted by hand.
      `\\buse\\w+(Query|Mutation|Subscription)\\b[^;"']{0,2000}["'][^"'\\n]*(generated|graphql|gql|codegen)`,
      "JSON\\.stringify\\(\\{\\s*(query|operationName)\\b",
    ].join("|"),
  ),
  types: { client: `(${APOLLO}).Apollo(Client)?|(${URQL}|graphql-ws).Client` },
  rules: [
    { call: `graphql-tag|${LIBRARY}.gql`, offers: "document" },
    {
      call: `${LIBRARY}.((use)?ApolloClient|(create|use)?Client|getContextClient|useClientHandle|GraphQLClient)`,
      makes: "client",
    },
    {
      call: `${LIBRARY}.(use${HOOK}|(query|mutation|subscription)Store|(raw|create)Request|request)`,
      invokes: "document",
    },
    { call: "graphql-request|fetch", invokes: "document" },
    {
      on: "client",
      call: "(client.)?(query|watchQuery|mutat(e|ion)|subscri(be|ption)|request|rawRequest|iterate)",
      invokes: "document",
    },
    { call: `[^]+.use(?<operation>\\w+?)${HOOK}`, invokes: { operation: "$operation" } },
  ],
};
