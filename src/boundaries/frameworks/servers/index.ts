import type { Framework } from "../framework.js";
import { actix } from "./actix.js";
import { aspNet } from "./aspnet.js";
import { astro } from "./astro.js";
import { axum } from "./axum.js";
import { chi } from "./chi.js";
import { django } from "./django.js";
import { djangoNinja } from "./django-ninja.js";
import { echo } from "./echo.js";
import { express } from "./express.js";
import { fastapi } from "./fastapi.js";
import { fastify } from "./fastify.js";
import { flask } from "./flask.js";
import { gin } from "./gin.js";
import { goHttp } from "./go-http.js";
import { gorilla } from "./gorilla.js";
import { hono } from "./hono.js";
import { jaxRs } from "./jax-rs.js";
import { koa } from "./koa.js";
import { laravel } from "./laravel.js";
import { nest } from "./nest.js";
import { next } from "./next.js";
import { nuxt } from "./nuxt.js";
import { rocket } from "./rocket.js";
import { spring } from "./spring.js";
import { starlette } from "./starlette.js";
import { sveltekit } from "./sveltekit.js";
import { symfony } from "./symfony.js";

export const SERVERS: readonly Framework[] = [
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
  koa,
  nuxt,
  sveltekit,
  astro,
  djangoNinja,
  ...spring,
  ...jaxRs,
  ...aspNet,
];
