import { hasHole } from "../../facts.js";
import type { Framework } from "../framework.js";
import type { Protocol } from "../message-rules.js";

const BULLMQ: Protocol = {
  name: "bullmq",
  hasJobs: true,
  // One of Bull's named processors gets only the jobs of its name.
  reaches: ({ key: job = "" }, { key }) => !key || key === "*" || key === job || (hasHole(job) && "maybe"),
};

export const bullmq: Framework = {
  name: "BullMQ",
  family: "typescript",
  role: BULLMQ,
  cue: /["'](@nestjs\/)?bull(mq)?["']/,
  rules: [
    { call: "bullmq.Queue|bull|@nestjs/bull(mq)?.InjectQueue", makes: "queue", sets: { name: "0" } },
    { on: "queue", call: "add", sends: { topic: "@name", job: "0" } },
    { on: "queue", call: "addBulk", sends: { topic: "@name", job: "0.name" } },
    { on: "queue", call: "upsertJobScheduler", sends: { topic: "@name", job: "2.name|0" } },
    { call: "bullmq.FlowProducer", makes: "flow" },
    {
      on: "flow",
      call: "add(Bulk)?",
      sends: { topic: "0.queueName&0.children.queueName&0.children.children.queueName" },
    },
    { on: "queue", call: "process", receives: { topic: "@name", handler: "last", job: "0" } },
    { call: "bullmq.Worker", receives: { topic: "0", handler: "1", job: "=" } },
    { call: "@nestjs/bullmq.Processor", receives: { topic: "0.name|0", handler: "decorated.process", job: "=" } },
    { call: "@nestjs/bull.Processor", receives: { topic: "0.name|0" } },
    { call: "@nestjs/bull.Process", handles: { handler: "decorated", key: "0.name|0" } },
  ],
};
