// Queues that are given the task itself, or the path to it.
import type { Framework, Rule } from "../framework.js";

const TASK: Partial<Rule> = {
  makes: "task",
  sets: { task: "decorated|0" },
  receives: { topic: "actor_name|name|decorated|0", handler: "decorated|0" },
};

const queue = (name: string, cue: RegExp, rules: readonly Rule[], shared: Framework["shared"] = {}): Framework => ({
  name,
  family: "python",
  role: { name, isCall: true, namesFunctions: true },
  cue,
  shared,
  rules,
});

export const pythonJobs: readonly Framework[] = [
  queue(
    "rq",
    /\b(import|from) (django_|flask_)?rq(2|_scheduler)?\b/,
    [
      { call: "rq(.queue)?.Queue|rq_scheduler.Scheduler|django_rq(.queues)?.get_(queue|scheduler)", makes: "queue" },
      { call: "(rq|django_rq)(.decorators)?.job", ...TASK, receives: { topic: "decorated", handler: "decorated" } },
      { on: "queue", call: "enqueue(_call)?", sends: { task: "0|f|func" } },
      { on: "queue", call: "enqueue_(at|in)|schedule|cron", sends: { task: "func|f|1" } },
      { on: "task", call: "delay|enqueue", sends: { task: "@task" } },
    ],
    { queue: "django_rq" },
  ),
  queue("dramatiq", /\b(import|from) dramatiq\b/, [
    { call: "dramatiq.actor", ...TASK },
    { on: "task", call: "(send|message)(_with_options)?", sends: { task: "@task" } },
  ]),
  // A plain call of a huey task enqueues it too, and that is an ordinary edge.
  queue(
    "huey",
    /\b(import|from) huey\b/,
    [
      { call: "huey(.contrib.mini)?.\\w*Huey", makes: "app" },
      {
        on: "app",
        call: "(db_)?(periodic_)?task|on_commit_task",
        ...TASK,
        receives: { topic: "name|decorated", handler: "decorated" },
      },
      { on: "task", call: "schedule|s|map", sends: { task: "@task" } },
    ],
    { app: "huey.contrib.djhuey(.HUEY)?" },
  ),
  queue("django-q", /\b(import|from) django_q\b/, [
    { call: "django_q.tasks.(async_task|async_iter|schedule|AsyncTask)", sends: { task: "0|func" } },
    { call: "django_q.models.Schedule.objects.(get_or_|update_or_)?create", sends: { task: "func|defaults.func" } },
  ]),
  queue("django-task", /\bfrom django[._]tasks\b/, [
    { call: "(django.tasks|django_tasks).task", ...TASK },
    { on: "task", call: "using", gives: "this" },
    { on: "task", call: "a?enqueue", sends: { task: "@task" } },
  ]),
  {
    name: "arq",
    family: "python",
    // A worker's settings are a plain class, which only its list of `functions` gives away.
    role: { name: "arq", isCall: true, needsBothEnds: true },
    cue: /\b(import|from) arq\b|\bclass WorkerSettings\b/,
    rules: [
      { call: "arq(.connections)?.(create_pool|ArqRedis)", makes: "pool" },
      { on: "pool", call: "enqueue_job", sends: { topic: "0|function" } },
      { assigns: "functions", receives: { members: "0" } },
      { call: "arq(.worker)?.Worker", receives: { members: "0|functions" } },
      { call: "arq(.worker)?.func", gives: "0", receives: { topic: "name", handler: "0" } },
    ],
  },
];
