// Follows a change from name to name. Code depends on a declaration only by a chain of names: it holds one, whose
// declaration holds the next. So a part that holds a changed name has changed too, and a sealed body ends the chain.
import { conventionsOf } from "../../languages/registry.js";
import { getOrCreate } from "../../model/collections.js";
import { listsMembersKey, passesOnKey, readsInsideKey, takesWholeKey } from "../../model/facts.js";
import { folderOf, isWithin, nameOf, withoutExtension } from "../../model/paths.js";
import { type Declares, isMember, type Part, type PartChange } from "../../model/surface-parts.js";
import { identifiersIn } from "../../model/words.js";
import type { Backlog } from "../../store/backlog.js";
import { readProjectFile } from "../../workspace/text.js";
import { Shapes } from "./shapes.js";
import { SurfaceText, spellingsOf } from "./surface-text.js";
import type { Ripple, Spread } from "./wide.js";

/** Searching a file for a name takes some hundred times less than resolving it. */
const SEARCHES = { free: 300, perFileSaved: 20, most: 40_000 };
/** A member's name that more files may hold is a common one, and its type's name may well be rarer. */
const FEW_HOLDERS = 20;
/** The name that drops a value, where it is declared any number of times. */
const BLANK = "_";

export interface Bounds {
  readonly origins: ReadonlySet<string>;
  /** The wide ripple of the changed files. */
  wide(): Ripple;
  readonly spread: Spread;
}

/** The files that can observe some changes of parts. */
export class Observers {
  /** Those that must be resolved again. */
  readonly files = new Set<string>();
  /** Those in which the change has reached what no name stands for, so that all their importers can observe it. */
  readonly exposed = new Set<string>();
  private readonly texts = new Map<string, SurfaceText>();
  private readonly holders = new Map<string, readonly string[]>();
  private readonly changed = new Set<Part>();
  private readonly begun = new Set<string>();
  /** Members wait for the other names, since a member of a type that has changed adds nothing. */
  private readonly tasks = { names: [] as (() => void)[], members: [] as (() => void)[] };
  /** The files that can depend on one that has changed, besides those of the wide ripple. */
  private readonly beyondWide = new Set<string>();
  private readonly shapes: Shapes;
  private searches = 0;

  constructor(
    private readonly backlog: Backlog,
    private readonly root: string,
    private readonly bounds: Bounds,
  ) {
    this.shapes = new Shapes(backlog, {
      textOf: (path) => this.textOf(path),
      holdersOf: (text) => this.holdersOf(text),
    });
  }

  noteChanges(path: string, changes: readonly PartChange[]): void {
    const file = this.textOf(path);
    if (file.hasDrifted) this.expose(path);
    for (const change of changes) {
      const { owner, names, reach, cameOrWent } = change;
      const own = file.parts.filter((part) => part.owner === owner && part.names.some((name) => names.includes(name)));
      if (reach === "shape" && cameOrWent) for (const part of own) this.changed.add(part);
      if (owner === undefined)
        this.changeNames(file, { ...change, names: [...names, ...this.submodulesOf(path, change)] });
      else if (reach === "shape" && !cameOrWent) this.changeOwner(file, owner);
      // A type that came, went or changed stands for all of its members.
      else if (!changes.some((each) => !isMember(each) && each.names.includes(owner)) || reach === "method set")
        this.tasks.members.push(() => this.changeMember(file, change));
    }
  }

  /** Says whether it came to an end in less time than it can save. */
  follow(): boolean {
    const { names, members } = this.tasks;
    for (let task = names.shift() ?? members.shift(); task; task = names.shift() ?? members.shift()) {
      task();
      if ([...this.bounds.origins].every((path) => this.exposed.has(path))) return false;
      if (this.searches < SEARCHES.free) continue;
      if (this.searches > Math.min(SEARCHES.most, SEARCHES.perFileSaved * this.bounds.wide().distances.size))
        return false;
    }
    return true;
  }

  /** In a package's own file, `from .cart import total` binds `cart` too. */
  private submodulesOf(path: string, { specifier, reach }: Declares): string[] {
    const isPackage = conventionsOf(this.backlog).modules.loadedWith?.(path) !== undefined;
    if (specifier === undefined || reach !== "module" || !isPackage) return [];
    const words = identifiersIn(specifier);
    const own = words.indexOf(nameOf(folderOf(path)));
    return own >= 0 || specifier.startsWith(".") ? words.slice(own + 1) : [];
  }

