import { actix } from "./actix.js";
import { aiohttp } from "./aiohttp.js";
import { angular } from "./angular.js";
import { axios } from "./axios.js";
import { axum } from "./axum.js";
import { bullmq } from "./bullmq.js";
import { celery } from "./celery.js";
import { chi } from "./chi.js";
import { django } from "./django.js";
import { echo } from "./echo.js";
import { express } from "./express.js";
import { fastapi } from "./fastapi.js";
import { fastify } from "./fastify.js";
import { fetch } from "./fetch.js";
import { flask } from "./flask.js";
import type { Framework } from "./framework.js";
import { gin } from "./gin.js";
import { goHttp } from "./go-http.js";
import { goHttpClient } from "./go-http-client.js";
import { gorilla } from "./gorilla.js";
import { grpc } from "./grpc.js";
import { guzzle } from "./guzzle.js";
import { hono } from "./hono.js";
import { httpx } from "./httpx.js";
import { kafka } from "./kafka.js";
import { ky } from "./ky.js";
import { laravel } from "./laravel.js";
import { laravelHttp } from "./laravel-http.js";
import { locust } from "./locust.js";
import { nats } from "./nats.js";
import { nest } from "./nest.js";
import { nestMessages } from "./nest-messages.js";
import { next } from "./next.js";
import { openapi } from "./openapi.js";
import { rabbitmq } from "./rabbitmq.js";
import { redis } from "./redis.js";
import { requests } from "./requests.js";
import { reqwest } from "./reqwest.js";
import { rocket } from "./rocket.js";
import { starlette } from "./starlette.js";
import { symfony } from "./symfony.js";
import { temporal } from "./temporal.js";

export const FRAMEWORKS: readonly Framework[] = [
  express,
  fastify,
  hono,
  nest,
  next,
  fastapi,
  flask,
  starlette,
  django,
  goHttp,
  gin,
  chi,
  echo,
  gorilla,
  axum,
  actix,
  rocket,
  laravel,
  symfony,
  fetch,
  axios,
  ky,
  angular,
  openapi,
  requests,
  httpx,
  aiohttp,
  locust,
  goHttpClient,
  reqwest,
  guzzle,
  laravelHttp,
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
