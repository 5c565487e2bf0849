import { moduleNameOf } from "../../../languages/python/module-name.js";
import type { Framework } from "../framework.js";
import type { Protocol } from "../message-rules.js";

const CELERY: Protocol = {
  name: "celery",
  isCall: true,
  namesFunctions: true,
  addressOf: ({ topic }) => topic.slice(topic.lastIndexOf(".") + 1),
  // The task `send` in `shop/mail.py` answers to `send`, `mail.send` and `shop.mail.send`.
  reaches: (sent, { topic, handler }) => `.${moduleNameOf(handler.path)}.${topic}`.endsWith(`.${sent.topic}`),
};

const TASK = {
  makes: "task",
  sets: { task: "decorated" },
  receives: { topic: "name|decorated", handler: "decorated" },
};

export const celery: Framework = {
  name: "Celery",
  family: "python",
  role: CELERY,
  cue: /\b(import|from) celery\b|BEAT_SCHEDULE\b/,
  shared: { app: "celery(.current_app)?" },
  rules: [
    { call: "celery.Celery", makes: "app" },
    { call: "celery.shared_task", ...TASK },
    { on: "app", call: "task", ...TASK },
    {
      on: "task",
      call: "delay(_on_commit)?|apply_async(_on_commit)?|s|si|signature|subtask|map|starmap|chunks",
      sends: { topic: "@task", handler: "@task" },
    },
    { on: "app", call: "send_task|signature", sends: { topic: "0|name" } },
    { on: "app", assigns: "conf.beat_schedule", sends: { topic: "0.each.task" } },
    { on: "app", call: "conf.update", sends: { topic: "beat_schedule.each.task" } },
    { assigns: "CELERY_?BEAT_SCHEDULE", sends: { topic: "0.each.task" } },
  ],
};
