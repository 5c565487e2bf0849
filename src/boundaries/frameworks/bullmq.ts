import type { Framework } from "../framework.js";

export const bullmq: Framework = {
  name: "BullMQ",
  family: "typescript",
  role: "bullmq",
  cue: /["'](@nestjs\/)?bull(mq)?["']/,
  rules: [
    { call: "bullmq.Queue|bull|@nestjs/bull(mq)?.InjectQueue", makes: "queue", sets: { queue: "0" } },
    { on: "queue", call: "add(Bulk)?", sends: { topic: "@queue" } },
    { on: "queue", call: "process", receives: { topic: "@queue", handler: "last" } },
    { call: "bullmq.Worker", receives: { topic: "0", handler: "1" } },
    { call: "@nestjs/bullmq.Processor", receives: { topic: "0.name|0", handler: "decorated.process" } },
  ],
};
