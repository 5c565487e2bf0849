import { test } from "vitest";
import { expectLinks } from "../support/links.js";

const SERVER = `-- api/server.ts --
import { ApolloServer } from "@apollo/server";
new ApolloServer({
  resolvers: {
    Query: {
      user: () => 1,
    },
    Mutation: {
      addUser() {},
    },
  },
});
`;
const USER = "api/server.ts#user [graphql Query.user]";
const ADD = "api/server.ts#addUser [graphql Mutation.addUser]";
/** One function for each field, which runs it. */
const client = (...fields) =>
  `-- web.ts --\nimport { request } from "graphql-request";\n${fields
    .map((each) => each.split(" "))
    .map(([type, field]) => `export const ${field} = () => request("/graphql", "${type} { ${field} }");\n`)
    .join("")}`;

test("an edge starts where an operation is run, and not where it is written or read from the cache", () =>
  expectLinks(
    `${SERVER}-- web/documents.ts --
import { gql } from "@apollo/client";
const PARTS = gql\`fragment Parts on User { addUser }\`;
export const USER = gql\`
  \${PARTS}
  query User { me: user { ...Parts ${"name\n".repeat(500)} } }
\`;
export const ALL = { add: gql\`mutation { ...Root } fragment Root on Mutation { addUser }\` };
-- web/apollo.tsx --
import { ApolloClient, useMutation, useQuery } from "@apollo/client";
import { useQuery as useCached } from "@tanstack/react-query";
import { ALL, USER } from "./documents";
const client = new ApolloClient({});
export const Profile = () => useQuery(USER);
export const Form = () => useMutation(ALL.add);
export const direct = () => client.query({ query: USER });
export const cached = () => client.readQuery({ query: USER });
export const other = () => useCached(USER);
export const broken = () => useQuery("query { user ");
-- web/others.ts --
import { GraphQLClient } from "graphql-request";
import { Client, createClient, gql, useQuery } from "urql";
import { ref } from "vue";
import { ALL, USER } from "./documents";
const run = ({ query }) => new GraphQLClient("/graphql").request(query);
export const wrapped = () => run({ query: USER });
const paged = (extra) => gql\`query { user(first: \${extra} \${extra}) { \${extra} } }\`;
export const built = () => run({ query: paged("name") });
export const picked = (key) => run({ query: ALL[key] });
export const chosen = () => picked("add");
const shared = ref<Client>();
shared.value = createClient({});
export const mutate = <Data,>(document: Typed<Data>) => later(async () => shared.value!.mutation(document, {}));
export const viaRef = () => mutate<Added, "">(ALL.add)();
export const withUrql = () => useQuery({ query: USER });
export const byHand = () => fetch("/graphql", { method: "POST", body: JSON.stringify({ query: "mutation { addUser }" }) });
`,
    `web/apollo.tsx#Profile -> ${USER}
    web/apollo.tsx#Form -> ${ADD}
    web/apollo.tsx#direct -> ${USER}
    web/others.ts#wrapped -> ${USER}
    web/others.ts#built -> ${USER}
    web/others.ts#chosen -> ${ADD}
    web/others.ts#viaRef -> ${ADD}
    web/others.ts#withUrql -> ${USER}
    web/others.ts#byHand -> ${ADD}`,
  ));

test("generated hooks and typed documents, in the repository or not, and documents in files", () =>
  expectLinks(
    `${SERVER}-- web/hooks.ts --
import * as Apollo from "@apollo/client";
export const UserDocument = Apollo.gql\`query User { user }\`;
export function useUserQuery() {
  return Apollo.useQuery(UserDocument);
}
export function useUserLazyQuery() {
  return Apollo.useLazyQuery(UserDocument);
}
-- web/gql.ts --
export const AddDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","selectionSet":{"selections":[{"kind":"Field","name":{"value":"addUser"}}]}}]} as unknown as Doc;
const documents = { "mutation { addUser }": AddDocument };
export function graphql(source: string) {
  return documents[source] ?? {};
}
-- web/enrol.graphql --
mutation enrol { addUser }
-- web/page.tsx --
import { useMutation, useQuery } from "@apollo/client";
import ENROL from "./enrol.graphql";
import { EnrolDocument, useEnrolMutation, useOtherMutation } from "./generated/missing";
import { AddDocument, graphql } from "./gql";
import { useUserQuery } from "./hooks";
export const ByHook = () => useUserQuery();
export const Typed = () => useMutation(AddDocument);
export const Preset = () => useQuery(graphql("query { user }"));
export const FromFile = () => useMutation(ENROL);
export const MissingHook = () => useEnrolMutation();
export const MissingDocument = () => useMutation(EnrolDocument);
export const Unknown = () => useOtherMutation();
`,
    `web/page.tsx#ByHook -> ${USER}
    web/page.tsx#Typed -> ${ADD}
    web/page.tsx#Preset -> ${USER}
    web/page.tsx#FromFile -> ${ADD}
    web/page.tsx#MissingHook -> ${ADD} ?
    web/page.tsx#MissingDocument -> ${ADD} ?`,
  ));

