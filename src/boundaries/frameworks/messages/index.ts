import type { Framework } from "../framework.js";
import { bullmq } from "./bullmq.js";
import { celery } from "./celery.js";
import { electron } from "./electron.js";
import { domEvents, emitters } from "./emitters.js";
import { grpc } from "./grpc.js";
import { kafka } from "./kafka.js";
import { laravelJobs } from "./laravel-jobs.js";
import { nats } from "./nats.js";
import { nestMessages } from "./nest-messages.js";
import { nodeJobs } from "./node-jobs.js";
import { pythonJobs } from "./python-jobs.js";
import { rabbitmq } from "./rabbitmq.js";
import { redis } from "./redis.js";
import { signals } from "./signals.js";
import { socketIo } from "./socket-io.js";
import { tauri } from "./tauri.js";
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
  emitters,
  domEvents,
  signals,
  socketIo,
  tauri,
  electron,
  pythonJobs,
  nodeJobs,
  laravelJobs,
].flat();
