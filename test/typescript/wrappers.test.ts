import { expect, test } from "vitest";
import { edgesIn, linesIn, Project } from "../support/project.js";

const guessesIn = async (project: Project, kind = "calls"): Promise<string[]> =>
  edgesIn(await project.graph(), kind)
    .filter((edge) => edge.endsWith("?"))
    .map((edge) => edge.slice(kind.length + 1, -2));

async function expectGuessedCalls(files: string, expected: string): Promise<void> {
  expect(await guessesIn(new Project(files))).toEqual(linesIn(expected).sort());
}

const LIBRARY = `-- package.json --
{ "dependencies": { "ui": "1" } }
`;
const INSTALLED = `-- node_modules/ui/package.json --
{ "name": "ui", "types": "index.d.ts" }
-- node_modules/ui/index.d.ts --
export function memo<T>(inner: T, same?: unknown): T;
export function observer<T>(inner: T): T;
export function forwardRef(inner: unknown): () => null;
export function connect(map: unknown): <T>(inner: T) => T;
export const styled: any, sparkle: any, subscribe: any;
`;

test.each([
  ["not installed", LIBRARY],
  ["installed", LIBRARY + INSTALLED],
])("whoever renders what a dependency wraps calls the inner component (%s)", (_, library) =>
  expectGuessedCalls(
    `${library}-- chart.tsx --
import { observer } from "ui";
function Chart() { return null; }
export default observer(Chart);
-- parts.tsx --
import * as ui from "ui";
import { connect, forwardRef, memo, sparkle, styled, subscribe } from "ui";
function Row() { return null; }
function Cell() { return null; }
class Legacy {}
function same() { return true; }
function mapState() { return {}; }
export const Input = memo(forwardRef(function Field() { return null; }), same);
export const Linked = connect(mapState)(Legacy);
const connector = connect(mapState);
export const Joined = connector(Cell);
const Fast = ui.memo(Row);
export const Red = styled(Fast).attrs(same)\`color: red\`;
export const Shiny = sparkle(Cell);
export const Table = Object.assign(Row, { Cell });
export const stop = subscribe(same);
-- index.ts --
export { default as Graph } from "./chart";
export * from "./parts";
-- page.tsx --
import { Graph, Input, Joined, Linked, Red, Shiny, stop, Table } from "./index";
const a = () => <Graph />;
const b = () => <Input />;
const c = () => <Linked />;
const d = () => <Joined />;
const e = () => <Red />;
const f = () => <Shiny />;
const g = () => <Table />;
const h = () => stop();`,
    `page.tsx#a -> chart.tsx#Chart
     page.tsx#b -> parts.tsx#Input.Field
     page.tsx#c -> parts.tsx#Legacy
     page.tsx#d -> parts.tsx#Cell
     page.tsx#e -> parts.tsx#Fast
     page.tsx#e -> parts.tsx#Row
     page.tsx#f -> parts.tsx#Cell
     page.tsx#g -> parts.tsx#Row`,
  ),
);

test("a function of the project is a wrapper if its result runs its parameter", () =>
  expectGuessedCalls(
    `-- wrap.tsx --
export function guard(handler) { return async (request) => handler(request); }
export const needs = (role) => (Page) => (props) => <Page {...props} />;
export function stores(Inner) { const Outer = () => <Inner />; return copyStatics(Outer, Inner); }
export function slow(wait, work) { function run() { work.apply(null); } return () => setTimeout(run, wait); }
export function listen(listener) { all.add(listener); return () => all.delete(listener); }
export function withNothing(Page) { return (Page) => <Page />; }
-- use.tsx --
import { guard, listen, needs, slow, stores, withNothing } from "./wrap";
function save() {}
function Admin() { return null; }
const guarded = guard(save), Locked = needs("admin")(Admin), Stored = stores(Admin);
const stop = listen(save), Empty = withNothing(Admin), api = { put: guard(slow(5, save)) };
class Form { send() {} later = slow(5, this.send.bind(this)); submit() { this.later(); } }
const a = () => guarded(1);
const b = () => <Locked />;
const c = () => <Stored />;
const d = () => [stop(), <Empty />];
const e = () => api.put(1);
-- job.js --
const { guard } = require("./wrap");
function work() {}
module.exports = guard(work);
-- main.js --
const job = require("./job");
function start() { job(); }`,
    `use.tsx#a -> use.tsx#save
     use.tsx#b -> use.tsx#Admin
     use.tsx#c -> use.tsx#Admin
     use.tsx#e -> use.tsx#save
     use.tsx#Form.submit -> use.tsx#Form.send
     main.js#start -> job.js#work`,
  ));

