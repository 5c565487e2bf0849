import type { Framework } from "../framework.js";

const role = "graphql";
const ROOT = "(?<type>query|mutation|subscription)";
const roots = { Query: "query|0", Mutation: "mutation|1", Subscription: "subscription|2" };

export const graphqlServers: readonly Framework[] = [
  {
    name: "GraphQL schemas",
    family: "typescript",
    role,
    cue: /["'](@apollo\/(server|subgraph)|apollo-server[\w-]*|graphql-(yoga|tools|modules)|@graphql-tools\/schema|mercurius)["']|\bnew GraphQLSchema\b|\b(Query|Mutation|Subscription)\s*:\s*\{/,
    exportsResolvers: true,
    rules: [
      {
        call: "(@apollo/\\w+|apollo-server[\\w-]*|graphql-[\\w-]+|@graphql-tools/\\w+).(ApolloServer|GraphQLServer|create(Schema|Module)|makeExecutableSchema|addResolversToSchema|buildSubgraphSchema)",
        offers: { maps: "0.resolvers" },
      },
      {
        call: "(@graphql-tools/merge|graphql-tools).mergeResolvers|(lodash(-es)?|ramda).merge\\w*|lodash/merge|deepmerge",
        gives: "rest",
      },
      { call: "graphql.GraphQLObjectType", gives: "0.fields" },
      {
        call: "graphql.GraphQLSchema",
        offers: { roots: { Query: "0.query", Mutation: "0.mutation", Subscription: "0.subscription" } },
      },
    ],
  },
  {
    name: "GraphQL decorators",
    family: "typescript",
    role,
    cue: [/["'](@nestjs\/graphql|type-graphql)["']/, /@(Query|Mutation|Subscription)\(/],
    rules: [
      {
        call: "(@nestjs/graphql|type-graphql).(?<type>Query|Mutation|Subscription)",
        offers: { type: "$type", name: "1.name&0.name&0", resolver: "decorated" },
      },
    ],
  },
  {
    name: "Pothos and Nexus",
    family: "typescript",
    role,
    cue: /["'](@pothos\/core|nexus)["']/,
    shared: { builder: "nexus" },
    rules: [
      { call: "@pothos/core", makes: "builder" },
      { on: "builder", call: `${ROOT}Field`, offers: { type: "$type", name: "0", config: "1" } },
      { on: "builder", call: `${ROOT}Fields`, offers: { type: "$type", fields: "0" } },
      { on: "builder", call: `${ROOT}Type`, offers: { type: "$type", fields: "0.fields" } },
    ],
  },
  {
    name: "Strawberry",
    family: "python",
    role,
    cue: [/\bstrawberry\b/, /Schema\(/],
    rules: [
      { call: "strawberry(.federation)?.Schema", offers: { roots } },
      { call: "strawberry.tools.(merge_types|create_type)", gives: "1" },
    ],
  },
  {
    name: "Graphene",
    family: "python",
    role,
    cue: [/\bgraphene/, /Schema\(|build_schema\(/],
    rules: [
      {
        call: "graphene.Schema|graphene_federation.build_schema",
        offers: { roots, prefix: "resolve_", methods: ["mutate", "mutate_and_get_payload", "perform_mutation"] },
      },
    ],
  },
  {
    name: "Ariadne",
    family: "python",
    role,
    cue: /\bariadne\b/,
    rules: [
      { call: "ariadne.(?<type>Query|Mutation|Subscription|Object)Type", makes: "type", sets: { type: "0|$type" } },
      { on: "type", call: "field|source", offers: { type: "@type", name: "0", resolver: "decorated" } },
      { on: "type", call: "set_(field|source)", offers: { type: "@type", name: "0", resolver: "1" } },
    ],
  },
  {
    name: "gqlgen",
    family: "go",
    role,
    cue: /^func \(\w+ \*(query|mutation|subscription)Resolver\)/m,
    resolverMethods: /^(query|mutation|subscription)Resolver\.([A-Z]\w*)$/,
    rules: [],
  },
];
