import type { Framework } from "../framework.js";

/** A test can get its client from a fixture, and then imports nothing that shows it. */
export const pytest: Framework = {
  name: "pytest",
  family: "python",
  role: "client",
  cue: [
    /\bdef test|\bfixture\b/,
    /\.(post|put|options|head|request|generic)\(|client\w*\.\w+\(|\.(get|patch|delete|open)\(\s*(f?["'][/{]|reverse|url)|\bgetattr\(\w*client|\bname *= *["']\w*client/i,
  ],
  needs: {
    packages: "pytest django rest_framework flask starlette fastapi webtest httpx requests aiohttp locust"
      .split(" ")
      .map((name) => `${name}*`),
  },
  fixtures: {
    decorator: "pytest(_asyncio)?.(yield_)?fixture",
    takers: /^test/,
    sharedIn: "conftest.py",
    // These are pytest-django's. The `client` of pytest-flask is called in the same way.
    builtIn: { client: "django.test.Client", admin_client: "django.test.Client", async_client: "django.test.Client" },
  },
  rules: [],
};
