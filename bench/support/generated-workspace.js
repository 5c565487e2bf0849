// Writes a TypeScript workspace of any size, in the shapes that make large ones hard to index.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

const FILES_PER_PACKAGE = 100;
/** Two files in five call both hubs, so 50,000 files give each 20,000 callers. Those of `track` have many of their own. */
const tracks = (file) => file % 5 < 2;

/** Which earlier package each one uses besides the core, and whether each has a tsconfig of its own. */
export const SHAPES = {
  /** Packages stand on a few shared ones. */
  layers: { usedBy: (at) => (at < 5 ? undefined : at % 5), hasConfigs: true },
  /** Each package uses the one before, so the last one loads them all. */
  chain: { usedBy: (at) => (at === 0 ? undefined : at - 1), hasConfigs: true },
  /** One tsconfig lists every file. */
  single: { usedBy: (at) => (at < 5 ? undefined : at % 5), hasConfigs: false },
};

export const modulePath = (at, file) => `packages/p${at}/src/module${file}.ts`;

function moduleText(at, file, used) {
  const [own, before] = [`${at}x${file}`, `${at}x${file - 1}`];
  return `import { type Handler, type Order${tracks(file) ? ", audit, track" : ""} } from "@generated/core";
${file > 0 ? `import { Service${before}, price${before} } from "./module${file - 1}.js";` : ""}
${used === undefined ? "" : `import { price${used}x${file} } from "@generated/p${used}";`}

export interface Quote${own} {
  readonly order: Order;
  readonly amount: number;
}

/** Works out what an order costs at this stage. */
export function price${own}(order: Order): number {
  ${tracks(file) ? `track("price", order.id);` : ""}
  const inherited = ${file > 0 ? `price${before}(order)` : "0"} + ${used === undefined ? "0" : `price${used}x${file}(order)`};
  return order.items.reduce((sum, item) => sum + item.cost(), inherited);
}

export class Service${own} implements Handler {
  private readonly quotes: Quote${own}[] = [];

  handle(order: Order): number {
    const quote = this.quote(order);
    this.quotes.push(quote);${tracks(file) ? " audit(order);" : ""}
    return quote.amount${file > 0 ? ` + new Service${before}().quote(order).amount` : ""};
  }

  quote(order: Order): Quote${own} {
    return { order, amount: price${own}(order) };
  }
}
`;
}

const CORE = `export interface Item { cost(): number }
export interface Order { readonly id: string; readonly items: readonly Item[] }
export interface Handler { handle(order: Order): number }
export function audit(order: Order): void { console.log(order.id); }
export function track(event: string, id: string): void { console.log(event, id); }
`;

/** Gives the number of packages, and how many functions call each hub. */
export function generateWorkspace(root, files, shape) {
  const { usedBy, hasConfigs } = SHAPES[shape];
  const write = (file, content) => {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), typeof content === "string" ? content : JSON.stringify(content));
  };
  const writePackage = (name, index) => {
    write(`packages/${name}/package.json`, { name: `@generated/${name}`, type: "module", exports: "./src/index.ts" });
    if (hasConfigs) write(`packages/${name}/tsconfig.json`, { extends: "../../tsconfig.json", include: ["src"] });
    write(`packages/${name}/src/index.ts`, index);
  };
  write("package.json", { private: true, workspaces: ["packages/*"] });
  write("tsconfig.json", { compilerOptions: { strict: true }, include: hasConfigs ? [] : ["packages"] });
  writePackage("core", CORE);
  const packages = Math.ceil(files / FILES_PER_PACKAGE);
  const modules = Array.from({ length: FILES_PER_PACKAGE - 1 }, (_, file) => file);
  for (let at = 0; at < packages; at++) {
    writePackage(`p${at}`, modules.map((file) => `export * from "./module${file}.js";\n`).join(""));
    for (const file of modules) write(modulePath(at, file), moduleText(at, file, usedBy(at)));
  }
  return { packages, callers: packages * modules.filter(tracks).length };
}
