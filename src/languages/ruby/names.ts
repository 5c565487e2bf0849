import { type Declaration, type NameExpression, type Space, scopesAround } from "../../syntax/parsed-file.js";
import { type Meaning, onlyDeclarationOf } from "../parsed/meaning.js";
import { fullNameOf } from "../syntax-only/full-names.js";
import { SyntaxOnlyNames } from "../syntax-only/names.js";

/** A module can be opened in any file, or be no more than a folder, as `Atlas` is in `module Atlas::Printable`. */
export class RubyNames extends SyntaxOnlyNames {
  /** A constant is looked for in each class or module that is written around it, and only then in their ancestors. */
  override name(expression: NameExpression): Meaning | undefined {
    const { name, scope, space, offset, flags } = expression;
    if (space !== "type" || flags.has("absolute")) return super.name(expression);
    for (const around of scopesAround(scope)) {
      if (around.kind === "block" && around.bindings.has(name)) return undefined;
      const full = around.kind === "type" && around.declaration && fullNameOf(around.declaration);
      const found = full ? this.inModule(`${scope.path}\0${full}`, name, space) : undefined;
      if (!found || found.is === "unknown") continue;
      // In `class User < User`, the base is another class than the one that is being made.
      const { path, start = 0, end = 0 } = onlyDeclarationOf(found) ?? {};
      const isBeingMade = flags.has("superclass") && path === scope.path && start <= offset && offset < end;
      if (!isBeingMade) return found;
    }
    return flags.has("superclass") ? this.global(expression) : undefined;
  }

  override inherited(type: Declaration, name: string, space: Space, skipsOwn: boolean): Meaning {
    const found = super.inherited(type, name, space, skipsOwn);
    const full = fullNameOf(type);
    return found.is === "unknown" && space === "type" && full
      ? this.inModule(`${type.path}\0${full}`, name, space)
      : found;
  }
}
