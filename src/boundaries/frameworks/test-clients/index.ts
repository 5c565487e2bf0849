import type { Framework } from "../framework.js";
import { djangoClient } from "./django.js";
import { fastifyInject } from "./fastify.js";
import { flaskClient } from "./flask.js";
import { honoRequest } from "./hono.js";
import { httptest } from "./httptest.js";
import { laravelTests } from "./laravel.js";
import { pytest } from "./pytest.js";
import { springTests } from "./spring.js";
import { starletteClient } from "./starlette.js";
import { supertest } from "./supertest.js";

/** The clients that call an application in the process of a test. */
export const TEST_CLIENTS: readonly Framework[] = [
  supertest,
  fastifyInject,
  honoRequest,
  starletteClient,
  flaskClient,
  djangoClient,
  pytest,
  httptest,
  laravelTests,
  ...springTests,
];
