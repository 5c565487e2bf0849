import type { EdgeFact } from "../../model/facts.js";
import { childOf, folderOf, foldersUpFrom } from "../../model/paths.js";
import { declarationsIn, type ParsedFile, scopesAround } from "../../syntax/parsed-file.js";
import type { Reader } from "../parsed/reader.js";

/** pytest passes a test, or a fixture, the nearest fixture that is named like each parameter. */
export function fixtureUses({ path, declarations }: ParsedFile, reader: Reader): EdgeFact[] {
  const users = declarations.filter(
    ({ name, flags, arity }) => arity && (name.startsWith("test") || flags.has("fixture")),
  );
  const shared = (users.length > 0 ? foldersUpFrom(folderOf(path)) : []).flatMap(
    (folder) => reader.file(childOf(folder, "conftest.py"))?.scope ?? [],
  );
  return users.flatMap((user) =>
    [...(user.inner?.bindings ?? [])].flatMap(([name, [first]]): EdgeFact[] => {
      const scopes = first?.flags.has("argument") ? [...scopesAround(user.scope), ...shared] : [];
      const fixture = scopes
        .flatMap((scope) => declarationsIn(scope, name))
        .find((each) => each !== user && each.flags.has("fixture"));
      const line = user.places[0]?.line ?? user.line;
      return fixture ? [{ kind: "references", from: user.id, to: fixture.id, line, resolution: "inferred" }] : [];
    }),
  );
}