  private changePart(file: SurfaceText, part: Part): void {
    if (this.changed.has(part)) return;
    this.changed.add(part);
    const { owner, reach } = part;
    if (owner === undefined) this.changeNames(file, part);
    // What type a member has bears on what its type is assignable to.
    else if (reach === "shape") this.changeOwner(file, owner);
    else this.tasks.members.push(() => this.changeMember(file, part));
    const position = file.parts.indexOf(part);
    for (const inner of file.parts)
      if (inner.parent === position && isMember(inner) === isMember(part)) this.changePart(file, inner);
  }

  private changeOwner(file: SurfaceText, owner: string): void {
    this.changeNames(file, { names: [owner], reach: "file" });
  }

  private changeNames(file: SurfaceText, { names, reach }: Declares): void {
    const { path } = file;
    for (const name of names) {
      if (name === BLANK && reach === "name") continue;
      this.once(`in ${path} ${name}`, () => this.observe(file, file.offsetsOf(name)));
      if (reach === "file") continue;
      this.once(`takers ${path}`, () => this.exposeTakers(path));
      if (reach === "module") this.once(`from ${path} ${name}`, () => this.findImporters(path, name));
      else this.once(`of ${path} ${name}`, () => this.findNamers(path, name));
    }
  }

  private changeMember(file: SurfaceText, { names, owner = "", reach }: Declares): void {
    const types = file.parts.filter((part) => !isMember(part) && part.names.includes(owner));
    if (reach !== "method set" && types.some((part) => this.changed.has(part))) return;
    for (const name of names) {
      const { literals, pattern } = spellingsOf(name);
      const holders = new Set(literals.flatMap((literal) => this.holdersOf(literal)));
      if (reach === "member" && holders.size > FEW_HOLDERS && this.holdersOf(owner).length < holders.size) {
        this.changeOwner(file, owner);
        return;
      }
      // A file that never imports this one can declare an interface that the type now fits.
      this.once(`member ${name}`, () => {
        for (const path of holders) this.observe(this.textOf(path), this.textOf(path).matchesOf(pattern));
      });
    }
    if (reach === "shape") this.once(`shape ${file.path} ${owner}`, () => this.changeShape(file, owner));
    else if (
      reach === "method set" ||
      names.some(
        (name) =>
          this.backlog.surfaces.declarersOf(name).some((path) => path !== file.path) ||
          file.parts.filter((part) => part.names.includes(name)).some((part) => part.owner !== owner),
      )
    )
      this.once(`heirs ${file.path} ${owner}`, () => this.findHeirs(file.path, owner, reach === "method set"));
  }

  /** The file of a type that inherits a member links it to its namesakes in other bases and in interfaces. */
  private findHeirs(path: string, owner: string, hasMethodSets: boolean): void {
    const { surfaces } = this.backlog;
    const lineage = surfaces.lineageOf(owner, hasMethodSets ? folderOf(path) : path);
    for (const heir of lineage) if (hasMethodSets || heir.bases > 1) this.files.add(heir.path);
    if (hasMethodSets) for (const each of surfaces.filesWithMembersOf(lineage)) this.files.add(each);
  }

  /** A member came or went. Besides those who name it, code that compares or lists the type's members can tell. */
  private changeShape(file: SurfaceText, owner: string): void {
    const { keys, surfaces } = this.backlog;
    const twins = this.shapes.possibleTwinsOf(file, owner, (part) => !this.changed.has(part));
    if (!twins) {
      this.changeOwner(file, owner);
      return;
    }
    const lineage = surfaces.lineageOf(owner, file.path);
    for (const [each, offsets] of [...twins, ...this.shapes.keyListsOf(lineage)]) this.observe(each, offsets);
    for (const path of [...keys.dependingOn([listsMembersKey(file.path)]), ...surfaces.filesReachingInto(lineage)])
      this.expose(path);
  }