test("maps of resolvers that are merged or loaded by a glob; a cache's policies are none", () =>
  expectLinks(
    `${client("query a", "query b", "subscription c", "query d", "query e")}-- schema.ts --
import { mergeResolvers } from "@graphql-tools/merge";
import { createSchema } from "graphql-yoga";
import { first } from "./first";
import * as Query from "./queries";
createSchema({ resolvers: mergeResolvers([first, { Query }]) });
-- first.ts --
const guard = (next) => (root) => next(root);
export const first = {
  Query: {
    a: guard(() => 1),
  },
  Subscription: {
    c: { subscribe: () => 1 },
  },
  User: {
    e: () => 1,
  },
};
-- queries.ts --
export function b() {}
-- globbed.ts --
export const resolvers = {
  Query: {
    d() {},
  },
};
export const typePolicies = {
  Query: {
    fields: { e() {} },
  },
};
`,
    `web.ts#a -> first.ts#first.Query.a [graphql Query.a]
    web.ts#b -> queries.ts#b [graphql Query.b]
    web.ts#c -> first.ts#first.Subscription.c.subscribe [graphql Subscription.c]
    web.ts#d -> globbed.ts#resolvers.Query.d [graphql Query.d] ?`,
  ));

test("NestJS, TypeGraphQL, Pothos and plain schemas", () =>
  expectLinks(
    `${client("query a", "mutation b", "query c", "query d", "mutation e", "query f", "query g", "query h")}-- nest.ts --
import { Mutation, Query, ResolveField } from "@nestjs/graphql";
export class Users {
  @Query(() => String)
  a() {}
  @Mutation(() => String, { name: "b" })
  h() {}
  @Query("c")
  third() {}
  @ResolveField()
  g() {}
}
-- builder.ts --
import SchemaBuilder from "@pothos/core";
export const builder = new SchemaBuilder({});
-- pothos.ts --
import { builder } from "./builder";
function findD() {}
builder.queryField("d", (t) => t.field({ resolve: findD }));
builder.mutationFields((t) => ({
  e: t.string({ resolve: () => "" }),
}));
-- plain.ts --
import { GraphQLObjectType, GraphQLSchema } from "graphql";
function findF() {}
new GraphQLSchema({ query: new GraphQLObjectType({ name: "Root", fields: () => ({ f: { resolve: findF } }) }) });
`,
    `web.ts#a -> nest.ts#Users.a [graphql Query.a]
    web.ts#b -> nest.ts#Users.h [graphql Mutation.b]
    web.ts#c -> nest.ts#Users.third [graphql Query.c]
    web.ts#d -> pothos.ts#findD [graphql Query.d]
    web.ts#e -> pothos.ts#resolve [graphql Mutation.e]
    web.ts#f -> plain.ts#findF [graphql Query.f]`,
  ));

test("Strawberry, Graphene, Ariadne and gqlgen", () =>
  expectLinks(
    `${client("query allBooks", "query shelf", "query renamed", "query helper", "query topUser", "mutation addUser", "query hello", "query userById", "query title")}-- berry.py --
import strawberry
from strawberry.tools import merge_types

def get_shelf(): ...

@strawberry.type
class Books:
    shelf: str = strawberry.field(resolver=get_shelf)

    @strawberry.field
    def all_books(self): ...

    @strawberry.field(name="renamed")
    def other(self): ...

    def helper(self): ...

schema = strawberry.Schema(query=merge_types("Query", (Books,)))
-- graph.py --
import graphene

class Users:
    top_user = graphene.Field(str)

    def resolve_top_user(self, info): ...

class AddUser(graphene.Mutation):
    def mutate(self, info): ...

class Query(Users, graphene.ObjectType):
    pass

class Mutation(graphene.ObjectType):
    add_user = AddUser.Field()

schema = graphene.Schema(query=Query, mutation=Mutation)
-- thread.py --
from ariadne import ObjectType, QueryType

query = QueryType()
book = ObjectType("Book")

@query.field("hello")
def resolve_hello(): ...

@book.field("title")
def resolve_title(): ...
-- graph/schema.resolvers.go --
package graph

type queryResolver struct{}
type bookResolver struct{}

func (r *queryResolver) UserByID() {}
func (r *bookResolver) Title() {}
`,
    `web.ts#allBooks -> berry.py#Books.all_books [graphql Query.allBooks]
    web.ts#shelf -> berry.py#get_shelf [graphql Query.shelf]
    web.ts#renamed -> berry.py#Books.other [graphql Query.renamed]
    web.ts#topUser -> graph.py#Users.resolve_top_user [graphql Query.topUser]
    web.ts#addUser -> graph.py#AddUser.mutate [graphql Mutation.addUser]
    web.ts#hello -> thread.py#resolve_hello [graphql Query.hello]
    web.ts#userById -> graph/schema.resolvers.go#queryResolver.UserByID [graphql Query.userByID]`,
  ));
