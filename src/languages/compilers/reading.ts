// What a compiler says of one file. Offsets and columns count UTF-16 units of the text that the index holds.
import type { SourcePosition } from "../../lsp/engine.js";

/**
 * Where a use leads: to the name of a declaration; to a local, a parameter or a package, which have no symbol; to the
 * standard library or a dependency, installed or not; or nowhere that the compiler can vouch for. What is `missing` was
 * not found, and is a dependency's unless it was just renamed: it stays a mention if no symbol has its name.
 */
export type Target = SourcePosition | "local" | "outside" | "unknown" | "missing";

export interface Use {
  /** Where its name starts, or else the token that stands for it, as `super` does in `super(size)`. */
  readonly offset: number;
  readonly kind: "calls" | "references";
  readonly target: Target;
  /** Set if the target is only likely. Its edge is then `inferred`. */
  readonly isGuess?: boolean;
  /** Set if no override can step in, as in `super.save()`. */
  readonly isDirect?: boolean;
  /** Whether other code gets the target, and may call or construct it. Without this, the grammar decides. */
  readonly handsOn?: boolean | undefined;
}

export interface Override {
  /** What makes it so: the method's name, or that of a class whose inherited method serves one of its interfaces. */
  readonly offset: number;
  readonly from: SourcePosition;
  readonly to: SourcePosition;
}

export interface Reading {
  /** Several may have one offset. A site that has none, or only an `unknown` one, is left to the name rules. */
  readonly uses: readonly Use[];
  /** Each leads to the nearest method in a base. Without this list, the name rules guess them. */
  readonly overrides?: readonly Override[];
  /** The files whose declarations bear on these answers, besides those of the targets and those that they rest on. */
  readonly reads: readonly string[];
  /** Further keys, in whose digests a change can change these answers. */
  readonly keys?: readonly string[];
  /** It counts only if the grammar stumbles too, since the compiler may be older than the code. */
  readonly syntaxErrorAt?: number | undefined;
  /** Why the compiler gave up on this one file. */
  readonly failure?: string | undefined;
}
