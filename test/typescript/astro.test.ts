import { expect, test } from "vitest";
import { Project } from "../support/project.js";
import { expectSites, mentionsOf, sitesIn } from "../support/sites.js";

const FILES = `-- src/trails.ts --
export class Trail { length() { return 1; } }
export function list() { return [new Trail()]; }
export function format(metres: number) {}
export default function track() {}
-- src/browser.ts --
export function format() {}
-- src/Row.astro --
<li><slot /></li>
-- src/index.astro --
---
import { format, list } from "./trails";
import Row from "./Row.astro";
if (!list()) return Astro.redirect("/");
---
<!-- {format(0)} --><style>a { format: 1 }</style>
<ul title="{format(0)}" class=\`a \${format(1)}\` {...list()}>
  {list().map((trail) => (
    <Row size={trail.length() < 2 ? /[}']/ : "}"}>it's format(0) <br>
      {format(2)}</Row><hr />
  ))}
  {[1].map((format) => <>{format(0)}</>) /* } */}
</ul>
<pre is:raw>{format(0)}</pre>
<script>
  import track, {
    format as show } from "./trails";
  import { format } from "./browser";
  function start() { format(); show(3); track(); list(); }
</script>
<script src="./browser.ts" /><script type="application/json">{ "a": format(0) }</script>
`;

test("an Astro page's front matter, markup and scripts are code, each with its own scope", async () => {
  const project = new Project(FILES);
  await expectSites(
    project,
    `calls trails.ts#list:2 -> trails.ts#Trail
     imports index.astro:2 -> trails.ts
     imports index.astro:3 -> Row.astro
     calls index.astro:4 -> trails.ts#list
     calls index.astro:7 -> trails.ts#format
     calls index.astro:7 -> trails.ts#list
     calls index.astro:8 -> trails.ts#list
     calls index.astro:9 -> Row.astro
     calls index.astro:9 -> trails.ts#Trail.length
     calls index.astro:10 -> trails.ts#format
     imports index.astro:17 -> trails.ts
     imports index.astro:18 -> browser.ts
     calls index.astro#start:19 -> browser.ts#format
     calls index.astro#start:19 -> trails.ts#format
     calls index.astro#start:19 -> trails.ts#track
     imports index.astro:21 -> browser.ts`,
  );
  expect(await mentionsOf(project, "Trail.length")).toEqual([]);
});

test("an expression that never closes leaves the front matter as it is", async () => {
  const project = new Project(FILES);
  await project.graph();
  project.write({ "src/index.astro": '---\nimport { list } from "./trails";\nlist();\n---\n<p>{ a(<b>{ `\n' });
  expect(await sitesIn(project)).toContain("calls index.astro:3 -> trails.ts#list");
  await project.expectEqualToRebuild();
});
