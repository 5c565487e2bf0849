import { test } from "vitest";
import { expectLinks } from "../support/links.js";

const MODULES = `-- go.mod --
module example.com/shop
-- Cargo.toml --
[package]
name = "shop"
`;

test("Kafka", () =>
  expectLinks(
    `${MODULES}-- topics.ts --
export enum Topics { Placed = "placed", Paid = "paid" }
-- kafka.ts --
import { Kafka } from "kafkajs";
export const kafka = new Kafka({ brokers: [] });
const producer = kafka.producer();
export async function publish(topic: string, value) {
  await producer.send({ topic, messages: [{ value }] });
}
export async function listen(topic: string, handler) {
  const consumer = kafka.consumer({ groupId: "a" });
  await consumer.subscribe({ topic });
  await consumer.run({ eachMessage: async ({ message }) => handler(message) });
}
-- orders.ts --
import { kafka, listen, publish } from "./kafka";
import { Topics } from "./topics";
export const place = () => publish(Topics.Placed, 1);
export const mail = (mailer) => mailer.send({ topic: "placed" });
export async function atomic() {
  const transaction = await kafka.producer().transaction();
  await transaction.send({ topic: "packed", messages: [] });
}
function onPaid() {}
function onLost() {}
listen(Topics.Paid, onPaid);
listen("lost", onLost);
export class Audit {
  private consumer = kafka.consumer({ groupId: "b" });
  async start() {
    await this.consumer.subscribe({ topics: ["shipped"] });
    await this.consumer.run({ eachMessage: this.record.bind(this) });
  }
  record() {}
}
-- pay.py --
import os
import redis
from confluent_kafka import Producer
from kafka import KafkaConsumer
from aiokafka import AIOKafkaConsumer

PAID = os.getenv("PAID_TOPIC", "paid")

class Payments:
    def __init__(self):
        self.producer = Producer({})
        self.consumer = KafkaConsumer("placed", group_id="pay")
    def pay(self):
        self.producer.produce(PAID, b"")
    def run(self):
        for message in self.consumer: ...

async def returns():
    consumer = AIOKafkaConsumer()
    consumer.subscribe(pattern="^returns[.].*")
    async for message in consumer: ...

def elsewhere():
    redis.Redis().publish("placed", "")
-- ship/ship.go --
package ship

import (
	"github.com/IBM/sarama"
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
	"github.com/twmb/franz-go/pkg/kgo"
)

type handler struct{}

func (h *handler) ConsumeClaim(s sarama.ConsumerGroupSession, c sarama.ConsumerGroupClaim) error { return nil }
func Start(group sarama.ConsumerGroup) { group.Consume(nil, []string{"placed"}, &handler{}) }
func Ship(p sarama.SyncProducer) { p.SendMessage(&sarama.ProducerMessage{Topic: "shipped"}) }
func Return(p *kafka.Producer) {
	topic := "returns.eu"
	p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic}}, nil)
}
func Weigh(client *kgo.Client) { client.Produce(nil, &kgo.Record{Topic: "weighed"}, nil) }
func Count() {
	client, _ := kgo.NewClient(kgo.SeedBrokers("a"), kgo.ConsumeTopics("counted"))
	client.PollFetches(nil)
}
-- pack/pack.go --
package pack

import "github.com/segmentio/kafka-go"

type Packer struct {
	reader *kafka.Reader
	writer *kafka.Writer
}

func New(topic string) *Packer {
	return &Packer{
		reader: kafka.NewReader(kafka.ReaderConfig{Topic: topic}),
		writer: &kafka.Writer{Topic: "lost"},
	}
}
func (p *Packer) Run() { p.reader.ReadMessage(nil) }
func (p *Packer) Lose() { p.writer.WriteMessages(nil, kafka.Message{Value: nil}) }
func main() { New("packed").Run() }
-- src/main.rs --
use rdkafka::consumer::{Consumer, StreamConsumer};
use rdkafka::producer::{FutureProducer, FutureRecord};
use rdkafka::ClientConfig;

async fn scale() {
    let consumer: StreamConsumer = ClientConfig::new().set("group.id", "a").create().expect("no consumer");
    consumer.subscribe(&["weighed"]).unwrap();
    consumer.recv().await;
}
async fn count(producer: &FutureProducer) {
    producer.send(FutureRecord::to("counted").payload("1"), 0).await;
}
`,
    `orders.ts#place -> pay.py#Payments.run [kafka placed]
    orders.ts#place -> ship/ship.go#handler.ConsumeClaim [kafka placed]
    orders.ts#atomic -> pack/pack.go#Packer.Run [kafka packed]
    pay.py#Payments.pay -> orders.ts#onPaid [kafka paid]
    ship/ship.go#Ship -> orders.ts#Audit.record [kafka shipped]
    ship/ship.go#Return -> pay.py#returns [kafka returns.eu]
    ship/ship.go#Weigh -> src/main.rs#scale [kafka weighed]
    pack/pack.go#Packer.Lose -> orders.ts#onLost [kafka lost]
    src/main.rs#count -> ship/ship.go#Count [kafka counted]`,
  ));

