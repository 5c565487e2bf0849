import type { Framework } from "../framework.js";
import { bullmq } from "./bullmq.js";
import { celery } from "./celery.js";
import { grpc } from "./grpc.js";
import { kafka } from "./kafka.js";
import { nats } from "./nats.js";
import { nestMessages } from "./nest-messages.js";
import { rabbitmq } from "./rabbitmq.js";
import { redis } from "./redis.js";
import { temporal } from "./temporal.js";

export const MESSAGES: readonly Framework[] = [
  grpc,
  kafka,
  rabbitmq,
  nats,
  redis,
  bullmq,
  nestMessages,
  celery,
  temporal,
].flat();
