// Pairs declarations with their definitions, as the linker would. The compiler sees one file, and cannot.
import { getOrCreate } from "../../model/collections.js";
import { folderOf, foldersUpFrom, isWithin } from "../../model/paths.js";
import type { Import, ParsedFile } from "../../syntax/parsed-file.js";
import { distinctBy } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { linkKey } from "./keys.js";
import { type Linkable, linkablesIn } from "./linkage.js";

export class Linker {
  private readonly byName = new Map<string, readonly Linkable[]>();
  private readonly included = new Map<string, readonly string[]>();
  private readonly answers = new Map<string, boolean>();
  private readonly definitions = new Map<Linkable, readonly Linkable[]>();

  constructor(
    private readonly resolver: Resolver,
    private readonly filesOf: (entry: Import) => readonly string[],
  ) {}

  named(name: string): readonly Linkable[] {
    return getOrCreate(this.byName, name, () =>
      this.resolver.reader
        .filesProviding(linkKey(name), false)
        .flatMap((file) => linkablesIn(file).filter(({ declaration }) => declaration.name === name)),
    );
  }

  /** One for each symbol. There are several where each platform has its own, or a test has a fake. */
  definitionsOf(prototype: Linkable): readonly Linkable[] {
    return getOrCreate(this.definitions, prototype, () => {
      const { declaration, parameters, fullName } = prototype;
      const fitting = this.named(declaration.name).filter((each) => each.isDefinition && mayDefine(each, prototype));
      const isFree = ({ declaration: { extension }, fullName: own }: Linkable): boolean =>
        !extension && own === fullName;
      const including =
        fitting.length === 1 && fitting.every(isFree)
          ? fitting
          : fitting.filter((each) => this.includes(each.declaration.path, declaration.path));
      const seen = including.length > 0 ? including : this.inProgramOf(declaration.path, fitting.filter(isFree));
      const alike = seen.filter((each) => String(each.parameters) === String(parameters));
      const overloads = this.named(declaration.name)
        .filter((each) => each.fullName === fullName && !each.isDefinition)
        .map((each) => String(each.parameters))
        .filter((each) => each !== String(parameters));
      // A body may spell a type otherwise than its prototype, but is not this one's if it fits an overload. C has none.
      const unclaimed = seen.filter((each) => isInC(each) || !overloads.includes(String(each.parameters)));
      return distinctBy(overloads.length > 0 && alike.length > 0 ? alike : unclaimed, "declaration");
    });
  }

  /** Where `client/` and `server/` each have a `main`, a prototype in one means the body in the same one. */
  private inProgramOf(path: string, definitions: readonly Linkable[]): readonly Linkable[] {
    if (definitions.length < 2) return definitions;
    const programs = new Set(this.named("main").map(({ declaration }) => folderOf(declaration.path)));
    const programOf = (file: string): string | undefined =>
      foldersUpFrom(folderOf(file)).find((folder) => programs.has(folder));
    const isElsewhere = (program: string | undefined): boolean =>
      program !== undefined && programOf(path) !== undefined && !isWithin(program, path);
    const own = definitions.filter(({ declaration }) => !isElsewhere(programOf(declaration.path)));
    return own.length > 0 ? own : definitions;
  }

  /** Each definition in a file, with a declaration of it in another symbol. */
  pairsIn(file: ParsedFile): { definition: Linkable; prototype: Linkable }[] {
    return linkablesIn(file).flatMap((definition) => {
      const { id, name } = definition.declaration;
      const prototypes = definition.isDefinition
        ? this.named(name).filter((each) => !each.isDefinition && each.declaration.id !== id)
        : [];
      return prototypes
        .filter((each) => mayDefine(definition, each))
        .filter((each) => this.definitionsOf(each).some(({ declaration }) => declaration.id === id))
        .map((prototype) => ({ definition, prototype }));
    });
  }

  /** Whether a file is another, or may include it, at any depth and in any branch. */
  includes(from: string, path: string): boolean {
    return getOrCreate(this.answers, `${from}\0${path}`, () => {
      const seen = new Set([from]);
      for (const each of seen) {
        if (seen.has(path)) break;
        const direct = getOrCreate(this.included, each, () =>
          (this.resolver.reader.file(each)?.imports ?? [])
            .filter(({ flags }) => flags.has("file"))
            .flatMap(this.filesOf),
        );
        for (const next of direct) seen.add(next);
      }
      return seen.has(path);
    });
  }
}

const isInC = ({ declaration }: Linkable): boolean => declaration.path.endsWith(".c");

/** After `using namespace mill;`, `Stone::turn` defines `mill::Stone::turn`. A plain `turn` never defines `mill::turn`. */
function mayDefine(definition: Linkable, prototype: Linkable): boolean {
  const [own, declared] = [definition.parameters, prototype.parameters];
  const isOldStyle = declared?.length === 0 && isInC(definition);
  if (own?.length !== declared?.length && !(own && isOldStyle)) return false;
  if (definition.fullName === prototype.fullName) return true;
  const [written, full] = [definition.fullName.split("."), prototype.fullName.split(".")];
  const isQualified = definition.declaration.extension !== undefined && written.at(-2) === full.at(-2);
  return isQualified && written.every((each) => full.includes(each));
}
