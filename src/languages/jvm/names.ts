import { type Declaration, type ParsedFile, type Site, type Space, scopesAround } from "../../syntax/parsed-file.js";
import type { Resolver } from "../parsed/resolver.js";
import { namespaceKey } from "../syntax-only/full-names.js";
import { type Customs, SyntaxOnlyNames } from "../syntax-only/names.js";
import type { Units } from "./builds/units.js";

/** The name rules for a file that javac has read. They give its imports, and guess where javac has no answer. */
export class CompiledJavaNames extends SyntaxOnlyNames {
  private path = "";

  constructor(
    resolver: Resolver,
    customs: Customs,
    private readonly units: Units,
  ) {
    // A class needs no import in its own package, and a wildcard names no file.
    super(resolver, { ...customs, importsByUse: true });
  }

  /**
   * Other files see the types in this one's signatures without naming them. So a class that comes to fill or to hide
   * one of those names must reach them through this file.
   */
  dependOnContext({ path, imports }: ParsedFile, sites: readonly Site[]): void {
    this.path = path;
    // A missing class is taken for a dependency's only as long as the project has nothing in its package.
    for (const entry of imports)
      if (
        !entry.flags.has("wildcard") &&
        this.imported(entry, "type").is === "outside" &&
        this.imported(entry, "function").is === "outside"
      )
        this.resolver.reader.dependOn(namespaceKey(entry.path.replace(/\.\p{Lu}.*/u, "")), true);
    for (const { expression } of sites) {
      if (expression.space !== "type" || scopesAround(expression.scope).some(({ kind }) => kind === "block")) continue;
      this.resolver.meaningOf(expression);
      // The file's own package goes before a wildcard, at which the look-up may have ended.
      if (expression.is === "name") this.global(expression);
    }
  }

  /** Of the namesakes in several modules, those that come first on the file's class path. */
  protected override named(full: string, space: Space): Declaration[] {
    const all = super.named(full, space);
    const { sees } = this.units.of(this.path);
    const first = all.length > 1 && sees.find((name) => all.some(({ path }) => this.units.of(path).name === name));
    return first ? all.filter(({ path }) => this.units.of(path).name === first) : all;
  }
}
