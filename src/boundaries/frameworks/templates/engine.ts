// The language in which a framework's templates are described.
import type { Framework, Rule } from "../framework.js";
import type { Selector } from "../selector.js";

/** What code can give a name in templates. `value|name` is a filter, `value is name` a test, `name()` a global. */
export type NameSpace = "filter" | "tag" | "test" | "global";

/**
 * Write out in full the last name in `call`: no callee with another name is looked into. `assigns` also matches a
 * variable at the top of a file, and then `0` is its value, or each table in its list.
 */
export interface TemplateRule extends Rule {
  /** The name of a template that the call renders. With `defines`, the function renders it. */
  readonly renders?: Selector;
  /** The name of a route whose address the call gives. */
  readonly links?: Selector;
  readonly defines?: {
    readonly space: NameSpace;
    /** Without one, the function's own name is taken. */
    readonly name?: Selector;
    /** Without one, it is what the call's result is called with: `register.filter("x")(function)`. */
    readonly function?: Selector;
    /** Instead of both: tables of functions by name, or functions that return one. */
    readonly table?: Selector;
  };
  /** The folders in which templates are looked up, in order. They are found from the file's own folder upwards. */
  readonly searches?: Selector;
  /** Any other folder may come before them. */
  readonly searchesLast?: true;
  /** The modules whose own folders of templates are searched next, in order. */
  readonly installs?: Selector;
  /** The modules whose names every template has, and a table of those that it can load, by their names. */
  readonly preloads?: Selector;
  readonly namesLibraries?: Selector;
}

export interface TemplateEngine extends Framework {
  readonly rules: readonly TemplateRule[];
  readonly syntax: TemplateSyntax;
  /** The names of the folders in which it finds templates unasked. */
  readonly folders: readonly string[];
  /** What a file of tests must hold besides the cue. */
  readonly cueInTests?: RegExp;
  readonly attributes?: TemplateAttributes;
  /** The name by which a template loads the module at a path, if there is one. */
  libraryNameOf?(path: string): string | undefined;
}

/** Members of classes, and named arguments, that name a template for someone else to render. */
export interface TemplateAttributes {
  /** Any of these may. */
  readonly names: RegExp;
  /** These do, in a class below one of `bases` or in a call of one of `callees`. */
  readonly certain: { readonly names: RegExp; readonly bases: RegExp; readonly callees: RegExp };
  /** The template of a class that names none, by its bases and the class that it holds in a member. */
  readonly implied?: {
    readonly member: string;
    nameOf(bases: readonly string[], held: { readonly name: string; readonly path: string }): string | undefined;
  };
}

export interface TemplateSyntax {
  readonly language: string;
  /** Whether a template has only the names of the modules that it loads. */
  readonly loadsLibraries: boolean;
  outlineOf(text: string): TemplateOutline;
}

/** What a template declares and uses, in the order of its text. It is stored as JSON. */
export interface TemplateOutline {
  readonly macros: readonly Macro[];
  readonly uses: readonly TemplateUse[];
}

export interface Macro {
  readonly name: string;
  readonly signature: string;
  /** The offset of its name. */
  readonly at: number;
  readonly line: number;
  readonly endLine: number;
}

export type TemplateUse = {
  readonly name: string;
  /** Where the name is written. */
  readonly at: number;
  readonly length: number;
  readonly line: number;
  /** The name is only a part of an expression, as in `include themed("page.html")`. */
  readonly isGuess?: boolean;
} & (
  | { readonly is: NameSpace | "route" | "include" | "extends" | "import" }
  /** With `only`, it takes just those of the library's names. */
  | { readonly is: "load"; readonly only?: readonly string[] }
  /** Without `from`, a macro of the same template. An empty name stands for any. */
  | { readonly is: "macro"; readonly from?: string; readonly as: "call" | "value" | "import" }
);