test("a component that is loaded lazily is called by whoever renders it", () =>
  expectGuessedCalls(
    `${LIBRARY}-- chart.tsx --
import { memo } from "ui";
function Chart() { return null; }
export function Legend() { return null; }
export default memo(Chart);
-- page.tsx --
import { dynamic, lazy } from "ui";
const A = lazy(() => import("./chart"));
const B = lazy(() => import("./chart").then((all) => ({ default: all.Legend })));
const C = dynamic(() => import("./chart").then(({ Legend }) => Legend), { ssr: false });
const D = lazy(async () => { const all = await import("./chart"); return { default: all.Legend }; });
const a = () => <A />;
const b = () => <B />;
const c = () => <C />;
const d = () => <D />;`,
    `page.tsx#a -> chart.tsx#Chart
     page.tsx#a -> chart.tsx#default
     page.tsx#b -> chart.tsx#Legend
     page.tsx#c -> chart.tsx#Legend
     page.tsx#d -> chart.tsx#Legend`,
  ));

test("an edit in a wrapper's sealed body reaches those who call its result", async () => {
  const wrapper = (call: string): string =>
    `export function guard(work: () => void): () => void { return (): void => { ${call} }; }`;
  const project = new Project({
    "guard.ts": wrapper(""),
    "save.ts": `import { guard } from "./guard";\nfunction save() {}\nexport const guarded = guard(save);`,
    "main.ts": `import { guarded } from "./save";\nexport function main() { guarded(); }`,
  });
  expect(await guessesIn(project)).toEqual([]);
  project.write({ "guard.ts": wrapper("work();") });
  expect(await guessesIn(project)).toEqual(["main.ts#main -> save.ts#save"]);
  await project.expectEqualToRebuild();
});

test("a use of a default import is an edge or a mention, whatever the module exports", async () => {
  const project = new Project(`${LIBRARY}-- chart.tsx --
import { observer } from "ui";
function Chart() { return null; }
export default observer(Chart);
-- map.tsx --
function Atlas() { return null; }
export default [Atlas][0];
-- routes.ts --
import Chart from "./chart";
import Atlas from "./map";
export const routes = [Chart, Atlas];`);
  expect(await guessesIn(project, "references")).toEqual(["routes.ts#routes -> chart.tsx#Chart"]);
  const { mentions } = await project.json("relations", "map.tsx#Atlas");
  expect(mentions).toMatchObject([{ file_path: "routes.ts", line: 3, why: "unresolved" }]);
});

test("a member of a type with no name may be a class's", async () => {
  const project = new Project(`-- store.ts --
export class Store { save() {} load() {} drop() {} keep() {} }
-- use.ts --
export const a = (store: { save(): void }) => store.save();
export const b = (store: { load: Function }) => store.load();
export const c = (store: Record<"drop", () => void>) => store.drop();
export const d = () => ({ keep() {} }).keep();`);
  await project.graph();
  const linesOf = async (name: string): Promise<number[]> =>
    ((await project.json("relations", `store.ts#Store.${name}`)).mentions ?? [])
      .filter(({ why }) => why === "unresolved")
      .map(({ line }) => line);
  expect(await Promise.all(["save", "load", "drop", "keep"].map(linesOf))).toEqual([[1], [2], [3], []]);
});