test("RabbitMQ", () =>
  expectLinks(
    `${MODULES}-- rabbit.js --
const amqp = require("amqplib");
let channel;
async function getChannel() {
  if (!channel) channel = await (await amqp.connect("amqp://a")).createChannel();
  return channel;
}
async function subscribe(pattern, handler) {
  const ch = await getChannel();
  const { queue } = await ch.assertQueue("", { exclusive: true });
  await ch.bindQueue(queue, "events", pattern);
  ch.consume(queue, handler);
}
module.exports = { getChannel, subscribe };
-- orders.js --
const { getChannel, subscribe } = require("./rabbit");
async function place() {
  const channel = await getChannel();
  channel.publish("events", "order.placed.eu", Buffer.from(""));
}
async function print() {
  (await getChannel()).sendToQueue("print", Buffer.from(""));
}
function fake(bus) {
  bus.sendToQueue("print");
}
function onPaid() {}
function onUser() {}
subscribe("paid.#", onPaid);
subscribe("user.*", onUser);
-- managed.ts --
import amqp from "amqp-connection-manager";
function onLog() {}
const wrapper = amqp.connect(["amqp://a"]).createChannel({
  setup: async (channel) => {
    await channel.assertExchange("logs", "fanout");
    await channel.bindQueue("log", "logs", "ignored");
    await channel.consume("log", onLog);
  },
});
export const mail = () => wrapper.sendToQueue("mail", {});
-- pay.py --
import pika

channel = pika.BlockingConnection().channel()

def on_order(ch, method, properties, body):
    channel.basic_publish(exchange="events", routing_key="paid", body=body)

def on_short(ch, method, properties, body): ...

def main():
    result = channel.queue_declare(queue="", exclusive=True)
    channel.queue_bind(exchange="events", queue=result.method.queue, routing_key="order.*.eu")
    channel.basic_consume(queue=result.method.queue, on_message_callback=on_order)
    channel.queue_bind("short", "events", "order.*")
    channel.basic_consume("short", on_short)
-- mail.py --
import aio_pika

async def on_mail(message): ...

async def main():
    connection = await aio_pika.connect_robust("amqp://a")
    async with connection:
        channel = await connection.channel()
        exchange = await channel.declare_exchange("events", aio_pika.ExchangeType.TOPIC)
        queue = await channel.declare_queue("mail")
        await queue.bind(exchange, routing_key="mail.*")
        await queue.consume(on_mail)
        await exchange.publish(aio_pika.Message(b""), routing_key="user.new")
        await channel.default_exchange.publish(aio_pika.Message(b""), routing_key="scan")
-- print/print.go --
package print

import amqp "github.com/rabbitmq/amqp091-go"

type Printer struct{ ch *amqp.Channel }

func (p *Printer) Run() {
	q, _ := p.ch.QueueDeclare("print", true, false, false, false, nil)
	p.ch.Consume(q.Name, "", true, false, false, false, nil)
}
func (p *Printer) Log() { p.ch.PublishWithContext(nil, "logs", "info", false, false, amqp.Publishing{}) }
-- src/main.rs --
use lapin::{Channel, Connection};

async fn scan() -> Result<(), Error> {
    let channel = Connection::connect("amqp://a", properties).await?.create_channel().await?;
    channel.basic_consume("scan", "tag", options, table).await?;
    Ok(())
}
async fn remind(channel: &Channel) {
    channel.basic_publish("events", "mail.due", options, b"", properties).await;
}
`,
    `orders.js#place -> pay.py#on_order [rabbitmq events/order.placed.eu]
    orders.js#print -> print/print.go#Printer.Run [rabbitmq print]
    managed.ts#mail -> mail.py#on_mail [rabbitmq mail]
    pay.py#on_order -> orders.js#onPaid [rabbitmq events/paid]
    mail.py#main -> orders.js#onUser [rabbitmq events/user.new]
    mail.py#main -> src/main.rs#scan [rabbitmq scan]
    print/print.go#Printer.Log -> managed.ts#onLog [rabbitmq logs/info]
    src/main.rs#remind -> mail.py#on_mail [rabbitmq events/mail.due]`,
  ));

