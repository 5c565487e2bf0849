// Turns what was found in an addendum into facts about the file's own text.

import { SyntaxKind as Kind } from "typescript/ast";
import { groupBy } from "../../../model/collections.js";
import type { FileFacts } from "../../../model/facts.js";
import { symbolId } from "../../../model/graph.js";
import type { Account } from "../../../model/occurrences/account.js";
import type { SyntaxNode } from "../syntax/nodes.js";
import type { NameUse } from "../syntax/sites.js";
import { type Addendum, type Origin, templateStartIn } from "./addendum.js";
import { onTrueColumns } from "./true-columns.js";

export const originOf = (addendum: Addendum | undefined, line: number): Origin | undefined =>
  addendum?.origins[line - addendum.firstLine];

/** `code` is what the compiler was given. */
export function onTrueLines(found: FileFacts, addendum: Addendum | undefined, code: string): FileFacts {
  if (!addendum) return found;
  const facts = onTrueColumns(found, addendum, code);
  const { firstLine, origins } = addendum;
  const isGuess = ({ line }: { readonly line: number }): boolean => originOf(addendum, line)?.trust === "guess";
  const moved = <Fact extends { readonly line: number }>(fact: Fact): Fact => ({
    ...fact,
    line: originOf(addendum, fact.line)?.line ?? fact.line,
  });
  const uses = <Use extends { readonly line: number; readonly from: string }>(all: readonly Use[]): Use[] =>
    all.flatMap((use) => {
      const { trust, owner } = originOf(addendum, use.line) ?? {};
      return trust === "scaffolding" ? [] : { ...moved(use), from: owner ? symbolId(facts.path, owner) : use.from };
    });
  return {
    ...facts,
    symbols: facts.symbols.map((symbol) => ({
      ...moved(symbol),
      endLine: symbol.endLine < firstLine ? symbol.endLine : Math.max(symbol.line, origins[0]?.line ?? 1),
    })),
    edges: uses(facts.edges.map((edge) => (isGuess(edge) ? { ...edge, resolution: "inferred" } : edge))),
    imports: facts.imports.map(moved),
    importLines: (facts.importLines ?? []).filter((line) => line < firstLine),
    unresolved: uses(facts.unresolved),
    dynamicUses: uses(facts.dynamicUses ?? []),
    dependencies: facts.dependencies && {
      ...facts.dependencies,
      uses: uses(facts.dependencies.uses.map((use) => ({ ...use, inferred: use.inferred || isGuess(use) }))),
    },
    fault: facts.fault && moved(facts.fault),
  };
}

/** A template is accounted for in its own text, and not in the addendum that stands for it. `added` are the latter's sites. */
export function packAccount(
  account: Account,
  addendum: Addendum | undefined,
  added: readonly NameUse[],
  lineOf: (node: SyntaxNode) => number,
): Uint8Array {
  if (!addendum) return account.pack();
  const [template] = addendum.accounts.flatMap((mark) => mark(account) ?? []);
  const names = added.flatMap(({ token, receiver }) => {
    const { line = 0, trust = "scaffolding" } = originOf(addendum, lineOf(token)) ?? {};
    const text = token.text ?? "";
    const isBare = !receiver || receiver.kind === Kind.ThisKeyword;
    return trust === "scaffolding"
      ? []
      : { text, line, isBare, isResolved: account.isMarked(token.end - 1, "explained") };
  });
  const known = addendum.explained.map((word) => ({ ...word, isBare: false, isResolved: true }));
  for (const namesakes of groupBy([...names, ...known], ({ text, line }) => `${line} ${text}`).values()) {
    const [{ text, line }] = namesakes;
    const resolved = namesakes.filter(({ isResolved }) => isResolved);
    if (resolved.length === 0) continue;
    account.explain(text, line);
    // Words are explained by the line, and in `cart.save(); other.save()` one of the two may be open.
    // A bare name is looked up both in the script and on `this`, and one answer is enough.
    const isOpen = namesakes.some(
      ({ isResolved, isBare }) => !isResolved && !(isBare && resolved.some((each) => each.isBare)),
    );
    if (isOpen) account.add(text, line, "unread");
  }
  account.mark(templateStartIn(account.text), account.text.length, "explained");
  return account.pack(template);
}
