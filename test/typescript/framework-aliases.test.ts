import { expect, test } from "vitest";
import { edgesIn, expectEdges, Project } from "../support/project.js";

test("Nuxt's aliases lead into each application's own folders, with no generated tsconfig", () =>
  expectEdges(
    `-- package.json --
{ "dependencies": { "nuxt": "^4.0.0" } }
-- tsconfig.json --
{ "extends": "./.nuxt/tsconfig.json" }
-- nuxt.config.ts --
const alias = { "#db": fileURLToPath(new URL("./server/db", import.meta.url)) };
export default defineNuxtConfig({ alias });
-- app/pages/index.vue --
<script setup>
import "~/lib/a"; import "@/Card.vue"; import "~~/lib/a"; import "#shared/b"; import "#db"; import "#layers/base/c";
</script>
-- app/lib/a.ts --
-- app/Card.vue --
-- lib/a.ts --
-- shared/b.ts --
-- server/db/index.ts --
-- layers/base/nuxt.config.ts --
-- layers/base/c.ts --
import "~/lib/a";
-- layers/base/lib/a.ts --
-- docs/nuxt.config.js --
export default { srcDir: "site/" };
-- docs/site/use.ts --
import "~/lib/a";
-- docs/site/lib/a.ts --
-- docs/lib/a.ts --
`,
    `imports app/pages/index.vue -> app/lib/a.ts
     imports app/pages/index.vue -> app/Card.vue
     imports app/pages/index.vue -> lib/a.ts
     imports app/pages/index.vue -> shared/b.ts
     imports app/pages/index.vue -> server/db/index.ts
     imports app/pages/index.vue -> layers/base/c.ts
     imports layers/base/c.ts -> layers/base/lib/a.ts
     imports docs/site/use.ts -> docs/site/lib/a.ts`,
  ));

test("SvelteKit's follow an edit of its config", async () => {
  const project = new Project(`-- package.json --
{ "devDependencies": { "@sveltejs/kit": "^2.0.0" } }
-- tsconfig.json --
{ "extends": "./.svelte-kit/tsconfig.json" }
-- svelte.config.js --
const config = { kit: { adapter: adapter() } };
export default config;
-- src/routes/+page.ts --
import "$lib"; import "$parts/Row.svelte";
-- src/lib/index.ts --
-- src/parts/Row.svelte --
-- common/index.ts --
`);
  expect(edgesIn(await project.graph(), "imports")).toEqual(["imports src/routes/+page.ts -> src/lib/index.ts"]);
  project.write({
    "svelte.config.js": 'export default { kit: { files: { lib: "common" }, alias: { "$parts/*": "src/parts/*" } } };',
  });
  expect(edgesIn(await project.graph(), "imports")).toEqual([
    "imports src/routes/+page.ts -> common/index.ts",
    "imports src/routes/+page.ts -> src/parts/Row.svelte",
  ]);
  await project.expectEqualToRebuild();
});
