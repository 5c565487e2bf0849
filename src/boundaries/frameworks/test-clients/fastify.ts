import { type Framework, VERB } from "../framework.js";

export const fastifyInject: Framework = {
  name: "Fastify's inject",
  family: "typescript",
  role: "client",
  cue: /\.inject\(\s*[{)"'`]|\.inject\(\w+\).*\bstatusCode\b/s,
  types: { app: "fastify.FastifyInstance|@nestjs/platform-fastify.NestFastifyApplication" },
  rules: [
    { call: "fastify(.[Ff]astify)?|fastify-cli/helper(.js)?.build", makes: "app" },
    { on: "app", call: "register|withTypeProvider|addHook|decorate|ready", gives: "this" },
    // Without arguments it starts a chain: `app.inject().get("/orders")`.
    { on: "app", call: "inject", derives: "chain", request: { url: "0.url|0.path|0", method: "0.method|=GET" } },
    { on: "chain", call: VERB, request: { url: "0", method: "$method" } },
  ],
};
