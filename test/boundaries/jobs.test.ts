import { test } from "vitest";
import { expectLinks } from "../support/links.js";

test("a job that carries the name of its class", () =>
  expectLinks(
    `-- queue.ts --
import Queue from "bull";
export const queue = new Queue("tasks");
-- task.ts --
import { queue } from "./queue";
export abstract class Task {
  schedule(props) { return queue.add({ name: this.constructor.name, props }); }
  failed() {}
}
-- tasks.ts --
import { Task } from "./task";
export class Mail extends Task { perform() {} }
export class Purge extends Task { perform() {} }
export class SendDigest extends Task { perform() {} }
-- routes.ts --
import { queue } from "./queue";
import { Mail, Purge } from "./tasks";
export function invite() { new Mail().schedule({}); }
export function leave() { queue.add({ name: Purge.name }); }
export function weekly() { queue.add({ name: "SendDigest" }); }
export function plain(user) { queue.add({ name: user.name }); }
-- worker.ts --
import { queue } from "./queue";
import * as tasks from "./tasks";
queue.process(4, async function work(job) {
  const task = new tasks[job.data.name]();
  try { await task.perform(); } catch { task.failed(); }
});
`,
    `routes.ts#invite -> worker.ts#work [bullmq tasks/Mail]
routes.ts#invite -> tasks.ts#Mail.perform [bullmq tasks/Mail] ?
routes.ts#leave -> worker.ts#work [bullmq tasks/Purge]
routes.ts#leave -> tasks.ts#Purge.perform [bullmq tasks/Purge] ?
routes.ts#weekly -> worker.ts#work [bullmq tasks/SendDigest]
routes.ts#weekly -> tasks.ts#SendDigest.perform [bullmq tasks/SendDigest] ?
routes.ts#plain -> worker.ts#work [bullmq tasks]`,
  ));

test("Bull's named processors get only their jobs", () =>
  expectLinks(
    `-- audio.ts --
import { InjectQueue, Process, Processor } from "@nestjs/bull";
import Queue from "bull";
@Processor("audio")
export class Audio {
  @Process("cut") cut() {}
  @Process({ name: "mix" }) mix() {}
}
export class Studio {
  constructor(@InjectQueue("audio") private queue) {}
  private add(name: string) { this.queue.add(name, {}); }
  edit() { this.add("cut"); }
}
const video = new Queue("video");
video.process("cut", function trim() {});
video.process("mix", 2, function blend() {});
export const film = () => video.add("mix", {});
`,
    `audio.ts#Studio.edit -> audio.ts#Audio.cut [bullmq audio/cut]
audio.ts#film -> audio.ts#blend [bullmq video/mix]`,
  ));

test("pg-boss, Agenda and Graphile Worker", () =>
  expectLinks(
    `-- jobs.ts --
import Agenda from "agenda";
import { quickAddJob, run } from "graphile-worker";
import PgBoss from "pg-boss";
const boss = new PgBoss(""), agenda = new Agenda();
function mail() {}
boss.work("mail", { batchSize: 2 }, async () => {});
agenda.define("mail", { priority: 1 }, async () => {});
run({ taskList: { mail } });
export const viaBoss = () => boss.send("mail");
export const viaAgenda = () => agenda.every("1 day", "mail");
export const viaGraphile = () => quickAddJob({}, "mail");
export const viaOther = (socket) => socket.send("mail");
`,
    `jobs.ts#viaBoss -> jobs.ts#work mail [pg-boss mail]
jobs.ts#viaAgenda -> jobs.ts#define mail [agenda mail]
jobs.ts#viaGraphile -> jobs.ts#mail [graphile-worker mail]`,
  ));

