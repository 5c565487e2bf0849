import { forEachFamily } from "../framework.js";

// Channels, lists and streams. Plain keys are storage, and no boundary.
export const redis = forEachFamily("Redis", "redis", {
  typescript: {
    cue: /["'](io)?redis["']/,
    types: { client: "redis.RedisClientType" },
    rules: [
      { call: "ioredis(.Redis)?|redis.createClient", makes: "client" },
      { on: "client", call: "duplicate", makes: "client" },
      { on: "client", call: "connect", gives: "this" },
      { on: "client", call: "publish|[lr][pP]ush|x[aA]dd", sends: { topic: "0" } },
      { on: "client", call: "subscribe|b?[lr][pP]op", receives: { topic: "rest", handler: "1" } },
      { on: "client", call: "p[sS]ubscribe", receives: { topic: "0", handler: "1", isPattern: true } },
      { on: "client", call: "xRead(Group)?", receives: { topic: "rest.key" } },
      { on: "client", call: "on", handles: "1", when: { "0": "p?message" }, gives: "this" },
    ],
  },
  python: {
    cue: /\b(import|from) (aio)?redis\b/,
    rules: [
      { call: "(aio)?redis(.asyncio)?(.client)?.((Strict)?Redis(.from_url)?|from_url)", makes: "client" },
      { on: "client", call: "pubsub", makes: "subscriber" },
      { on: "client", call: "publish|[lr]push|xadd", sends: { topic: "0|channel|name" } },
      { on: "client", call: "b?[lr]pop", receives: { topic: "0|keys" } },
      { on: "client", call: "xread(group)?", receives: { topic: "streams.*|rest.*" } },
      { on: "subscriber", call: "subscribe", receives: { topic: "rest" } },
      { on: "subscriber", call: "psubscribe", receives: { topic: "rest", isPattern: true } },
      { on: "subscriber", call: "listen|get_message", handles: "enclosing" },
    ],
  },
  go: {
    cue: /\/(go-redis|redis)\/(go-)?redis[/"]/,
    rules: [
      { call: "github.com/(redis/go-redis|go-redis/redis).(New)?\\w*Client", makes: "client" },
      { on: "client", call: "Publish|[LR]Push|XAdd", sends: { topic: "1.Stream|1" } },
      { on: "client", call: "Subscribe|B?[LR]Pop", receives: { topic: "rest" } },
      { on: "client", call: "XRead(Group)?", receives: { topic: "1.Streams" } },
      { on: "client", call: "PSubscribe", receives: { topic: "rest", isPattern: true } },
    ],
  },
});