test("NATS", () =>
  expectLinks(
    `${MODULES}-- bus.ts --
import { connect, type NatsConnection } from "nats";
export class Bus {
  private nc?: NatsConnection;
  async open() {
    this.nc = await connect({});
  }
  emit(subject: string) {
    this.nc!.publish(subject);
  }
  async prices() {
    for await (const message of this.nc!.subscribe("price.get", { queue: "a" })) message.respond();
  }
}
-- orders.ts --
import { Bus } from "./bus";
const bus = new Bus();
export const place = () => bus.emit("orders.placed");
export const deep = (id) => bus.emit(\`orders.\${id}.paid\`);
export const fake = (topic) => topic.publish("orders.placed");
-- audit.py --
import nats

async def on_order(message): ...

async def main():
    nc = await nats.connect()
    await nc.subscribe("orders.*", cb=on_order)
    await nc.jetstream().publish("stock.low", b"")
-- shop/shop.go --
package shop

import (
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

type Shop struct{ nc *nats.Conn }

func (s *Shop) Start() { s.nc.QueueSubscribe("orders.>", "shop", s.onOrder) }
func (s *Shop) onOrder(m *nats.Msg) { s.nc.RequestWithContext(nil, "price.get", nil) }
func (s *Shop) Tell() { s.nc.PublishMsg(&nats.Msg{Subject: "told"}) }
func onStock(m jetstream.Msg) {}
func Stock(nc *nats.Conn) {
	js, _ := jetstream.New(nc)
	consumer, _ := js.CreateOrUpdateConsumer(nil, "STOCK", jetstream.ConsumerConfig{FilterSubject: "stock.*"})
	consumer.Consume(onStock)
	js.Publish(nil, "told", nil)
}
-- src/main.rs --
async fn hear() -> Result<(), Error> {
    let client = async_nats::connect("nats://a").await?;
    let mut messages = client.subscribe("told").await?;
    Ok(())
}
`,
    `orders.ts#place -> audit.py#on_order [nats orders.placed]
    orders.ts#place -> shop/shop.go#Shop.onOrder [nats orders.placed]
    orders.ts#deep -> shop/shop.go#Shop.onOrder [nats orders.….paid] ?
    audit.py#main -> shop/shop.go#onStock [nats stock.low]
    shop/shop.go#Shop.onOrder -> bus.ts#Bus.prices [nats price.get]
    shop/shop.go#Shop.Tell -> src/main.rs#hear [nats told]
    shop/shop.go#Stock -> src/main.rs#hear [nats told]`,
  ));

test("Redis", () =>
  expectLinks(
    `${MODULES}-- io.ts --
import Redis from "ioredis";
const redis = new Redis();
const sub = redis.duplicate();
function onMessage() {}
sub.subscribe("news", "alerts", (error, count) => {});
sub.on("message", onMessage);
export const enqueue = () => redis.lpush("jobs", "1");
export const store = () => redis.set("news", "1");
export const list = () => redis.rpush("news", "1");
export const read = () => redis.xreadgroup("GROUP", "g", "c", "STREAMS", "clicks", ">");
-- node.ts --
import { createClient } from "redis";
const client = await createClient().on("error", console.error).connect();
function onChat() {}
await client.subscribe("chat", onChat);
export const enter = () => client.publish("room:1", "hi");
export const price = () => client.multi().publish("prices", "1").exec();
-- app.py --
import redis

r = redis.Redis.from_url("redis://a")

def on_price(message): ...

def start():
    p = r.pubsub()
    p.subscribe(**{"prices": on_price})
    p.run_in_thread()

def rooms():
    p = r.pubsub()
    p.psubscribe("room:*")
    for message in p.listen(): ...

def alert():
    r.publish("alerts", "x")

def click():
    with r.pipeline() as pipe:
        pipe.xadd("clicks", {"a": 1})

def views():
    r.xreadgroup("group", "me", {"views": ">"})
-- work/work.go --
package work

import "github.com/redis/go-redis/v9"

type Worker struct{ rdb *redis.Client }

func (w *Worker) Run() { w.rdb.BRPop(nil, 0, "jobs") }
func (w *Worker) Say() { w.rdb.Publish(nil, "chat", "hi") }
func (w *Worker) View() { w.rdb.XAdd(nil, &redis.XAddArgs{Stream: "views"}) }
func (w *Worker) Hear() { w.rdb.Subscribe(nil, "alerts").Channel() }
`,
    `io.ts#enqueue -> work/work.go#Worker.Run [redis jobs]
    node.ts#enter -> app.py#rooms [redis room:1]
    node.ts#price -> app.py#on_price [redis prices]
    app.py#alert -> io.ts#onMessage [redis alerts]
    app.py#alert -> work/work.go#Worker.Hear [redis alerts]
    app.py#click -> io.ts#read [redis clicks]
    work/work.go#Worker.Say -> node.ts#onChat [redis chat]
    work/work.go#Worker.View -> app.py#views [redis views]`,
  ));

