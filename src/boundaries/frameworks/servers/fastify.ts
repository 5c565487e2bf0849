import { type Framework, VERB } from "../framework.js";

export const fastify: Framework = {
  name: "Fastify",
  family: "typescript",
  role: "server",
  cue: /["']fastify(-plugin)?["']/,
  types: { app: "fastify.(FastifyInstance|FastifyPlugin\\w*.parameter)" },
  rules: [
    { call: "fastify(.[Ff]astify)?", makes: "app", isRoot: true },
    { call: "fastify-plugin(.fastifyPlugin)?", gives: "0" },
    {
      on: "app",
      call: `${VERB}|all`,
      derives: "app",
      route: { path: "0", method: "$method", handler: "last.handler|last" },
    },
    {
      on: "app",
      call: "route",
      derives: "app",
      route: { path: "0.url|0.path", method: "0.method", handler: "0.handler" },
    },
    { on: "app", call: "register", derives: "app", prefix: "1.prefix", enters: "0", gives: "this" },
    { on: "app", call: "withTypeProvider|addHook|decorate", gives: "this" },
  ],
};
