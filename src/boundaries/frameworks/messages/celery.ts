import { moduleNameOf } from "../../../languages/python/module-name.js";
import type { Framework } from "../framework.js";

const TASK = {
  makes: "task",
  sets: { task: "decorated" },
  receives: { topic: "name|decorated", handler: "decorated" },
};

export const celery: Framework = {
  name: "Celery",
  family: "python",
  role: "celery",
  cue: /\b(import|from) celery\b/,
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
  ],
};

/** The task `send` in `shop/mail.py` answers to `send`, `mail.send` and `shop.mail.send`. */
export const namesTask = (name: string, task: string, path: string): boolean =>
  `.${moduleNameOf(path)}.${task}`.endsWith(`.${name}`);
