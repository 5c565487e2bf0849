import { forEachFamily } from "../framework.js";

export const nats = forEachFamily("NATS", "nats", {
  typescript: {
    cue: /["'](nats|@nats-io\/[\w-]+)["']/,
    types: { connection: "(nats|@nats-io/[\\w-]+).(NatsConnection|JetStreamClient)" },
    rules: [
      { call: "(nats|@nats-io/[\\w-]+).(connect|jetstream)", makes: "connection" },
      { on: "connection", call: "jetstream", gives: "this" },
      { on: "connection", call: "publish|request", sends: { topic: "0" } },
      { on: "connection", call: "subscribe", receives: { topic: "0", handler: "1.callback|1" } },
    ],
  },
  python: {
    cue: /\b(import|from) nats\b/,
    rules: [
      { call: "nats.(connect|NATS|aio.client.Client)", makes: "connection" },
      { on: "connection", call: "jetstream", gives: "this" },
      { on: "connection", call: "publish|request", sends: { topic: "0|subject" } },
      { on: "connection", call: "(pull_)?subscribe", receives: { topic: "0|subject", handler: "cb|2" } },
    ],
  },
  go: {
    cue: /nats-io\/nats\.go"/,
    rules: [
      { call: "github.com/nats-io/nats.go.(Connect|Conn|JetStreamContext)", makes: "connection" },
      { on: "connection", call: "JetStream", gives: "this" },
      { on: "connection", call: "Publish(Async|Request)?|Request", sends: { topic: "0" } },
      { on: "connection", call: "QueueSubscribe", receives: { topic: "0", handler: "2" } },
      { on: "connection", call: "(Chan|Pull)?Subscribe(Sync)?", receives: { topic: "0", handler: "1" } },
    ],
  },
});