  private findNamers(path: string, name: string): void {
    const others = this.holdersOf(name).filter((each) => each !== path);
    if (others.length === 0) return;
    const wide = this.bounds.wide();
    if (!this.bounds.origins.has(path) && !wide.distances.has(path) && !this.beyondWide.has(path))
      for (const each of this.bounds.spread([path]).distances.keys()) this.beyondWide.add(each);
    const canDepend = (each: string): boolean =>
      wide.distances.has(each) ||
      wide.wholeProjects.size > 0 ||
      this.beyondWide.has(each) ||
      this.bounds.origins.has(each);
    // The names in a macro are looked up where it is used.
    for (const each of others)
      if ((canDepend(each) || this.backlog.surfaces.hasMacros(each)) && this.begin(`in ${each} ${name}`))
        this.observe(this.textOf(each), this.textOf(each).offsetsOf(name));
  }

  /** Any number of files import `os`, and only one that takes it from this module gets this module's. */
  private findImporters(path: string, name: string): void {
    const holders = this.holdersOf(name).filter((each) => each !== path);
    if (holders.length === 0) return;
    const modules = this.withPassers(path);
    const dependents = new Set(this.backlog.dependentsOf([...modules]));
    for (const each of holders) {
      if (!dependents.has(each) && !modules.has(each)) continue;
      const file = this.textOf(each);
      const offsets = file.offsetsOf(name);
      const isTaken = (offset: number): boolean => {
        const specifier = file.importAt(offset);
        return specifier !== undefined && this.mayLeadTo(modules, each, specifier);
      };
      const isDotted = (offset: number): boolean =>
        file.importAt(offset) === undefined && (file.receiverAt(offset) ?? "self") !== "self";
      const isBound = modules.has(each) || file.parts.length === 0 || offsets.some(isTaken);
      this.observe(file, isBound ? offsets : offsets.filter(isDotted));
    }
  }

  /** Only one of a file's specifiers is stored for each target, and a stub has a source beside it. */
  private mayLeadTo(modules: ReadonlySet<string>, importer: string, specifier: string): boolean {
    const imports = this.backlog.surfaces.importsOf(importer);
    const own = imports.filter((each) => each.specifier === specifier);
    return [...modules].some(
      (module) =>
        imports.some(({ target }) => withoutExtension(target ?? "") === withoutExtension(module)) &&
        (own.length === 0 || own.some(({ target }) => target !== null && isWithin(folderOf(module), target))),
    );
  }

  /** Those that use the module as a whole, as `Object.values(ops)` does. */
  private exposeTakers(path: string): void {
    for (const taker of this.backlog.keys.dependingOn([...this.withPassers(path)].map(takesWholeKey)))
      this.expose(taker);
  }

  /** A module, and those that pass all of its names on. */
  private withPassers(path: string): Set<string> {
    const modules = new Set([path]);
    for (const each of modules)
      for (const passer of this.backlog.keys.dependingOn([passesOnKey(each)])) modules.add(passer);
    return modules;
  }

  /** A changed name stands at these offsets. */
  private observe(file: SurfaceText, offsets: readonly number[]): void {
    const { path } = file;
    this.searches++;
    if (file.hasDrifted) this.expose(path);
    if (offsets.length === 0 || this.exposed.has(path)) return;
    this.add(path);
    for (const offset of offsets) {
      if (file.isHidden(offset)) continue;
      const part = file.partAt(offset);
      // A method that stands outside its type's body holds that type's name, and is reached only through the type.
      if (
        part?.reach === "method set" &&
        file.text.startsWith(part.owner ?? "", offset) &&
        !file.text.startsWith(part.names[0] ?? "", offset)
      )
        continue;
      if (part) this.changePart(file, part);
      else this.expose(path);
    }
  }

  private expose(path: string): void {
    this.add(path);
    this.exposed.add(path);
  }

  private add(path: string): void {
    if (!this.begin(`file ${path}`)) return;
    this.files.add(path);
    for (const reader of this.backlog.keys.dependingOn([readsInsideKey(path)])) this.files.add(reader);
  }

  private once(key: string, task: () => void): void {
    if (this.begin(key)) this.tasks.names.push(task);
  }

  private begin(key: string): boolean {
    return this.begun.size < this.begun.add(key).size;
  }

  private holdersOf(text: string): readonly string[] {
    return getOrCreate(this.holders, text, () => this.backlog.surfaces.possibleHoldersOf(text));
  }

  private textOf(path: string): SurfaceText {
    const read = (): SurfaceText =>
      new SurfaceText(path, readProjectFile(this.root, path), this.backlog.surfaces.at(path));
    return getOrCreate(this.texts, path, read);
  }
}
