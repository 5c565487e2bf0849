// The languages that have no grammar here, and how a declaration begins in each. That is enough for `search`.
import { extname } from "node:path";
import type { SymbolKind } from "../../model/graph.js";

export interface UnparsedLanguage {
  readonly extensions: string;
  /** Matches a whole comment, or a string of several lines. What looks like a declaration in there is none. */
  readonly prose: RegExp;
  /** Each is tried on a line without its indentation, and captures the name. The first that fits counts. */
  readonly declarations: readonly (readonly [SymbolKind, RegExp])[];
  /** Whether only a line without indentation declares something, since one with it binds a local. */
  readonly isFlat?: boolean;
  /** Whether neighbours of one name are one function, as `def area(:circle)` and `def area(:square)` are. */
  readonly hasClauses?: boolean;
}

const HASHES = /^[ \t]*#.*|"""[\s\S]*?"""/gm;
const SLASHES = /^[ \t]*(?:\/\/.*|\/\*[\s\S]*?\*\/)|"""[\s\S]*?"""/gm;
/** The words before a keyword, as in `private[cart] final case class`. */
const after = (pattern: RegExp): RegExp => new RegExp(String.raw`^(?:@?[a-z]+(?:\[\w+\])? ){0,6}${pattern.source}`);

const LANGUAGES: readonly UnparsedLanguage[] = [
  {
    extensions: ".scala .sc",
    prose: SLASHES,
    declarations: [
      ["class", after(/(?:class|object|enum) (\w+)/)],
      ["trait", after(/trait (\w+)/)],
      ["type", after(/type (\w+)/)],
      ["function", after(/def (\w+|[^\w\s([:]+)/)],
      ["variable", after(/(?:(?:implicit|lazy) val|given) (\w+) ?[:[=]/)],
    ],
  },
  {
    extensions: ".ex .exs",
    hasClauses: true,
    prose: /^[ \t]*(?:#.*|@\w*doc (?:~[sS])?"""[\s\S]*?""")|"""[\s\S]*?"""/gm,
    declarations: [
      ["namespace", /^defmodule ([\w.]+)/],
      ["interface", /^defprotocol ([\w.]+)/],
      ["macro", /^def(?:macro|guard)p? (\w+[?!]?)/],
      ["function", /^(?:defp?|defdelegate|@callback) (\w+[?!]?)/],
    ],
  },
  {
    extensions: ".erl .hrl",
    hasClauses: true,
    prose: /^[ \t]*%.*/gm,
    isFlat: true,
    declarations: [
      ["struct", /^-record\((\w+)/],
      ["function", /^([a-z]\w*)\(/],
    ],
  },
  {
    extensions: ".hs .elm .purs",
    hasClauses: true,
    prose: /^[ \t]*--.*|\{-[\s\S]*?-\}/gm,
    isFlat: true,
    declarations: [
      ["namespace", /^module ([\w.]+)/],
      ["struct", /^(?:data|newtype) (?:family )?([A-Z][\w']*)/],
      ["type", /^type (?:family |alias )?([A-Z][\w']*)/],
      ["trait", /^class (?:.*=> )?([A-Z][\w']*)/],
      ["function", /^(?!(?:import|instance|deriving|infix[lr]?|where|type|data|class|module)\b)([a-z_][\w']*)/],
    ],
  },
  {
    extensions: ".lua .luau",
    prose: /--\[=*\[[\s\S]*?\]=*\]|^[ \t]*--.*/gm,
    declarations: [
      ["function", /^(?:local )?function ([\w.:]+)/],
      ["function", /^(?:local )?([\w.]+) *= *function\b/],
    ],
  },
  {
    extensions: ".zig",
    prose: /^[ \t]*(?:\/\/|\\\\).*/gm,
    declarations: [
      ["function", after(/fn (\w+)/)],
      ["struct", after(/const (\w+) = (?:packed |extern )?(?:struct|union|opaque)\b/)],
      ["enum", after(/const (\w+) = (?:enum\b|error ?\{)/)],
    ],
  },
  {
    extensions: ".sh .bash .zsh .ksh .bats .fish",
    prose: /^[ \t]*#.*/gm,
    declarations: [
      ["function", /^function ([\w:-]+)/],
      ["function", /^([\w:-]+) ?\(\)/],
    ],
  },
  {
    extensions: ".ps1 .psm1",
    prose: /<#[\s\S]*?#>|^[ \t]*#.*/gm,
    declarations: [
      ["function", /^function ([\w-]+)/i],
      ["class", /^class (\w+)/i],
    ],
  },
  {
    extensions: ".dart .groovy",
    prose: SLASHES,
    declarations: [
      ["class", after(/(?:class|mixin|enum|extension|interface|trait) ([A-Z_]\w*)/)],
      ["function", /^(?!(?:return|await|throw|else|new|const|yield|case)\b)\w[\w<>?,. ]*[\w>?] ([a-z_]\w*)\(/],
    ],
  },
  {
    extensions: ".pl .pm",
    prose: /^=\w[\s\S]*?^=cut|^[ \t]*#.*/gm,
    declarations: [
      ["namespace", /^package ([\w:]+)/],
      ["function", /^sub (\w+)/],
    ],
  },
  {
    extensions: ".r",
    prose: HASHES,
    declarations: [["function", /^([\w.]+) *(?:<-|=) *function\b/]],
  },
  {
    extensions: ".jl",
    prose: HASHES,
    declarations: [
      ["struct", after(/struct (\w+)/)],
      ["function", /^(?:function|macro) ([\w.]+!?)/],
    ],
  },
  {
    extensions: ".clj .cljs .cljc",
    prose: /^[ \t]*;.*/gm,
    isFlat: true,
    declarations: [["function", /^\(def[\w-]* (?:\^\S+ )*([^\s()[\]]+)/]],
  },
  {
    extensions: ".sol",
    prose: SLASHES,
    declarations: [
      ["class", after(/(?:contract|library|interface|struct|enum) (\w+)/)],
      ["function", /^(?:function|modifier) (\w+)/],
    ],
  },
];

const BY_EXTENSION: ReadonlyMap<string, UnparsedLanguage> = new Map(
  LANGUAGES.flatMap((language) => language.extensions.split(" ").map((extension) => [extension, language] as const)),
);

export const unparsedLanguageOf = (path: string): UnparsedLanguage | undefined =>
  BY_EXTENSION.get(extname(path).toLowerCase());
