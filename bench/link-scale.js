/** Times the linking of generated projects: FastAPI routers of 25 routes each, and a TypeScript client for every route. */
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { printTable } from "./support/figures.js";
import { exportedRows, inScratchFolder, run } from "./support/product.js";

const ROUTES_PER_FILE = 25;

function generate(root, routes) {
  const write = (file, lines) => {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), lines.join("\n"));
  };
  const parts = [...Array(routes / ROUTES_PER_FILE).keys()];
  const each = (line) => Array.from({ length: ROUTES_PER_FILE }, (_, at) => line(at));
  for (const part of parts) {
    write(`api/part${part}.py`, [
      `from fastapi import APIRouter\nrouter = APIRouter(prefix="/part${part}")`,
      ...each((at) => `@router.get("/thing${at}/{id}")\ndef read${at}(id): ...`),
    ]);
    write(
      `web/part${part}.ts`,
      each((at) => `export const load${at} = (id: number) => fetch(\`/v1/part${part}/thing${at}/\${id}\`);`),
    );
  }
  write("api/__init__.py", [
    "from fastapi import FastAPI\napp = FastAPI()",
    ...parts.map((part) => `from . import part${part}\napp.include_router(part${part}.router, prefix="/v1")`),
  ]);
}

function measure(root, routes) {
  generate(root, routes);
  const { linking_ms } = JSON.parse(run("reindex", "--json", "--root", root));
  const links = exportedRows("--root", root).filter(({ kind }) => kind === "communicates_with").length;
  return { routes, links, "linking, ms": linking_ms };
}

await new Command("node bench/link-scale.js")
  .argument("<routes...>")
  .action(async (sizes) => {
    const table = [];
    for (const size of sizes) table.push(await inScratchFolder((root) => measure(root, Number(size))));
    printTable(table);
  })
  .parseAsync();
