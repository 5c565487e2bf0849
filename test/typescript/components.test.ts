import { expect, test } from "vitest";
import { edgesIn, filesIn, linesIn, Project } from "../support/project.js";
import { sitesIn } from "../support/sites.js";

const API = `-- src/api.ts --
export function save() {}
export function load() {}
export function item() {}
export const store = { reset() {} };
`;

test("a Vue component's scripts are code on their true lines, and its template makes guesses", async () => {
  const files = filesIn(`${API}-- tsconfig.json --
{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
-- src/App.vue --
<!-- <script>broken(</script> -->
<template>
  <my-child v-for="item in list" :key="item" @click="save(item); load" title="load()" />
  <template v-if="a < b">{{ store.reset() }} {{ { load: "<script>(" } }} load() it's</template>
  <Old /><script>broken(</script>
</template>
<script lang="ts">export function shared() {} // no line break</script>
<script setup lang="ts" generic="T extends Array<Set<1>>">
import MyChild from "@/Child.vue";
import Old from "./Old";
import { item, load, save, store } from "./api";
function submit(value: T) { save(); shared(); return <number>1; }
</script>
<style>a { b: "<script>(" }</style>
<docs>
<script>broken(</script>
</docs>
-- src/Child.vue --
<script setup lang="tsx">function hidden() { return <b />; }</script>
-- src/Old.vue --
<template><p @click="save()" /></template>
<script>
import { save } from "./api";
export default { methods: { save() { save(); } } };
</script>
-- src/Split.vue --
<script src="./api.ts" /><script lang="coffee">a -> (</script>
-- src/main.ts --
import App, { shared } from "./App.vue";
shared(); hidden(); console.log(App, () => import("./Child.vue"));`);
  const project = new Project({ ...files, "src/App.vue": files["src/App.vue"].replaceAll("\n", "\r\n") });
  expect(await sitesIn(project)).toEqual(
    linesIn(`calls App.vue:3 -> Child.vue ?
      calls App.vue:3 -> api.ts#save ?
      references App.vue:3 -> api.ts#load ?
      calls App.vue:4 -> api.ts#store.reset ?
      references App.vue:4 -> api.ts#store ?
      calls App.vue:5 -> Old.vue#default ?
      imports App.vue:9 -> Child.vue
      imports App.vue:10 -> Old.vue
      imports App.vue:11 -> api.ts
      calls App.vue#submit:12 -> api.ts#save
      calls App.vue#submit:12 -> App.vue#shared
      imports Old.vue:3 -> api.ts
      calls Old.vue#default.methods.save:4 -> api.ts#save
      calls Old.vue:1 -> Old.vue#default.methods.save ?
      imports Split.vue:1 -> api.ts
      imports main.ts:1 -> App.vue
      calls main.ts:2 -> App.vue#shared
      references main.ts:2 -> App.vue
      imports main.ts:2 -> Child.vue
      references main.ts:2 -> Child.vue`).sort(),
  );
});

test("so are a Svelte component's, whose props are no aliases", async () => {
  const project = new Project(`${API}-- src/Row.svelte --
<svelte:head>
<script>broken(</script>
</svelte:head>
<script module>export function shared() {}</script>
<script lang="ts" generics="T extends { a: 1 }">
  import { item, load, save, store } from "./api";
  export let done = save;
  $: done($store);
</script>
{#each [] as item (item)}<p use:load on:click={() => save(item > 1)} title="a {\`load \${done}\`}">it's {"}"}</p>{/each}
{@html "<script>broken(</script>"}
-- src/Row.svelte.ts --
export function shared() {}
-- src/List.svelte --
<div><Row /> {
<script>import Row, { shared } from "./Row.svelte"; shared();</script>`);
  expect(await sitesIn(project)).toEqual(
    linesIn(`imports Row.svelte:6 -> api.ts
      references Row.svelte#done:7 -> api.ts#save
      calls Row.svelte:8 -> Row.svelte#done
      references Row.svelte:8 -> api.ts#store ?
      calls Row.svelte:10 -> api.ts#load ?
      calls Row.svelte:10 -> api.ts#save ?
      references Row.svelte:10 -> Row.svelte#done ?
      calls List.svelte:1 -> Row.svelte ?
      imports List.svelte:2 -> Row.svelte
      calls List.svelte:2 -> Row.svelte#shared`).sort(),
  );
});

test("edits of a component equal a rebuild, and one of its template resolves no other file", async () => {
  const component = (language: string, made: string, template = ""): string =>
    `<template>${template}</template>\n<script lang="${language}">\nimport { A, B } from "./k";\nexport const make = () => new ${made}();\n</script>`;
  const project = new Project({
    "k.ts": "export class A { go() {} a = 1 }\nexport class B { go() {} b = 1 }",
    "C.vue": component("js", "A"),
    "use.ts": 'import { make } from "./C.vue"; make().go();',
  });
  await project.graph();
  project.write({ "C.vue": component("js", "A", "\n<A />\n") });
  expect(await project.json("sync")).toMatchObject({ resolved_files: 1 });
  project.write({ "C.vue": component("ts", "B") });
  expect(edgesIn(await project.graph(), "calls")).toContain("calls use.ts -> k.ts#B.go");
  await project.expectEqualToRebuild();
  project.write({ "C.vue": "<script>\nfunction open() {\n</script>\n<template>\n</template>" });
  expect((await project.run("reindex", "--check")).stdout).toContain("C.vue:2");
});
