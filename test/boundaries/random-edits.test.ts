import fc from "fast-check";
import { test } from "vitest";
import { expectFreshAfterEdits, HUNT, writing } from "../support/edit-sequences.js";

// Bodies with declared types are sealed, so no ripple of the graph's own reaches the files whose links must move.
const VARIANTS = {
  "api/settings.py": [
    'PREFIX = "/v1"',
    'PREFIX = "/v2"',
    'def prefix() -> str:\n    return "/v1"\nPREFIX = prefix()',
    null,
  ],
  "api/base.py": [
    'from fastapi import APIRouter\nrouter = APIRouter(prefix="/orders")',
    'from fastapi import APIRouter\ndef make() -> APIRouter:\n    return APIRouter(prefix="/carts")\nrouter = make()',
    "router = {}",
  ],
  "api/routes.py": [
    'from .base import router\n@router.get("/{id}")\ndef show(id): ...\n@router.post("")\ndef add(): ...',
    'from .base import router\n@router.get("/1")\ndef first(): ...\n@router.get("/{id}")\ndef show(id): ...',
    'from .base import router\n@router.get("/{id}")\ndef read(id): ...',
    null,
  ],
  "api/main.py": [
    "from fastapi import FastAPI\nfrom .base import router\nfrom .settings import PREFIX\nFastAPI().include_router(router, prefix=PREFIX)",
    "from fastapi import FastAPI\nfrom .base import router\nFastAPI().include_router(router)",
    null,
  ],
  "web/base.ts": ["/v1", "/v2", "/api/v1"].map((base) => `export function base(): string { return "${base}"; }`),
  "web/http.ts": [
    'import axios from "axios";\nimport { base } from "./base";\nexport const http = axios.create({ baseURL: base() });',
    'import { base } from "./base";\nexport const http = { get(path: string): unknown { return fetch(base() + path); } };',
    "export const http = new Map<string, string>();",
  ],
  "web/more.ts": [null, 'import { http } from "./http";\nexport const more = () => http.get("/carts/2");'],
  "nginx.conf": [null, "location /api/ { proxy_pass http://api/; }"],
};

// Every other write restores the first variant, since few links are left once several files are broken.
const edit = fc.oneof(
  ...Object.entries(VARIANTS).map(([path, contents]) =>
    writing(path, ...contents.flatMap((each) => [contents[0], each])),
  ),
  fc.constantFrom("api/routes.py", "web/http.ts").map((comment) => ({ comment })),
);

test("after any sequence of edits, the links of a warm server and of sync equal a rebuild's", HUNT, () =>
  expectFreshAfterEdits({
    files: {
      ...Object.fromEntries(Object.entries(VARIANTS).map(([path, [first]]) => [path, first])),
      "api/__init__.py": "",
      "web/use.ts":
        'import { http } from "./http";\nexport const one = () => http.get("/orders/1");\nexport const cart = () => http.get("/carts/1");',
      "use.py":
        'import requests\ndef plain(host): requests.get(f"{host}/orders/1")\ndef second(): requests.get("/v2/orders/3")',
    },
    edit,
    steps: 12,
    engine: "none",
  }),
);