test("BullMQ and Bull", () =>
  expectLinks(
    `-- queues.ts --
import Bull from "bull";
import { FlowProducer, Queue } from "bullmq";
export const NAMES = { mail: "mail" } as const;
export const mailQueue = new Queue<Mail>(NAMES.mail);
export const videos = new Bull("video");
export const flow = () => new FlowProducer().add({ name: "a", queueName: "mail", children: [{ queueName: "report" }] });
-- api.ts --
import { mailQueue, videos } from "./queues";
export const signUp = () => mailQueue.add("welcome", {});
export const daily = () => mailQueue.upsertJobScheduler("daily", {});
export const upload = () => videos.add({});
export const tag = () => new Set().add("mail");
-- workers.ts --
import { Worker } from "bullmq";
import { mailQueue, videos } from "./queues";
async function sendMail() {}
async function encode() {}
async function idle() {}
new Worker(mailQueue.name, sendMail);
new Worker("welcome", idle);
videos.process(2, encode);
-- nest.ts --
import { InjectQueue, Processor, WorkerHost } from "@nestjs/bullmq";
import { Queue } from "bullmq";
@Processor("report")
export class Reports extends WorkerHost {
  async process() {}
}
export class Service {
  constructor(@InjectQueue("report") private reports: Queue, @InjectQueue("audio") private audio: Queue) {}
  report() {
    this.reports.add("a", {});
  }
  play() {
    this.audio.add("transcode", {});
  }
}
-- audio.ts --
import { Process, Processor } from "@nestjs/bull";
@Processor("audio")
export class Audio {
  @Process("transcode")
  transcode() {}
  helper() {}
}
`,
    `api.ts#signUp -> workers.ts#sendMail [bullmq mail/welcome]
    api.ts#daily -> workers.ts#sendMail [bullmq mail/daily]
    api.ts#upload -> workers.ts#encode [bullmq video]
    queues.ts#flow -> workers.ts#sendMail [bullmq mail]
    queues.ts#flow -> nest.ts#Reports.process [bullmq report]
    nest.ts#Service.report -> nest.ts#Reports.process [bullmq report/a]
    nest.ts#Service.play -> audio.ts#Audio.transcode [bullmq audio/transcode]`,
  ));

test("Celery", () =>
  expectLinks(
    `-- shop/__init__.py --
-- shop/celery.py --
from celery import Celery

def make_celery():
    return Celery("shop")

app = make_celery()
-- shop/tasks.py --
from celery import shared_task
from .celery import app

@app.task(bind=True)
def charge(self): ...

@shared_task
def mail(): ...

@app.task(name="reports.build")
def report(): ...
-- other/tasks.py --
from celery import shared_task

@shared_task
def mail(): ...
-- shop/views.py --
from celery import chain, signature
from shop import tasks
from shop.celery import app
from .tasks import charge

def pay():
    charge.apply_async(args=[1], countdown=3)

def both():
    chain(charge.s(), tasks.mail.si())()

def named():
    app.send_task("shop.tasks.mail")
    signature("reports.build").delay()

def direct():
    tasks.report.delay()

def neither(timer):
    charge()
    timer.delay()
    app.send_task("elsewhere.tasks.charge")
`,
    `shop/views.py#pay -> shop/tasks.py#charge [celery charge]
    shop/views.py#both -> shop/tasks.py#charge [celery charge]
    shop/views.py#both -> shop/tasks.py#mail [celery mail]
    shop/views.py#named -> shop/tasks.py#mail [celery shop.tasks.mail]
    shop/views.py#named -> shop/tasks.py#report [celery reports.build]
    shop/views.py#direct -> shop/tasks.py#report [celery reports.build]`,
  ));

