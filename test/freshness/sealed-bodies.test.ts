// Each edit lies inside a function with a declared return type, and yet moves an edge in another file.
import { expect } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { edgesIn } from "../support/project.js";

const generator = (body) => ({
  "db.py": `from collections.abc import AsyncIterator
class Session:
    def commit(self) -> None: ...
async def session() -> AsyncIterator[Session]:
    ${body}
`,
  "use.py": "from db import session\nasync def use():\n    (await anext(session())).commit()\n",
});
const narrowed = (body) => ({
  "pets.ts": `export class Cat { a = 1; feed(): void {} }
export class Dog { b = 1; feed(): void {} }
let pet: Cat | Dog = new Cat();
export const current = () => pet;
export function swap(): void { ${body} }`,
  "use.ts": 'import { current } from "./pets";\nexport function use() { current().feed(); }',
});
const switchedOff = (body) => ({
  "lib.rs": "mod a;\nmod b;\nmod using;",
  "a.rs": `pub struct A;\nimpl A { pub fn len(&self) {} }\npub fn make() -> A { ${body} A }`,
  "b.rs": "",
  "using.rs": "fn work() { (crate::a::make(),).0.len(); }",
});

const EDITS = [
  ["ty", "a yield", generator, "raise NotImplementedError", "yield Session()"],
  ["pyright", "a yield", generator, "raise NotImplementedError", "yield Session()"],
  ["none", "an assignment to a narrowed variable", narrowed, "", "pet = new Dog();"],
  ["rust-analyzer", "an inner attribute", switchedOff, "", "#![cfg(any())]"],
];

for (const [engine, title, filesWith, before, after] of EDITS) {
  testWith(engine)(`${title} that comes and goes reaches other files (engine: ${engine})`, async () => {
    const project = projectFor(engine, filesWith(before));
    const callsWith = async (body) => {
      project.write(filesWith(body));
      return edgesIn(await project.graph(), "calls").filter((edge) => edge.startsWith("calls us"));
    };
    const first = await callsWith(before);
    expect(await callsWith(after)).not.toEqual(first);
    await project.expectEqualToRebuild();
    expect(await callsWith(before)).toEqual(first);
  });
}
