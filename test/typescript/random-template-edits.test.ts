import fc from "fast-check";
import { test } from "vitest";
import { expectFreshAfterEdits, HUNT, writing } from "../support/edit-sequences.js";

const CORE = 'import { Component, inject, Input, NgModule, Pipe } from "@angular/core";';
const made = (name: string, type: string): string =>
  `import { ${type} } from "../types";\nexport function ${name}() { return new ${type}(); }`;
const dial = (selector: string, members: string): string =>
  `${CORE}\n@Component({ selector: "${selector}", template: "" }) export class Dial { ${members} }`;
const page = (settings: string, type: string): string => `${CORE}
import { Dial } from "./dial";
import { ${type} } from "../types";
@Component({ ${settings} }) export class Page { store = inject(${type}); }`;
const main = (options: string): string => `import a from "./a";\nimport b from "./b";\ncreateApp({ ${options} });`;

const CHOICES: Record<string, [string, ...(string | null)[]]> = {
  "types.ts": [
    "export class A { run() {} }\nexport class B { run() {} }",
    "export class A extends B {}\nexport class B { run() {} }",
  ],
  "nuxt/utils/a.ts": [made("make", "A").replace("../", "../../"), null, 'export * from "../deep";', "export {};"],
  "nuxt/deep.ts": [made("make", "B"), made("other", "A"), null],
  "nuxt/components/plot/Card.vue": ["<template><b /></template>", null, "<script>export default {};</script>"],
  "nuxt/nuxt.config.ts": ["export default {};", null, 'export default { imports: { dirs: ["deep.ts"] } };'],
  "ng/dial.ts": [
    dial("app-dial", "@Input() size = 1; reset() {}"),
    dial("app-dial", '@Input("size") width = 1;'),
    dial("app-knob", "reset() {}"),
    null,
  ],
  "ng/pipe.ts": [`${CORE}\n@Pipe({ name: "short" }) export class Short { transform() {} }`, null, "export {};"],
  "ng/page.ts": [
    page('templateUrl: "./use.html"', "A"),
    page('templateUrl: "./use.html", imports: [Dial]', "B"),
    page('template: "{{ store.run() | short }}"', "A"),
  ],
  "vue/main.js": [main("mixins: [a]"), main("mixins: [a, b]"), main("methods: { send() {} }"), null],
  "vue/a.js": ["export default { methods: { send() {} } };", "export default { computed: { send() {} } };"],
  "vue/b.js": ["export default { methods: { send() {} } };", "export default {};", null],
};

test("after any sequence of edits, what templates and auto-imports reach equals a rebuild's", HUNT, () =>
  expectFreshAfterEdits({
    files: {
      ...Object.fromEntries(Object.entries(CHOICES).map(([path, [first]]) => [path, first])),
      "package.json": '{ "dependencies": { "vue": "3" } }',
      "nuxt/use.vue": "<script setup>make().run();</script>\n<template><PlotCard /></template>",
      "ng/use.html": '<app-dial #dial [size]="store.run() | short" (click)="dial.reset()" />',
      "vue/use.vue": '<template><a @click="$root.send()" /></template>',
    },
    edit: fc.oneof(...Object.entries(CHOICES).map(([path, contents]) => writing(path, ...contents))),
    steps: 14,
  }),
);
