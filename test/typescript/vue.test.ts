import { expect, test } from "vitest";
import { Project } from "../support/project.js";
import { expectSites, mentionsOf, sitesIn } from "../support/sites.js";

test("`this` and the template see data, props, what `setup` returns, and the members of a base", async () => {
  const project = new Project(`-- api.ts --
export class Api { load() {} }
export function useCart() { function pay() {} return { pay }; }
-- Base.vue --
<script>export default { methods: { open() { this.close(); }, close() {} } };</script>
-- Other.vue --
<script>export default { props: { maxSize: Number }, data: () => ({ count: 0 }), methods: { save() {} } };</script>
-- Page.vue --
<template>
  <button @click="save" :title="count + size + maxSize">{{ api.load() }}</button>
  <a @click="pay(); open()" />
  <plain-box :max-size="1" /><later />
</template>
<script lang="ts">
import { defineComponent } from "vue";
import { Api, useCart } from "./api";
import Base from "./Base.vue";
import Other from "./Other.vue";
export default defineComponent({
  extends: Base,
  components: { "plain-box": Other, Later: () => import("./Base.vue") },
  props: { size: Number },
  data() { return { count: 0, api: new Api() }; },
  setup() { function save() {} return { save, ...useCart() }; },
  watch: { count() { this.count; } },
  methods: { close() { const vm = this; later(function () { vm.size; }); } },
});
</script>`);
  const sites = await sitesIn(project, ["calls", "references", "overrides"]);
  expect(sites.filter((site) => site.includes("?"))).toEqual([
    "calls Page.vue:2 -> Page.vue#default.setup.save ?",
    "calls Page.vue:2 -> api.ts#Api.load ?",
    "calls Page.vue:3 -> Base.vue#default.methods.open ?",
    "calls Page.vue:3 -> api.ts#useCart.pay ?",
    "calls Page.vue:4 -> Base.vue#default ?",
    "calls Page.vue:4 -> Other.vue#default ?",
    "overrides Page.vue#default.methods.close:18 -> Base.vue#default.methods.close ?",
    "references Page.vue#default.methods.close:18 -> Page.vue#default.props.size ?",
    "references Page.vue#default.watch.count:17 -> Page.vue#default.data.count ?",
    "references Page.vue:2 -> Page.vue#default.data.api ?",
    "references Page.vue:2 -> Page.vue#default.data.count ?",
    "references Page.vue:2 -> Page.vue#default.props.size ?",
  ]);
  expect(sites.filter((site) => site.endsWith("watch.count"))).toEqual([]);
  // Only the key in `return { save }` is left.
  expect(await mentionsOf(project, "Other.vue#default.methods.save")).toEqual(["Page.vue:16"]);
  expect(await mentionsOf(project, "Other.vue#default.data.count")).toEqual([]);
  expect(await mentionsOf(project, "Other.vue#default.props.maxSize")).toEqual(["Page.vue:2", "Page.vue:4"]);
});

test("an application's root, mixins and components reach its own package, and follow its edits", async () => {
  const main = (mixin: string, component: string): string => `import socket from "./${mixin}";
import Card from "./${component}.vue";
import theme from "./theme";
const app = createApp({ mixins: [socket, theme] });
app.component("fancy-card", Card).mixin({ methods: { toast() {} } });`;
  const project = new Project(`-- package.json --
{ "dependencies": { "vue": "3" } }
-- main.js --
${main("socket", "Card")}
-- socket.js --
export default { methods: { send() {} } };
-- polling.js --
export default { methods: { send() {} } };
-- theme.js --
export default { methods: { pick() { this.send(); } } };
-- Card.vue --
-- Tile.vue --
-- Page.vue --
<template><FancyCard @click="$root.send()" /><page /></template>
<script>export default { mounted() { this.toast(); this.send(); } };</script>
-- other/package.json --
{}
-- other/Page.vue --
<template><FancyCard @click="$root.send(); toast()" /></template>`);
  const calls = (mixin: string, component: string): string => `calls Page.vue:1 -> ${component}.vue ?
    calls Page.vue:1 -> ${mixin}.js#default.methods.send ?
    calls Page.vue:1 -> Page.vue#default ?
    calls Page.vue#default.mounted:2 -> main.js#toast ?
    calls theme.js#default.methods.pick:1 -> ${mixin}.js#default.methods.send ?`;
  await expectSites(project, calls("socket", "Card"));
  project.write({ "main.js": main("polling", "Tile") });
  await expectSites(project, calls("polling", "Tile"));
  project.write({ "polling.js": "export default { computed: { send() {} } };" });
  expect(await sitesIn(project)).toContain("calls Page.vue:1 -> polling.js#default.computed.send ?");
  await project.expectEqualToRebuild();
});
