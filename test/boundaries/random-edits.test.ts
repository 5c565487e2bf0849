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
  ],
  "api/routes.py": [
    'from .base import router\n@router.get("/{id}")\ndef show(id): ...\n@router.post("")\ndef add(): ...',
    'from .base import router\n@router.get("/1")\ndef first(): ...\n@router.get("/{id}")\ndef show(id): ...',
    'from .base import router\n@router.get("/{id}")\ndef read(id): ...',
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

const PATHS = ["", "/v1", "/v2", "/api/v1"].flatMap((base) => ["/orders/1", "/carts/2"].map((path) => base + path));

const edit = fc.oneof(
  ...Object.entries(VARIANTS).map(([path, contents]) => writing(path, ...contents)),
  fc.constantFrom("api/routes.py", "web/http.ts").map((comment) => ({ comment })),
);

test("after any sequence of edits, the links of a warm server and of sync equal a rebuild's", HUNT, () =>
  expectFreshAfterEdits({
    files: {
      ...Object.fromEntries(Object.entries(VARIANTS).map(([path, [first]]) => [path, first])),
      "api/__init__.py": "",
      "web/use.ts":
        'import { http } from "./http";\nexport const one = () => http.get("/orders/1");\nexport const cart = () => http.get("/carts/1");',
      "use.py": `import requests\ndef call():\n${PATHS.map((path) => `    requests.get("${path}")\n`).join("")}`,
    },
    edit,
    steps: 8,
    engine: "none",
  }),
);

const subclass = (name, path) =>
  `import { Service } from "./service";\nexport class ${name} extends Service { path = "${path}"; }`;
const LAYERS = {
  "api/base.py": ["/v1", "/v2"].map(
    (prefix) =>
      `from fastapi import APIRouter\nclass Base(APIRouter):\n    def __init__(self, prefix):\n        super().__init__(prefix="${prefix}" + prefix)`,
  ),
  "api/staff.py": [
    "from .base import Base\nclass Staff(Base): ...",
    "from .base import Base\nclass Staff(Base):\n    def __init__(self, prefix):\n        super().__init__('/tags')",
    "from .base import Base as Staff",
  ],
  "api/routers.py": ["/tags", "/users"].map((prefix) => `from .staff import Staff\nrouter = Staff("${prefix}")`),
  "api/views.py": ["show", "read"].map(
    (name) => `from .routers import router\n@router.get("/all")\ndef ${name}(): ...`,
  ),
  "web/service.ts": ["/v1", "/v2"].map(
    (base) =>
      `export class Service {\n  path = "/none";\n  list(): unknown { return fetch("${base}" + this.path + "/all"); }\n}`,
  ),
  "web/tags.ts": [subclass("Tags", "/tags"), subclass("Tags", "/users"), "export class Tags { list(): void {} }"],
  "web/users.ts": [null, subclass("Users", "/users")],
};

test("links through subclasses equal a rebuild's after any sequence of edits", HUNT, () =>
  expectFreshAfterEdits({
    files: {
      ...Object.fromEntries(Object.entries(LAYERS).map(([path, [first]]) => [path, first])),
      "api/__init__.py": "",
      "web/use.ts": 'import { Tags } from "./tags";\nexport function show(tags: Tags): void { tags.list(); }',
      "use.py": `import requests\ndef call():\n${["/v1/tags", "/v1/users", "/v2/tags", "/v2/users"].map((path) => `    requests.get("${path}/all")\n`).join("")}`,
    },
    edit: fc.oneof(...Object.entries(LAYERS).map(([path, contents]) => writing(path, ...contents))),
    steps: 8,
    engine: "none",
  }),
);

const controller = (head, body) => `import org.springframework.web.bind.annotation.*;\n${head} { ${body} }`;
const SETTINGS = "api/src/main/resources/application";
const ANNOTATED = {
  [`${SETTINGS}.properties`]: ["server.servlet.context-path=/v1", "name=tags", null],
  [`${SETTINGS}.yml`]: [
    null,
    "name: tags",
    "spring.cloud.gateway.routes: [{predicates: [Path=/v2/**], filters: [StripPrefix=1]}]",
  ],
  "api/src/main/java/Names.java": [`/\${name:users}`, "/tags"].map(
    (path) => `class Names { static final String PATH = "${path}"; }`,
  ),
  "api/src/main/java/Base.java": [
    controller("class Base", '@GetMapping("/all") void all() {}'),
    controller("class Base", '@GetMapping("/all") void every() {}'),
    null,
  ],
  "net/Base.cs": ["v1", "v2"].map((base) => `[Route("${base}/[controller]")] public class Base : ControllerBase {}`),
  "net/Program.cs": [
    null,
    ...["v1", "v2"].map(
      (base) =>
        `var builder = WebApplication.CreateBuilder();\nbuilder.Services.AddHttpClient<Use>(c => c.BaseAddress = new("http://net/${base}/"));`,
    ),
  ],
};

test("links of annotated classes equal a rebuild's after any sequence of edits, also of settings", HUNT, () =>
  expectFreshAfterEdits({
    files: {
      ...Object.fromEntries(Object.entries(ANNOTATED).map(([path, [first]]) => [path, first])),
      "api/src/main/java/use.java": controller(
        "@RestController @RequestMapping(Names.PATH) class Heir extends Base",
        "",
      ),
      "net/use.cs": `public class CartsController : Base { [HttpGet("all")] public void All() {} }
class Use(HttpClient http) {
  void Own() => http.GetAsync("carts/all");
${["", "/v1", "/v2"].flatMap((base) => ["tags", "users"].map((name, at) => `  void Ask${base.slice(1)}${at}() => new HttpClient().GetAsync("${base}/${name}/all");\n`)).join("")}}`,
    },
    edit: fc.oneof(...Object.entries(ANNOTATED).map(([path, contents]) => writing(path, ...contents))),
    steps: 6,
    engine: "none",
  }),
);
