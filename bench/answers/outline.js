/**
 * The oracle's declarations, as the common ground on which replies meet the truth. A reply's entries are placed by
 * file and line, so what a tool calls a symbol costs it nothing.
 */
export class Outline {
  #byFile = new Map();

  constructor(declarationsByFile) {
    for (const [file, declarations] of Object.entries(declarationsByFile)) {
      // Overloads, and a getter with its setter, share a key.
      const keyed = declarations.map((declaration) => {
        const { owner, name, kind, scope } = declaration;
        const fullName = owner ? `${owner}.${name}` : name;
        return { ...declaration, file, fullName, key: `${file} ${kind} ${fullName}${scope ? ` in L${scope}` : ""}` };
      });
      this.#byFile.set(
        file,
        keyed.sort((first, second) => first.start - second.start),
      );
    }
    this.all = [...this.#byFile.keys()].sort().flatMap((file) => this.#byFile.get(file));
  }

  covers(file) {
    return this.#byFile.has(file);
  }

  in(file) {
    return this.#byFile.get(file) ?? [];
  }

  /** The declarations whose heads hold a line. Tools differ on whether one starts at its decorators or its name. */
  declaredAt({ file, line }) {
    return this.in(file).filter((declaration) => declaration.start <= line && line <= declaration.line);
  }

  /**
   * The outermost function around a line, or else the file's top level. Tools differ on which callbacks and nested
   * functions are symbols, and on whether they give a call's line or its caller's. Here all of those agree.
   */
  callerAt({ file, line }) {
    const holder = this.in(file).find(({ kind, start, end }) => kind !== "type" && start <= line && line <= end);
    return holder?.key ?? `${file} top level`;
  }
}
