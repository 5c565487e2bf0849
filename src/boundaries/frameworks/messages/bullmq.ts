import type { Framework } from "../framework.js";

export const bullmq: Framework = {
  name: "BullMQ",
  family: "typescript",
  role: { name: "bullmq" },
  cue: /["'](@nestjs\/)?bull(mq)?["']/,
  rules: [
    { call: "bullmq.Queue|bull|@nestjs/bull(mq)?.InjectQueue", makes: "queue", sets: { name: "0" } },
    { on: "queue", call: "add(Bulk)?|upsertJobScheduler", sends: { topic: "@name" } },
    { call: "bullmq.FlowProducer", makes: "flow" },
    {
      on: "flow",
      call: "add(Bulk)?",
      sends: { topic: "0.queueName&0.children.queueName&0.children.children.queueName" },
    },
    { on: "queue", call: "process", receives: { topic: "@name", handler: "last" } },
    { call: "bullmq.Worker", receives: { topic: "0", handler: "1" } },
    { call: "@nestjs/bullmq.Processor", receives: { topic: "0.name|0", handler: "decorated.process" } },
    { call: "@nestjs/bull.Processor", receives: { topic: "0.name|0" } },
    { call: "@nestjs/bull.Process", handles: "decorated" },
  ],
};
