import { expect, test } from "vitest";
import { Project } from "../support/project.js";
import { expectSites, mentionsOf, sitesIn } from "../support/sites.js";

test("what Nuxt imports by itself is called, each side of the application seeing its own", async () => {
  const project = new Project(`-- nuxt.config.ts --
export default defineNuxtConfig({ modules: ["@pinia/nuxt"], imports: { dirs: ["extra/**"] } });
-- app/composables/use-plots.ts --
import { Plot } from "../lib/plot";
export default function () { return new Plot(); }
-- app/composables/deep/hidden.ts --
export function hidden() {}
-- app/lib/plot.ts --
export class Plot { water() {} }
-- app/utils/index.ts --
export * from "./text/format";
-- app/utils/text/format.ts --
export function format() {}
-- app/extra/a/b.ts --
export const extra = () => {};
-- app/stores/cart.ts --
export const useCart = defineStore("cart", { actions: { add() {} } });
-- shared/utils/round.ts --
export function round() {}
-- server/utils/db/format.ts --
export function format() {}
-- server/api/plots.ts --
import { round as near, defineEventHandler } from "#imports";
format(); near(); usePlots();
-- app/pages/index.vue --
<script setup lang="ts">
const plot = usePlots();
plot.water(); hidden(); extra(); useCart().add();
[].map((round) => round());
defineProps<{ round: Function }>();
</script>
<template>{{ format() }} {{ round() }}</template>`);
  await expectSites(
    project,
    `calls app/composables/use-plots.ts#default:2 -> app/lib/plot.ts#Plot
     calls server/api/plots.ts:2 -> server/utils/db/format.ts#format
     calls server/api/plots.ts:2 -> shared/utils/round.ts#round
     calls app/pages/index.vue#plot:2 -> app/composables/use-plots.ts#default
     calls app/pages/index.vue:3 -> app/lib/plot.ts#Plot.water
     calls app/pages/index.vue:3 -> app/extra/a/b.ts#extra
     calls app/pages/index.vue:3 -> app/stores/cart.ts#useCart
     calls app/pages/index.vue:3 -> app/stores/cart.ts#useCart.actions.add
     calls app/pages/index.vue:7 -> app/utils/text/format.ts#format ?`,
  );
  expect(await mentionsOf(project, "server/utils/db/format.ts#format")).toEqual([]);
  expect(await mentionsOf(project, "hidden")).toEqual(["app/pages/index.vue:3"]);
});

test("components go by the names that their paths make, and a layer's give way to the application's", () =>
  expectSites(
    new Project(`-- nuxt.config.ts --
export default defineNuxtConfig({
  extends: ["./base"],
  components: [{ path: "~/widgets", prefix: "My", pathPrefix: false }, "~/components"],
});
-- base/nuxt.config.ts --
-- base/components/Logo.vue --
-- base/components/PlotCard.vue --
-- components/plot/Card.vue --
-- components/plot/PlotList.client.vue --
-- components/shed/index.vue --
-- components/Header.vue --
-- components/Own.vue --
-- widgets/deep/Clock.vue --
-- lib/Own.vue --
-- pages/index.vue --
<template>
  <plot-card />
  <LazyPlotList />
  <Shed /><Logo /><MyClock />
  <header /><Card /><Own />
</template>
<script setup>import Own from "../lib/Own.vue";</script>`),
    `calls pages/index.vue:2 -> components/plot/Card.vue ?
     calls pages/index.vue:3 -> components/plot/PlotList.client.vue ?
     calls pages/index.vue:4 -> components/shed/index.vue ?
     calls pages/index.vue:4 -> base/components/Logo.vue ?
     calls pages/index.vue:4 -> widgets/deep/Clock.vue ?
     calls pages/index.vue:5 -> lib/Own.vue ?`,
  ));

test("an export or a component that comes or goes changes the files that name it, and no others", async () => {
  const project = new Project(`-- nuxt.config.ts --
export default defineNuxtConfig({});
-- utils/a.ts --
export class A { go() {} }
-- utils/b.ts --
export const other = 1;
-- lib/made.ts --
export const made = make();
-- lib/use.ts --
import { made } from "./made";
made.go();
-- lib/apart.ts --
export const apart = 1;
-- app.vue --
<template><Logo /></template>`);
  expect(await sitesIn(project, ["calls"])).toEqual([]);
  project.write({ "utils/b.ts": "export const other = 1;\nexport function make() { return new A(); }" });
  expect(await project.json("sync")).toMatchObject({ resolved_files: 3 });
  expect(await sitesIn(project)).toContain("calls lib/use.ts:2 -> utils/a.ts#A.go");
  project.write({ "components/Logo.vue": "<template><b /></template>", "utils/a.ts": null });
  expect(await sitesIn(project)).toContain("calls app.vue:1 -> components/Logo.vue ?");
  await project.expectEqualToRebuild();
  project.write({
    "nuxt.config.ts": "export default defineNuxtConfig({ components: false, imports: { autoImport: false } });",
  });
  expect(await sitesIn(project, ["calls"])).toEqual([]);
});
