import { fitsSource, sourceOfGlob } from "../../topics.js";
import { forEachFamily } from "../framework.js";
import type { Protocol } from "../message-rules.js";

const SARAMA = "github.com/(IBM|Shopify)/sarama";
const SEGMENT = "github.com/segmentio/kafka-go";
const FRANZ = "github.com/twmb/franz-go/pkg/kgo";
const KAFKAJS = "(kafkajs|@confluentinc/kafka-javascript.KafkaJS)";
const CONFLUENT = "github.com/confluentinc/confluent-kafka-go/kafka";

const KAFKA: Protocol = {
  name: "kafka",
  isPattern: (topic) => /\.[*+]/.test(topic),
  // The patterns are regular expressions. Only their plain parts are read, so that none can take long.
  fits(pattern, topic) {
    const glob = pattern.replace(/^\^|\$$|\\|\[(?=\.\])|(?<=\[\.)\]/g, "").replace(/\.[*+]/g, "*");
    return fitsSource(sourceOfGlob(glob, { "*": ".*" }), topic);
  },
};

export const kafka = forEachFamily("Kafka", KAFKA, {
  typescript: {
    cue: /["'](kafkajs|node-rdkafka|@confluentinc\/kafka-javascript)["']/,
    types: { producer: `${KAFKAJS}.(Producer|Transaction)`, consumer: `${KAFKAJS}.Consumer` },
    rules: [
      { call: `${KAFKAJS}.Kafka`, makes: "client" },
      { call: "node-rdkafka.(HighLevel)?Producer", makes: "producer" },
      { call: "node-rdkafka.KafkaConsumer", makes: "consumer" },
      { on: "producer", call: "produce", sends: { topic: "0" } },
      { on: "consumer", call: "on", handles: { handler: "1" }, when: { "0": "data" }, gives: "this" },
      { on: "client", call: "producer", makes: "producer" },
      { on: "client", call: "consumer", makes: "consumer" },
      { on: "producer", call: "transaction", gives: "this" },
      { on: "producer", call: "send(Batch)?", sends: { topic: "0.topic|0.topicMessages.topic" } },
      { on: "consumer", call: "subscribe", receives: { topic: "0.topics|0.topic|0" } },
      { on: "consumer", call: "run", handles: { handler: "0.eachMessage|0.eachBatch" } },
    ],
  },
  python: {
    cue: /\b(import|from) (aio|confluent_|faststream\.)?kafka\b/,
    rules: [
      { call: "(aio|confluent_)?kafka.(\\w+.)*\\w*Producer", makes: "producer" },
      { call: "(aio)?kafka.(\\w+.)*\\w*Consumer", makes: "consumer", receives: { topic: "rest" } },
      { call: "confluent_kafka.(\\w+.)*\\w*Consumer", makes: "consumer" },
      { call: "faststream.kafka.(fastapi.)?Kafka(Broker|Router)", makes: "broker" },
      { on: "broker", call: "subscriber", receives: { topic: "rest", handler: "decorated" } },
      { on: "broker", call: "publish", sends: { topic: "1|topic" } },
      { on: "producer", call: "send|send_and_wait|produce", sends: { topic: "0|topic" } },
      { on: "consumer", call: "subscribe", receives: { topic: "0|topics|pattern" } },
      { on: "consumer", call: "__a?iter__|poll|consume|getone|getmany", handles: { handler: "enclosing" } },
    ],
  },
  go: {
    cue: /\/sarama"|kafka-go[/"]|\/kgo"/,
    types: { consumer: `${SARAMA}.Consumer(Group)?|${SEGMENT}.Reader|${CONFLUENT}.Consumer|${FRANZ}.Client` },
    rules: [
      { call: `${SARAMA}.ProducerMessage|${FRANZ}.Record`, sends: { topic: "Topic" } },
      { call: `${FRANZ}.ConsumeTopics`, makes: "option", sets: { topics: "rest" } },
      { call: `${FRANZ}.NewClient`, makes: "consumer", receives: { topic: "rest.@topics" } },
      { call: `${SARAMA}.NewConsumer\\w*|${CONFLUENT}.NewConsumer`, makes: "consumer" },
      { on: "consumer", call: "Consume", receives: { topic: "1", handler: "2.ConsumeClaim" } },
      { on: "consumer", call: "ConsumePartition|Subscribe(Topics)?", receives: { topic: "0" } },
      {
        call: `${SEGMENT}.(New)?Writer|${CONFLUENT}.(New)?Producer`,
        makes: "producer",
        sets: { topic: "Topic|0.Topic" },
      },
      { on: "producer", call: "WriteMessages", sends: { topic: "@topic|last.Topic" } },
      { on: "producer", call: "Produce", sends: { topic: "0.TopicPartition.Topic" } },
      { call: `${SEGMENT}.NewReader`, makes: "consumer", receives: { topic: "0.Topic|0.GroupTopics" } },
      { on: "consumer", call: "ReadMessage|FetchMessage|Poll(Fetches|Records)?", handles: { handler: "enclosing" } },
    ],
  },
  rust: {
    cue: /\brdkafka::/,
    types: { consumer: "rdkafka.(\\w+.)*(Stream|Base)Consumer" },
    rules: [
      { call: "rdkafka.(\\w+.)*(Future|Base)Record.to", sends: { topic: "0" } },
      { on: "consumer", call: "subscribe", receives: { topic: "0" } },
      { on: "consumer", call: "recv|stream|poll|iter", handles: { handler: "enclosing" } },
    ],
  },
});