test("Python's queues, by function and by path", () =>
  expectLinks(
    `-- shop/__init__.py --
-- shop/tasks.py --
import dramatiq
from celery import shared_task
from django_rq import job
from huey.contrib.djhuey import db_task
def mail(): ...
@job("low")
def count(): ...
@dramatiq.actor(max_retries=1)
def resize(): ...
@db_task()
def sweep(): ...
@shared_task
def report(): ...
async def fetch(ctx): ...
-- other/tasks.py --
def mail(): ...
async def fetch(ctx): ...
-- shop/worker.py --
from .tasks import fetch
class WorkerSettings:
    functions = [fetch]
-- shop/settings.py --
CELERY_BEAT_SCHEDULE = {"nightly": {"task": "shop.tasks.report", "schedule": 60}}
-- shop/beat.py --
from celery import Celery
app = Celery()
app.conf.beat_schedule = {"hourly": {"task": "shop.tasks.report"}}
-- shop/views.py --
import django_rq
from arq import create_pool
from django_q.tasks import async_task
from rq import Queue
from .tasks import count, mail, resize, sweep
def later(task): Queue().enqueue(task)
def by_function(): later(mail)
def by_path(): django_rq.get_queue("low").enqueue_in(5, "shop.tasks.mail")
def by_delay(): count.delay()
def by_actor(): resize.send()
def by_huey(): sweep.schedule(delay=5)
def by_q(): async_task("shop.tasks.mail")
async def by_arq(): await (await create_pool()).enqueue_job("fetch")
def by_other(line): line.enqueue(mail)
`,
    `shop/views.py#by_function -> shop/tasks.py#mail [rq mail]
shop/views.py#by_path -> shop/tasks.py#mail [rq mail]
shop/views.py#by_delay -> shop/tasks.py#count [rq count]
shop/views.py#by_actor -> shop/tasks.py#resize [dramatiq resize]
shop/views.py#by_huey -> shop/tasks.py#sweep [huey sweep]
shop/views.py#by_q -> shop/tasks.py#mail [django-q mail]
shop/views.py#by_arq -> shop/tasks.py#fetch [arq fetch]
shop/settings.py#CELERY_BEAT_SCHEDULE -> shop/tasks.py#report [celery shop.tasks.report]
shop/beat.py -> shop/tasks.py#report [celery shop.tasks.report]`,
  ));

test("Laravel's jobs and events", () =>
  expectLinks(
    `-- app/Jobs/Ship.php --
<?php namespace App\\Jobs;
use Illuminate\\Foundation\\Bus\\Dispatchable;
class Ship { use Dispatchable; public function handle() {} }
-- app/Jobs/Pack.php --
<?php namespace App\\Jobs;
class Pack { public function handle() {} public static function dispatch() {} }
-- app/Events/Paid.php --
<?php namespace App\\Events;
use Illuminate\\Foundation\\Events\\Dispatchable;
class Paid { use Dispatchable; }
-- app/Events/Bank/Paid.php --
<?php namespace App\\Events\\Bank;
class Paid {}
-- app/Listeners/Thank.php --
<?php namespace App\\Listeners;
use App\\Events\\Paid;
class Thank { public function handle(Paid $event) {} }
-- app/Listeners/Book.php --
<?php namespace App\\Listeners;
class Book { public function handle($event) {} public function audit($event) {} }
-- app/Provider.php --
<?php namespace App;
use App\\Events\\Bank\\Paid;
use App\\Listeners\\Book;
use Illuminate\\Support\\Facades\\Event;
class Provider {
  protected $listen = [Paid::class => [Book::class]];
  public function boot() { Event::listen(Paid::class, [Book::class, 'audit']); }
}
-- app/Shop.php --
<?php namespace App;
use App\\Events\\Paid;
use App\\Jobs\\{Pack, Ship};
class Shop {
  public function ship() { Ship::dispatch(1); }
  public function pack() { dispatch(new Pack()); }
  public function pretend() { Pack::dispatch(); }
  public function pay() { Paid::dispatch(); }
  public function wire() { event(new \\App\\Events\\Bank\\Paid()); }
}
`,
    `app/Shop.php#Shop.ship -> app/Jobs/Ship.php#Ship.handle [job Ship]
app/Shop.php#Shop.pack -> app/Jobs/Pack.php#Pack.handle [job Pack]
app/Shop.php#Shop.pay -> app/Listeners/Thank.php#Thank.handle [laravel-event Paid]
app/Shop.php#Shop.wire -> app/Listeners/Book.php#Book.handle [laravel-event Paid]
app/Shop.php#Shop.wire -> app/Listeners/Book.php#Book.audit [laravel-event Paid]`,
  ));

test("queues that one factory makes on first use stay apart", () =>
  expectLinks(
    `-- queues.ts --
import Queue from "bull";
function make(name: string) { return new Queue(name); }
let mail: ReturnType<typeof make> | undefined;
let scans: ReturnType<typeof make> | undefined;
export function mailQueue() { if (!mail) mail = make("mail"); return mail; }
export function scanQueue() { if (!scans) scans = make("scans"); return scans; }
mailQueue().process(function send() {});
scanQueue().process(function scan() {});
export function invite() { mailQueue().add({}); }
`,
    "queues.ts#invite -> queues.ts#send [bullmq mail]",
  ));