test("Nest's microservices", () =>
  expectLinks(
    `-- front.ts --
import { ClientKafka, ClientProxy } from "@nestjs/microservices";
export class Front {
  constructor(@Inject("K") private kafka: ClientKafka, @Inject("M") private math: ClientProxy, private events: Emitter) {}
  place() {
    this.kafka.emit("placed", {});
  }
  sum() {
    return this.math.send<number>({ cmd: "sum" }, []);
  }
  local() {
    this.events.emit("placed");
  }
}
-- back.ts --
import { EventPattern, MessagePattern } from "@nestjs/microservices";
export class Back {
  @EventPattern("placed")
  onPlaced() {}
  @MessagePattern({ cmd: "sum" })
  sum() {}
}
`,
    `front.ts#Front.place -> back.ts#Back.onPlaced [nest placed]
    front.ts#Front.sum -> back.ts#Back.sum [nest sum]`,
  ));

test("wrappers, settings and clients that are handed around", () =>
  expectLinks(
    `${MODULES}-- bus/bus.go --
package bus

import (
	"github.com/nats-io/nats.go"
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/segmentio/kafka-go"
)

type Subject string

const Placed Subject = "placed"

type Publisher interface{ Publish(subject Subject) error }
type Bus struct {
	nc *nats.Conn
	ch *amqp.Channel
}

func (b *Bus) Publish(subject Subject) error { return b.nc.Publish(string(subject), nil) }
func (b *Bus) Work(queue string, handle func([]byte)) {
	deliveries, _ := b.ch.Consume(queue, "", true, false, false, false, nil)
	go func() {
		for d := range deliveries {
			handle(d.Body)
		}
	}()
}
func NewWriter(topic string) *kafka.Writer { return &kafka.Writer{Topic: topic} }
-- shop/shop.go --
package shop

import (
	"example.com/shop/bus"
	"github.com/segmentio/kafka-go"
)

type Shop struct {
	bus    *bus.Bus
	writer *kafka.Writer
}

func New() *Shop { return &Shop{writer: bus.NewWriter("paid")} }
func (s *Shop) Place() { s.bus.Publish(bus.Placed) }
func (s *Shop) Start() { s.bus.Work("print", s.print) }
func (s *Shop) print(body []byte) {}
func (s *Shop) Pay() { s.writer.WriteMessages(nil, kafka.Message{}) }
func Refund(w *kafka.Writer) {
	messages := []kafka.Message{{Topic: "refunded"}}
	w.WriteMessages(nil, messages...)
}
-- settings.py --
from enum import Enum
from pydantic_settings import BaseSettings

class Topic(str, Enum):
    REFUNDED = "refunded"

class Settings(BaseSettings):
    paid_topic: str = "paid"

settings = Settings()
-- broker.py --
from typing import Optional
import pika
from aiokafka import AIOKafkaProducer
from confluent_kafka import Consumer
from nats.aio.client import Client as NATS

producer: Optional[AIOKafkaProducer] = None

async def start():
    global producer
    producer = AIOKafkaProducer()

def consume(topics, handle):
    consumer = Consumer({})
    consumer.subscribe(topics)
    while True:
        handle(consumer.poll(1.0))

class Rabbit:
    def __init__(self, queue):
        self.queue = queue
        self.channel = None
    def connect(self):
        self.channel = pika.BlockingConnection().channel()
    def put(self):
        self.channel.basic_publish(exchange="", routing_key=self.queue, body=b"")

async def listen():
    nc = NATS()
    async def on_placed(message): ...
    await nc.subscribe("placed", "workers", on_placed)
-- app.py --
import broker
from broker import Rabbit, consume
from settings import Topic, settings

printer = Rabbit("print")

def on_paid(message): ...
def on_refund(message): ...

def main():
    consume([settings.paid_topic], on_paid)
    consume([Topic.REFUNDED.value], on_refund)

def invoice():
    printer.put()

async def ship():
    await broker.producer.send_and_wait("shipped", b"")
    await broker.producer.send_and_wait("lost", b"")
-- consumer.ts --
import { Kafka } from "kafkajs";
const TOPICS = { shipped: "shipped", lost: "lost" };
export async function track() {
  const consumer = new Kafka({}).consumer({});
  for (const topic of Object.values(TOPICS)) await consumer.subscribe({ topic });
  await consumer.run({ eachMessage: onParcel });
}
function onParcel() {}
-- callbacks.js --
var amqp = require("amqplib/callback_api");
function reprint() {
  amqp.connect("amqp://a", function (error0, connection) {
    connection.createChannel(function (error1, channel) {
      channel.sendToQueue("print", Buffer.from(""));
    });
  });
}
`,
    `shop/shop.go#Shop.Place -> broker.py#listen.on_placed [nats placed]
    shop/shop.go#Shop.Pay -> app.py#on_paid [kafka paid]
    shop/shop.go#Refund -> app.py#on_refund [kafka refunded]
    broker.py#Rabbit.put -> shop/shop.go#Shop.print [rabbitmq print]
    app.py#ship -> consumer.ts#onParcel [kafka shipped]
    app.py#ship -> consumer.ts#onParcel [kafka lost]
    callbacks.js#reprint -> shop/shop.go#Shop.print [rabbitmq print]`,
  ));

