import { fitsSource, sourceOfGlob } from "../../topics.js";
import { forEachFamily } from "../framework.js";
import type { Protocol } from "../message-rules.js";

const GO = "github.com/nats-io/nats.go";

const NATS: Protocol = {
  name: "nats",
  isPattern: (topic) => /[*>]/.test(topic),
  fits: (pattern, topic) => fitsSource(sourceOfGlob(pattern, { "*": "[^.]+", ">": ".+" }), topic),
};

export const nats = forEachFamily("NATS", NATS, {
  typescript: {
    cue: /["'](nats|@nats-io\/[\w-]+)["']/,
    types: { connection: "(nats|@nats-io/[\\w-]+).(NatsConnection|JetStreamClient)" },
    rules: [
      { call: "(nats|@nats-io/[\\w-]+).(connect|wsconnect|jetstream(Manager)?)", makes: "connection" },
      { on: "connection", call: "jetstream(Manager)?", gives: "this" },
      { on: "connection", call: "consumers.add", receives: { topic: "1.filter_subject|1.filter_subjects" } },
      { on: "connection", call: "publish|request", sends: { topic: "0" } },
      { on: "connection", call: "subscribe", receives: { topic: "0", handler: "1.callback|1" } },
    ],
  },
  python: {
    cue: /\b(import|from) nats\b/,
    rules: [
      { call: "nats.(connect|NATS|aio.client.Client|js.(client.)?JetStreamContext)", makes: "connection" },
      { on: "connection", call: "jetstream", gives: "this" },
      { on: "connection", call: "publish|request", sends: { topic: "0|subject" } },
      { on: "connection", call: "(pull_)?subscribe", receives: { topic: "0|subject", handler: "cb|2" } },
    ],
  },
  go: {
    cue: /nats-io\/nats\.go[/"]/,
    rules: [
      { call: `${GO}.(Connect|Conn|(New)?EncodedConn|JetStream(Context)?)`, makes: "connection" },
      { call: `${GO}/jetstream.(New|JetStream|Stream)`, makes: "stream" },
      { call: `${GO}.NewMsg`, makes: "message", sets: { subject: "0" } },
      { on: "connection", call: "RequestWithContext", sends: { topic: "1" } },
      {
        on: "connection|stream",
        call: "(Publish|Request)Msg\\w*",
        sends: { topic: "rest.@subject|0.Subject|1.Subject" },
      },
      { on: "stream", call: "Publish", sends: { topic: "1" } },
      { on: "stream", call: "PublishAsync", sends: { topic: "0" } },
      { on: "stream", call: "(Create|CreateOrUpdate)?Stream", gives: "this" },
      {
        on: "stream",
        call: "(Create|CreateOrUpdate|Ordered)Consumer",
        makes: "consumer",
        receives: { topic: "last.FilterSubject|last.FilterSubjects" },
      },
      { on: "consumer", call: "Consume", handles: { handler: "0" } },
      { on: "consumer", call: "Fetch|Messages|Next", handles: { handler: "enclosing" } },
      { on: "connection", call: "JetStream", gives: "this" },
      { on: "connection", call: "Publish(Async|Request)?|Request", sends: { topic: "0" } },
      { on: "connection", call: "(Chan)?QueueSubscribe(Sync)?", receives: { topic: "0", handler: "2" } },
      { on: "connection", call: "(Chan|Pull)?Subscribe(Sync)?", receives: { topic: "0", handler: "1" } },
    ],
  },
  rust: {
    cue: /\basync_nats::/,
    rules: [
      { call: "async_nats.(connect\\w*|Client|jetstream.(new|Context))", makes: "connection" },
      { on: "connection", call: "(publish|request)(_with_\\w+)?", sends: { topic: "0" } },
      { on: "connection", call: "(queue_)?subscribe", receives: { topic: "0" } },
    ],
  },
});
