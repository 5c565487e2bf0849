import { forEachFamily } from "../framework.js";

export const rabbitmq = forEachFamily("RabbitMQ", "rabbitmq", {
  typescript: {
    cue: /["']amqplib(\/callback_api)?["']/,
    types: { connection: "amqplib.(Connection|ChannelModel)", channel: "amqplib.(Confirm)?Channel" },
    rules: [
      { call: "amqplib(/callback_api)?.connect", makes: "connection", enters: "last" },
      { on: "connection", call: "create(Confirm)?Channel", makes: "channel", enters: "0" },
      { on: "connection|channel", call: "then", enters: "0" },
      { on: "channel", call: "assertQueue", makes: "queue", sets: { name: "0" }, enters: "2" },
      { on: "channel", call: "sendToQueue", sends: { topic: "=", key: "0" } },
      { on: "channel", call: "publish", sends: { topic: "0", key: "1" } },
      { on: "channel", call: "bindQueue", binds: { queue: "0", exchange: "1", key: "2" } },
      { on: "channel", call: "consume", receives: { topic: "0", handler: "1" } },
    ],
  },
  python: {
    cue: /\b(import|from) pika\b/,
    types: { channel: "pika.[^]*Channel" },
    rules: [
      { call: "pika.([^]*.)?\\w+Connection", makes: "connection" },
      { on: "connection", call: "channel", makes: "channel" },
      { on: "channel", call: "queue_declare", makes: "queue", sets: { name: "0|queue" } },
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
      { on: "channel", call: "Publish", sends: { topic: "0", key: "1" } },
      { on: "channel", call: "PublishWithContext", sends: { topic: "1", key: "2" } },
      { on: "channel", call: "QueueBind", binds: { queue: "0", key: "1", exchange: "2" } },
      { on: "channel", call: "Consume", receives: { topic: "0" } },
      { on: "channel", call: "ConsumeWithContext", receives: { topic: "1" } },
    ],
  },
});
