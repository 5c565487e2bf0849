import type { Framework } from "../framework.js";
import { aiohttp } from "./aiohttp.js";
import { angular } from "./angular.js";
import { axios } from "./axios.js";
import { dotnetClients } from "./dotnet.js";
import { fetch } from "./fetch.js";
import { goHttpClient } from "./go-http-client.js";
import { guzzle } from "./guzzle.js";
import { hono } from "./hono.js";
import { httpx } from "./httpx.js";
import { javaClients } from "./java-http.js";
import { jquery } from "./jquery.js";
import { ky } from "./ky.js";
import { laravelHttp } from "./laravel-http.js";
import { locust } from "./locust.js";
import { ofetch } from "./ofetch.js";
import { openapi } from "./openapi.js";
import { requests } from "./requests.js";
import { reqwest } from "./reqwest.js";
import { rtkQuery } from "./rtk-query.js";
import { springClients } from "./spring.js";
import { sveltekit } from "./sveltekit.js";
import { swr } from "./swr.js";
import { tanstackQuery } from "./tanstack-query.js";

export const CLIENTS: readonly Framework[] = [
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
  ofetch,
  ...sveltekit,
  swr,
  rtkQuery,
  jquery,
  hono,
  tanstackQuery,
  ...springClients,
  ...javaClients,
  ...dotnetClients,
];