test("further libraries, and subscriptions that are read elsewhere", () =>
  expectLinks(
    `${MODULES}-- native.js --
const Kafka = require("node-rdkafka");
const consumer = new Kafka.KafkaConsumer({});
function onData() {}
consumer.on("ready", () => consumer.subscribe(["scored"])).on("data", onData);
function play() {
  new Kafka.Producer({}).produce("played", null, Buffer.from(""));
}
-- stream.py --
from faststream.kafka import KafkaBroker

broker = KafkaBroker("a")

@broker.subscriber("played")
async def score(message):
    await broker.publish(message, topic="scored")
-- web/__init__.py --
-- web/extensions.py --
import redis.asyncio as redis
from celery import Celery

celery = Celery()

async def get_redis() -> redis.Redis:
    return redis.from_url("redis://a")
-- web/tasks.py --
from web.extensions import celery

@celery.task
def resize(): ...
-- web/views.py --
from fastapi import Depends
from redis.asyncio import Redis
from web.extensions import get_redis
from web.tasks import resize

async def upload(name):
    resize.delay(name)
    client = await get_redis()
    await client.publish(f"user:{name}", "")

async def join(client: Redis = Depends(get_redis)):
    await client.publish("user:joined", "")
-- hub/hub.go --
package hub

import "github.com/go-redis/redis/v8"

type Hub struct{ sub *redis.PubSub }

func New(rdb redis.UniversalClient) *Hub { return &Hub{sub: rdb.PSubscribe(nil, "user:*")} }
func (h *Hub) Run() {
	for range h.sub.Channel() {
	}
}
-- bus.ts --
import { connect, type Channel } from "amqplib";
export class Bus {
  private static instance: Bus;
  private channel: Channel | null = null;
  static get() {
    return (Bus.instance ??= new Bus());
  }
  async open() {
    this.channel = await (await connect("amqp://a")).createChannel();
  }
  send({ queue, body }: { queue: string; body?: Buffer }) {
    this.channel?.sendToQueue(queue, body);
  }
  async on(queue: string, handle: (body: unknown) => Promise<void>) {
    await this.channel?.consume(queue, async (message) => {
      await handle(JSON.parse(message.content.toString()));
      this.channel?.ack(message);
    });
  }
}
-- use.ts --
import { Bus } from "./bus";
const QUEUE = process.env.MAIL_QUEUE || "mail";
export const invite = () => Bus.get().send({ queue: QUEUE });
async function deliver() {}
async function text() {}
Bus.get().on(QUEUE, deliver);
Bus.get().on("sms", text);
`,
    `native.js#play -> stream.py#score [kafka played]
    stream.py#score -> native.js#onData [kafka scored]
    web/views.py#upload -> web/tasks.py#resize [celery resize]
    web/views.py#upload -> hub/hub.go#Hub.Run [redis user:…] ?
    web/views.py#join -> hub/hub.go#Hub.Run [redis user:joined]
    use.ts#invite -> use.ts#deliver [rabbitmq mail]`,
  ));
