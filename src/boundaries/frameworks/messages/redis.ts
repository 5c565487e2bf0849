import { fitsSource, sourceOfGlob } from "../../topics.js";
import { forEachFamily } from "../framework.js";
import type { Protocol } from "../message-rules.js";

// A channel, a list and a stream of one name have nothing to do with each other.
const CHANNEL = { scope: "=channel" };
const LIST = { scope: "=list" };
const STREAM = { scope: "=stream" };

const REDIS: Protocol = {
  name: "redis",
  fits: (pattern, topic) => fitsSource(sourceOfGlob(pattern, { "*": ".*", "?": "." }), topic),
};

// Plain keys are storage, and no boundary.
export const redis = forEachFamily("Redis", REDIS, {
  typescript: {
    cue: /["'](io)?redis["']/,
    types: { client: "redis.RedisClientType" },
    rules: [
      { call: "ioredis(.Redis|.Cluster)?", makes: "ioredis" },
      { call: "redis.create(Client|Cluster)", makes: "client" },
      { on: "ioredis", call: "duplicate", makes: "ioredis" },
      { on: "client", call: "duplicate", makes: "client" },
      { on: "client|ioredis", call: "connect|multi|pipeline", gives: "this" },
      { on: "client|ioredis", call: "publish", sends: { topic: "0", ...CHANNEL } },
      { on: "client|ioredis", call: "[lr][pP]ush", sends: { topic: "0", ...LIST } },
      { on: "client|ioredis", call: "x[aA]dd", sends: { topic: "0", ...STREAM } },
      // The callback of ioredis only confirms the subscription, and gets no messages.
      { on: "ioredis", call: "subscribe", receives: { topic: "rest", ...CHANNEL } },
      { on: "ioredis", call: "psubscribe", receives: { topic: "rest", isPattern: true, ...CHANNEL } },
      { on: "client", call: "subscribe", receives: { topic: "0", handler: "1", ...CHANNEL } },
      { on: "client", call: "p[sS]ubscribe", receives: { topic: "0", handler: "1", isPattern: true, ...CHANNEL } },
      {
        on: "client|ioredis",
        call: "b?([lL][mM]ove|r[pP]op[lL][pP]ush)",
        receives: { topic: "0", handler: "enclosing", ...LIST },
      },
      { on: "client|ioredis", call: "b?[lr][pP]op", receives: { topic: "rest", handler: "enclosing", ...LIST } },
      { on: "client", call: "xRead", receives: { topic: "0.key", handler: "enclosing", ...STREAM } },
      { on: "client", call: "xReadGroup", receives: { topic: "2.key", handler: "enclosing", ...STREAM } },
      { on: "ioredis", call: "xread(group)?", receives: { topic: "after:STREAMS", handler: "enclosing", ...STREAM } },
      { on: "client|ioredis", call: "on", handles: { handler: "1" }, when: { "0": "p?message" }, gives: "this" },
    ],
  },
  python: {
    cue: /\b(import|from) (aio|django_)?redis\b/,
    types: { subscriber: "redis(.asyncio)?.client.PubSub" },
    rules: [
      {
        call: "(aio)?redis(.asyncio)?(.client)?.((Strict)?Redis(.from_url|.from_pool)?|from_url)|django_redis.get_redis_connection",
        makes: "client",
      },
      { on: "client", call: "pubsub", makes: "subscriber" },
      { on: "client", call: "pipeline", gives: "this" },
      { on: "client", call: "publish", sends: { topic: "0|channel", ...CHANNEL } },
      { on: "client", call: "[lr]push", sends: { topic: "0|name", ...LIST } },
      { on: "client", call: "xadd", sends: { topic: "0|name", ...STREAM } },
      { on: "client", call: "b?([lr]pop|lmove|rpoplpush)", receives: { topic: "0|keys|name", ...LIST } },
      { on: "client", call: "xread(group)?", receives: { topic: "streams.*|2.*|0.*", ...STREAM } },
      { on: "subscriber", call: "subscribe", receives: { topic: "rest", table: "named", ...CHANNEL } },
      {
        on: "subscriber",
        call: "psubscribe",
        receives: { topic: "rest", table: "named", isPattern: true, ...CHANNEL },
      },
      { on: "subscriber", call: "listen|get_message", handles: { handler: "enclosing" } },
    ],
  },
  go: {
    cue: /\/(go-redis|redis)\/(go-)?redis[/"]/,
    rules: [
      { call: "github.com/(redis/go-redis|go-redis/redis).((New)?\\w*Client|Cmdable|Pipeliner)", makes: "client" },
      { on: "client", call: "(Tx)?Pipeline", gives: "this" },
      { on: "client", call: "Publish", sends: { topic: "1", ...CHANNEL } },
      { on: "client", call: "[LR]Push", sends: { topic: "1", ...LIST } },
      { on: "client", call: "XAdd", sends: { topic: "1.Stream", ...STREAM } },
      { on: "client", call: "Subscribe", makes: "subscriber", receives: { topic: "rest", ...CHANNEL } },
      { on: "subscriber", call: "Channel|Receive(Message)?", handles: { handler: "enclosing" } },
      {
        on: "client",
        call: "PSubscribe",
        makes: "subscriber",
        receives: { topic: "rest", isPattern: true, ...CHANNEL },
      },
      { on: "client", call: "B[LR]Pop", receives: { topic: "rest", ...LIST } },
      { on: "client", call: "[LR]Pop|B?(LMove|RPopLPush)", receives: { topic: "1", ...LIST } },
      { on: "client", call: "XRead(Group)?", receives: { topic: "1.Streams", ...STREAM } },
    ],
  },
});
