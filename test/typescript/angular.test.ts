import { expect, test } from "vitest";
import { Project } from "../support/project.js";
import { expectSites, mentionsOf, sitesIn } from "../support/sites.js";

const CORE = 'import { Component, Directive, inject, Input, input, NgModule, Output, Pipe } from "@angular/core";';

test("a template reaches its component's members and what they lead to, unless a variable hides them", async () => {
  const project = new Project(`-- src/store.ts --
export class Pot { glaze() {} }
export class Store { pots: Pot[] = []; first = Promise.resolve(new Pot()); load() {} }
-- src/kiln.ts --
${CORE}
import { Store } from "./store";
@Component({ templateUrl: "./kiln.html", host: { "(keyup)": "fire()" } })
export class Kiln {
  protected store = inject(Store);
  fire() {}
  pot() {}
  field() {}
}
@Component({ template: \`<p>fire</p>
  <b (click)="fire()"></b>\` })
class Torch { fire() {} }
-- src/kiln.html --
<button (click)="fire(); store
  .load()">fire</button>
@for (pot of store.pots; track pot) { {{ pot.glaze() }} } @empty { {{ pot() }} }
<p *ngFor="let pot of store.pots" title="{{ pot.glaze() }}"></p>
@if (store.first | async; as pot) { {{ pot.glaze() }} } @else if (field) {}
<ng-template let-fire>{{ fire() }} {{ field.value }} <input #field></ng-template>
<p *ngIf="store.pots[0] as pot">{{ pot?.glaze() }} {{ $any(pot).glaze() }}</p>
@let one = store.pots[0]; @switch (1) { @case (2) { {{ one.glaze() }} } }
-- src/page.html --
<button (click)="fire()"></button>`);
  await expectSites(
    project,
    `calls store.ts#Store.first:2 -> store.ts#Pot
     calls kiln.ts#Kiln:3 -> kiln.ts#Kiln.fire
     calls kiln.ts#Torch:11 -> kiln.ts#Torch.fire
     calls kiln.html:1 -> kiln.ts#Kiln.fire
     calls kiln.html:2 -> store.ts#Store.load
     calls kiln.html:3 -> store.ts#Pot.glaze
     calls kiln.html:3 -> kiln.ts#Kiln.pot
     calls kiln.html:4 -> store.ts#Pot.glaze
     calls kiln.html:5 -> store.ts#Pot.glaze
     calls kiln.html:7 -> store.ts#Pot.glaze
     calls kiln.html:8 -> store.ts#Pot.glaze
     imports kiln.ts:2 -> store.ts
     imports kiln.ts:3 -> kiln.html`,
  );
  expect(await mentionsOf(project, "Torch.fire")).toEqual(["src/page.html:1"]);
  expect(await mentionsOf(project, "Kiln.field")).toEqual([]);
});

const PARTS = `-- src/parts.ts --
${CORE}
@Directive() export class Field { @Input("label") title = ""; }
@Component({ selector: "app-dial", template: "" })
export class Dial extends Field { size = input(0); @Output() turned: any; hidden = false; reset() {} }
@Directive({ selector: "button[appHot]" }) export class Hot {}
@Pipe({ name: "degrees" }) export class Degrees { transform() {} }
@NgModule({ declarations: [Dial, Hot, Degrees], exports: [Dial, Hot] }) export class Parts {}
-- src/rival.ts --
${CORE}
@Component({ selector: "app-dial", template: "" }) export class Rival {}
@Pipe({ name: "degrees" }) export class Kelvin { transform() {} }
-- src/oven.component.ts --
${CORE}
import { Parts } from "./parts";
import { Kelvin } from "./rival";
@Component({ imports: [Parts, Kelvin], templateUrl: "oven.component.html" }) export class Oven {}
-- src/oven.component.html --
<app-dial #dial label="a" [hidden]="true"
  [size]="1 | degrees" (turned)="dial.reset()" />
<button appHot></button>
<a appHot></a>
<app-dial (turned)="$any(1).dial()" />
`;

test("selectors, inputs, outputs and pipes lead to what the component takes in, and to no rival", async () => {
  const project = new Project(`${PARTS}-- src/phone.ts --\nexport class Phone { dial() {} }`);
  const sites = await sitesIn(project);
  expect(await mentionsOf(project, "Phone.dial")).toContain("src/oven.component.html:5");
  expect(sites.filter((site) => / oven.component.html:[1-4]/.test(site))).toEqual([
    "calls oven.component.html:1 -> parts.ts#Dial",
    "calls oven.component.html:2 -> parts.ts#Dial.reset",
    "calls oven.component.html:2 -> rival.ts#Kelvin",
    "calls oven.component.html:2 -> rival.ts#Kelvin.transform",
    "calls oven.component.html:3 -> parts.ts#Hot",
    "references oven.component.html:1 -> parts.ts#Field.title",
    "references oven.component.html:2 -> parts.ts#Dial.size",
    "references oven.component.html:2 -> parts.ts#Dial.turned",
  ]);
});

test("an edit of a template, of its component or of a selector equals a rebuild", async () => {
  const project = new Project(PARTS);
  const edit = (path: string, from: string, to: string): void =>
    project.write({ [path]: project.read(path).replace(from, to) });
  await project.graph();
  edit("src/oven.component.html", "<a appHot>", '<a (click)="bake()">');
  expect(await project.json("sync")).toMatchObject({ resolved_files: 1 });
  edit("src/oven.component.ts", "Oven {}", "Oven { bake() {} }");
  expect(await sitesIn(project)).toContain("calls oven.component.html:4 -> oven.component.ts#Oven.bake");
  edit("src/parts.ts", "button[appHot]", "a");
  expect(await sitesIn(project)).toContain("calls oven.component.html:4 -> parts.ts#Hot");
  await project.expectEqualToRebuild();
  project.write({ "src/oven.component.ts": null });
  expect((await sitesIn(project)).filter((site) => site.includes(".html"))).toEqual([]);
  await project.expectEqualToRebuild();
});
