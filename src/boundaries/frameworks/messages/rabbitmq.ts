import { fitsSource, isNamed, setUpWith, shown, sourceOfGlob } from "../../topics.js";
import { forEachFamily, type Rule } from "../framework.js";
import type { Protocol } from "../message-rules.js";

/** A binding without a queue says that the exchange ignores keys. */
const fanout = (exchange: string, type: string): Pick<Rule, "binds" | "when"> => ({
  binds: { exchange, queue: "=", key: "=" },
  when: { [type]: "[^]*(fanout|Fanout|FANOUT)[^]*" },
});

function takesKey(wanted: string, key: string): boolean {
  // A # may stand for no word at all, and then takes a dot with it.
  const source = sourceOfGlob(wanted, { "*": "[^.]+", "#": ".*" })
    .replaceAll("\\..*", "(\\..*)?")
    .replace(/^\.\*\\\./, "(.*\\.)?");
  return !isNamed(wanted.replace(/[*#]/g, "x")) || shown(wanted) === shown(key) || fitsSource(source, key);
}

const RABBITMQ: Protocol = {
  name: "rabbitmq",
  // The default exchange delivers to the queue that the key names. Any other goes by its bindings.
  route({ topic: exchange, key = "" }, broker) {
    if (exchange === "") return broker.receiversOf(key);
    const bindings = broker.bindingsOf(exchange);
    const isFanout = bindings.some(({ queue }) => queue === "");
    return bindings
      .filter((binding) => isFanout || takesKey(binding.key ?? "", key))
      .flatMap((binding) => {
        const consumers = broker.receiversOf(binding.queue ?? "");
        return binding.queue?.startsWith("unnamed ") ? setUpWith(binding, consumers) : consumers;
      });
  },
};

export const rabbitmq = forEachFamily("RabbitMQ", RABBITMQ, {
  typescript: {
    cue: /["'](amqplib(\/callback_api)?|amqp-connection-manager)["']/,
    types: {
      connection: "amqplib.(Connection|ChannelModel)|amqp-connection-manager.I?AmqpConnectionManager",
      channel: "(amqplib|amqp-connection-manager).(Confirm)?Channel(Wrapper)?",
    },
    rules: [
      { call: "(amqplib(/callback_api)?|amqp-connection-manager).connect", makes: "connection", enters: "last" },
      { on: "connection", call: "create(Confirm)?Channel", makes: "channel", enters: "0.setup|0" },
      { on: "connection|channel", call: "then|addSetup", enters: "0" },
      { on: "channel", call: "assertExchange", ...fanout("0", "1") },
      { on: "channel", call: "assertQueue", makes: "queue", sets: { name: "0" }, enters: "2" },
      { on: "channel", call: "sendToQueue", sends: { topic: "=", key: "0" } },
      { on: "channel", call: "publish", sends: { topic: "0", key: "1" } },
      { on: "channel", call: "bindQueue", binds: { queue: "0", exchange: "1", key: "2" } },
      { on: "channel", call: "consume", receives: { topic: "0", handler: "1" } },
    ],
  },
  python: {
    cue: /\b(import|from) (aio_)?pika\b/,
    types: { channel: "(aio_)?pika.[^]*Channel", connection: "aio_pika.[^]*Connection" },
    rules: [
      { call: "pika.([^]*.)?\\w+Connection|aio_pika.connect(_robust)?", makes: "connection" },
      { on: "connection", call: "channel", makes: "channel" },
      { on: "channel", call: "queue_declare|(declare|get)_queue", makes: "queue", sets: { name: "0|queue|name" } },
      { on: "channel", call: "exchange_declare", ...fanout("0|exchange", "1|exchange_type") },
      {
        on: "channel",
        call: "(declare|get)_exchange",
        makes: "exchange",
        sets: { name: "0|name" },
        ...fanout("0|name", "1|type"),
      },
      { on: "channel", call: "default_exchange.publish", sends: { topic: "=", key: "1|routing_key" } },
      { on: "exchange", call: "publish", sends: { topic: "@name", key: "1|routing_key" } },
      { on: "queue", call: "bind", binds: { queue: "@name", exchange: "0|exchange", key: "1|routing_key" } },
      { on: "queue", call: "consume|iterator|get|__a?iter__", receives: { topic: "@name", handler: "0|callback" } },
      { on: "channel", call: "basic_publish", sends: { topic: "0|exchange", key: "1|routing_key" } },
      { on: "channel", call: "queue_bind", binds: { queue: "0|queue", exchange: "1|exchange", key: "2|routing_key" } },
      {
        on: "channel",
        call: "basic_consume|consume|basic_get",
        receives: { topic: "0|queue", handler: "1|on_message_callback" },
      },
    ],
  },
  go: {
    cue: /\/(amqp|amqp091-go)"/,
    types: { channel: "github.com/(streadway/amqp|rabbitmq/amqp091-go).Channel" },
    rules: [
      { call: "github.com/(streadway/amqp|rabbitmq/amqp091-go).(Dial\\w*|Connection)", makes: "connection" },
      { on: "connection", call: "Channel", makes: "channel" },
      { on: "channel", call: "QueueDeclare", makes: "queue", sets: { name: "0" } },
      { on: "channel", call: "ExchangeDeclare", ...fanout("0", "1") },
      { on: "channel", call: "Publish(WithDeferredConfirm)?", sends: { topic: "0", key: "1" } },
      { on: "channel", call: "Publish(WithDeferredConfirm)?WithContext", sends: { topic: "1", key: "2" } },
      { on: "channel", call: "QueueBind", binds: { queue: "0", key: "1", exchange: "2" } },
      { on: "channel", call: "Consume", receives: { topic: "0" } },
      { on: "channel", call: "ConsumeWithContext", receives: { topic: "1" } },
    ],
  },
  rust: {
    cue: /\blapin::/,
    types: { channel: "lapin.Channel" },
    rules: [
      { call: "lapin.Connection(.connect)?", makes: "connection" },
      { on: "connection", call: "create_channel", makes: "channel" },
      { on: "channel", call: "queue_declare", makes: "queue", sets: { name: "0" } },
      { on: "queue", call: "name", gives: "this" },
      { on: "channel", call: "exchange_declare", ...fanout("0", "1") },
      { on: "channel", call: "basic_publish", sends: { topic: "0", key: "1" } },
      { on: "channel", call: "queue_bind", binds: { queue: "0", exchange: "1", key: "2" } },
      { on: "channel", call: "basic_consume", receives: { topic: "0" } },
    ],
  },
});
