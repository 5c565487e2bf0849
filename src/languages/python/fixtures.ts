import type { EdgeFact } from "../../model/facts.js";
import { childOf, folderOf, foldersUpFrom } from "../../model/paths.js";
import { type Declaration, declarationsIn, type ParsedFile, scopesAround } from "../../syntax/parsed-file.js";
import type { Reader } from "../parsed/reader.js";

/** pytest passes a test, or a fixture, the nearest fixture that is named like each parameter. */
export function fixtureFor(user: Declaration, name: string, reader: Reader): Declaration | undefined {
  const isUser = user.arity && (user.name.startsWith("test") || user.flags.has("fixture"));
  if (!isUser || !user.inner?.bindings.get(name)?.[0]?.flags.has("argument")) return undefined;
  const shared = foldersUpFrom(folderOf(user.path)).flatMap(
    (folder) => reader.file(childOf(folder, "conftest.py"))?.scope ?? [],
  );
  return [...scopesAround(user.scope), ...shared]
    .flatMap((scope) => declarationsIn(scope, name))
    .find((each) => each !== user && each.flags.has("fixture"));
}

export function fixtureUses({ declarations }: ParsedFile, reader: Reader): EdgeFact[] {
  return declarations.flatMap((user) =>
    [...(user.inner?.bindings.keys() ?? [])].flatMap((name): EdgeFact[] => {
      const fixture = fixtureFor(user, name, reader);
      const line = user.places[0]?.line ?? user.line;
      return fixture ? [{ kind: "references", from: user.id, to: fixture.id, line, resolution: "inferred" }] : [];
    }),
  );
}
