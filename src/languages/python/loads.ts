import type { EdgeFact } from "../../model/facts.js";
import { childOf } from "../../model/paths.js";
import { type Expression, isNamed, type ParsedFile } from "../../syntax/parsed-file.js";
import { type Meaning, moduleAt } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { importFactsOf, type Load } from "./import-facts.js";
import type { Modules } from "./modules.js";
import { ANY } from "./written-paths.js";

export interface Loaded extends Pick<Load, "from" | "line"> {
  readonly module: string;
  readonly isExact: boolean;
  /** Whether code may take any of its names. */
  readonly isBlind: boolean;
  /** Whether that goes for this symbol, which the module declares or imports. */
  takes(id: string): boolean;
}

/** The modules that files load by `importlib`, `pkgutil` or `runpy`, or leave to a framework to load. */
export class Loads {
  constructor(
    private readonly resolver: Resolver,
    private readonly modules: Modules,
  ) {}

  in(file: ParsedFile): Loaded[] {
    return importFactsOf(file).loads.flatMap((load) => {
      const { from, line, wanted, isMereText, isFollowed } = load;
      const isExact = !isMereText && !wanted.includes(ANY);
      const isBlind = !isExact || !isFollowed;
      return this.modulesOf(load, file.path).map((module) => {
        // A framework that is given `"shop.urls"` takes what that declares or, as a package, gathers. Of settings it takes the constants.
        const takes = (id: string): boolean =>
          !isMereText ||
          /#[A-Z\d_]+$/.test(id) ||
          (!/settings/.test(module) &&
            this.modules.filesOf(module).some(({ path }) => id.startsWith(`${path}#`) || /__init__\.py$/.test(path)));
        return { module, from, line, isExact, isBlind, takes };
      });
    });
  }

  edgesOf(file: ParsedFile): EdgeFact[] {
    return this.in(file).flatMap(({ module, line, isExact }): EdgeFact | [] => {
      const to = this.modules.filesOf(module)[0]?.path;
      if (to === undefined || to === file.path) return [];
      return { kind: "imports", from: file.path, to, line, resolution: isExact ? "exact" : "inferred" };
    });
  }

  /** What `import_module("shop.cart")` returns, or `module_from_spec(spec)` for the spec of a known file. */
  moduleFrom(call: Expression): Meaning | undefined {
    if (call.is !== "call" || !isNamed(call.inner)) return undefined;
    const { name, scope, offset } = call.inner;
    if (name === "module_from_spec") {
      const spec = call.arguments?.[0]?.value;
      const meaning = spec && this.resolver.meaningOf(spec);
      const { value } =
        meaning?.is === "local" ? meaning.holds : meaning?.is === "declared" ? meaning.declarations[0] : {};
      const maker = value?.is === "call" && isNamed(value.inner) ? value.inner : undefined;
      return maker?.name === "spec_from_file_location" ? this.loadedAt(maker.scope.path, maker.offset) : undefined;
    }
    return /^(import_module|importorskip|load_source)$/.test(name) ? this.loadedAt(scope.path, offset) : undefined;
  }

  private loadedAt(path: string, offset: number): Meaning | undefined {
    const file = this.resolver.reader.file(path);
    const load = file && importFactsOf(file).loads.find((each) => each.offset === offset);
    const [module] = load && !load.wanted.includes(ANY) ? this.modulesOf(load, path) : [];
    return module === undefined ? undefined : moduleAt(module);
  }

  private modulesOf({ wanted, by, within }: Load, from: string): string[] {
    if (within) {
      const owner = this.resolver.valueOf(within);
      return owner.is === "module" ? this.modules.matching(childOf(owner.key, wanted)) : [];
    }
    if (by === "path") return this.modules.matching(wanted);
    const [, known = "", rest = ""] = wanted.includes(ANY)
      ? (wanted.match(/^([^*]+)\.([^.*]*\*.*)$/) ?? [])
      : ["", wanted];
    const module = known === "" ? undefined : this.modules.named(known, from);
    return module === undefined
      ? []
      : this.modules.matching(rest ? childOf(module, rest.replaceAll(".", "/")) : module);
  }
}
