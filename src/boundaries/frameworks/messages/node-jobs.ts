// Queues whose jobs go by a string.
import type { Framework } from "../framework.js";

export const nodeJobs: readonly Framework[] = [
  {
    name: "pg-boss",
    family: "typescript",
    role: { name: "pg-boss" },
    cue: /["']pg-boss["']/,
    rules: [
      { call: "pg-boss(.PgBoss)?", makes: "boss" },
      { on: "boss", call: "start", gives: "this" },
      {
        on: "boss",
        call: "send(After|Throttled|Debounced|Once|Singleton)?|schedule|insert",
        sends: { topic: "0.name|0" },
      },
      { on: "boss", call: "work", receives: { topic: "0", handler: "last" } },
    ],
  },
  {
    name: "Agenda",
    family: "typescript",
    role: { name: "agenda" },
    cue: /["'](@hokify\/)?agenda["']/,
    rules: [
      { call: "(@hokify/)?agenda(.Agenda)?", makes: "agenda" },
      { on: "agenda", call: "now|create", sends: { topic: "0" } },
      { on: "agenda", call: "every|schedule", sends: { topic: "1" } },
      { on: "agenda", call: "define", receives: { topic: "0", handler: "1&2" } },
    ],
  },
  {
    name: "Graphile Worker",
    family: "typescript",
    role: { name: "graphile-worker" },
    cue: /["']graphile-worker["']/,
    types: { queue: "graphile-worker.(WorkerUtils|Runner|(Job)?Helpers)" },
    rules: [
      { call: "graphile-worker.run(Once)?", makes: "queue", receives: { members: "0.taskList" } },
      { call: "graphile-worker.makeWorkerUtils", makes: "queue" },
      { on: "queue", call: "addJob", sends: { topic: "0" } },
      { call: "graphile-worker.(quickAddJob|addJobAdhoc)", sends: { topic: "1" } },
    ],
  },
];
