import { forEachFamily } from "../framework.js";

const SARAMA = "github.com/(IBM|Shopify)/sarama";
const SEGMENT = "github.com/segmentio/kafka-go";
const CONFLUENT = "github.com/confluentinc/confluent-kafka-go/kafka";

export const kafka = forEachFamily("Kafka", "kafka", {
  typescript: {
    cue: /["']kafkajs["']/,
    types: { producer: "kafkajs.Producer", consumer: "kafkajs.Consumer" },
    rules: [
      { call: "kafkajs.Kafka", makes: "client" },
      { on: "client", call: "producer", makes: "producer" },
      { on: "client", call: "consumer", makes: "consumer" },
      { on: "producer", call: "send(Batch)?", sends: { topic: "0.topic|0.topicMessages.topic" } },
      { on: "consumer", call: "subscribe", receives: { topic: "0.topics|0.topic" } },
      { on: "consumer", call: "run", handles: "0.eachMessage|0.eachBatch" },
    ],
  },
  python: {
    cue: /\b(import|from) (aio|confluent_)?kafka\b/,
    rules: [
      { call: "(aio|confluent_)?kafka.\\w*Producer", makes: "producer" },
      { call: "(aio)?kafka.\\w*Consumer", makes: "consumer", receives: { topic: "rest" } },
      { call: "confluent_kafka.\\w*Consumer", makes: "consumer" },
      { on: "producer", call: "send|send_and_wait|produce", sends: { topic: "0|topic" } },
      { on: "consumer", call: "subscribe", receives: { topic: "0|topics" } },
      { on: "consumer", call: "__iter__|poll|consume|getone|getmany", handles: "enclosing" },
    ],
  },
  go: {
    cue: /\/sarama"|kafka-go[/"]/,
    types: { consumer: `${SARAMA}.Consumer(Group)?|${SEGMENT}.Reader|${CONFLUENT}.Consumer` },
    rules: [
      { call: `${SARAMA}.ProducerMessage`, sends: { topic: "Topic" } },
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
      { on: "consumer", call: "ReadMessage|FetchMessage|Poll", handles: "enclosing" },
    ],
  },
});
