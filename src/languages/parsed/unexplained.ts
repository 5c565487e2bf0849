import type { Parse } from "../../syntax/parse.js";
import type { Import } from "../../syntax/parsed-file.js";
import type { Resolver } from "./resolver.js";
import type { Judged } from "./site-targets.js";

export const nameTakenBy = ({ member, path }: Import): string => member ?? path.split(/::|[./\\]/).at(-1) ?? "";

/** Completes a file's account with the sites that lead nowhere for certain, and with the names that it imports. */
export function settleAccount({ file, account }: Parse, judged: readonly Judged[], resolver: Resolver): Uint8Array {
  const foreign = new Set<string>();
  for (const entry of file.imports.filter(({ flags }) => !flags.has("wildcard"))) {
    const answers = resolver.rules.importAnswers(entry);
    if (answers.length > 0 && answers.every(({ outcome }) => outcome === "external"))
      foreign.add(entry.alias ?? nameTakenBy(entry));
    else account.add(nameTakenBy(entry), entry.line, "import");
  }
  const isOpen = ({ site: { expression }, meaning, verdict }: Judged): boolean => {
    // A guess is an edge to one symbol, and may yet mean a namesake.
    if (verdict && (verdict.targets.length > 0 || verdict.grade !== "exact")) return verdict.grade !== "exact";
    if (meaning.is === "local" || meaning.is === "module") return false;
    // What seems to be a dependency's may then be a sibling's.
    if (resolver.reader.hasMetUnrequired) return true;
    // No engine is asked about a guess, so one that nothing declares may be a member that was just renamed.
    if (expression.is === "member")
      return (
        !verdict || (expression.flags.has("guess") && !meaning.sure && !resolver.reader.isDeclared(expression.name))
      );
    // A name that nothing declares is the language's own, or one that was just renamed.
    return !foreign.has(expression.name) && !resolver.reader.isDeclared(expression.name);
  };
  for (const each of judged) {
    const { expression, line } = each.site;
    const isInText = !account.isMarked(expression.offset, "explained");
    if (!isOpen(each)) {
      if (expression.flags.has("keyword"))
        account.mark(expression.offset, expression.offset + expression.name.length, "explained");
      else if (isInText) account.explain(expression.name, line);
    } else if (!isInText) account.add(expression.name, line, expression.is);
  }
  return account.pack();
}
