// Follows a change from name to name. Code depends on a declaration only by a chain of names: it holds one, whose
// declaration holds the next. So a part that holds a changed name has changed too, and a sealed body ends the chain.
import { conventionsOf } from "../../languages/registry.js";
import { getOrCreate } from "../../model/collections.js";
import { listsMembersKey, passesOnKey, readsInsideKey, takesWholeKey } from "../../model/facts.js";
import { folderOf, isWithin, nameOf, topicOf, withoutExtension } from "../../model/paths.js";
import { type Declares, isMember, type Part, type PartChange, type Reach } from "../../model/surface-parts.js";
import { identifiersIn } from "../../model/words.js";
import type { Backlog } from "../../store/work/backlog.js";
import type { ImportTarget } from "../../store/work/surface-table.js";
import { readProjectFile } from "../../workspace/text.js";
import { Shapes } from "./shapes.js";
import { SurfaceText, spellingsOf } from "./surface-text.js";
import type { Ripple } from "./wide.js";

/** Searching a file for a name takes some hundred times less than resolving it. */
const SEARCHES = { free: 300, perFileSaved: 5, most: 5000 };
/** A member's name that more files may hold is a common one, and its type's name may well be rarer. */
const FEW_HOLDERS = 20;
/** The name that drops a value, where it is declared any number of times. */
const BLANK = "_";
const OWN_OBJECT = "self";

export interface Bounds {
  readonly origins: ReadonlySet<string>;
  /** The wide ripple of the changed files. */
  wide(): Ripple;
}

/** The modules that give out a file's names, and the files that depend on those directly. */
interface Audience {
  readonly modules: ReadonlySet<string>;
  readonly dependents: ReadonlySet<string>;
  readonly isGlobal: boolean;
}

/** The files that can observe some changes of parts. */
export class Observers {
  /** Those that must be resolved again. */
  readonly files = new Set<string>();
  /** Those in which the change has reached what no name stands for, so that all their importers can observe it. */
  readonly exposed = new Set<string>();
  private readonly texts = new Map<string, SurfaceText>();
  private readonly holders = new Map<string, readonly string[]>();
  private readonly audiences = new Map<string, Audience>();
  private readonly changed = new Set<Part>();
  private readonly begun = new Set<string>();
  /** Members wait for the other names, since a member of a type that has changed adds nothing. */
  private readonly tasks = { names: [] as (() => void)[], members: [] as (() => void)[] };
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
      else if (reach === "owner" || (reach === "shape" && !cameOrWent)) this.changeOwner(file, owner);
      // A type that came, went or changed stands for all of its members.
      else if (!changes.some((each) => declaresType(each, owner)))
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
    else if (reach === "shape" || reach === "owner") this.changeOwner(file, owner);
    else this.tasks.members.push(() => this.changeMember(file, part));
    for (const inner of file.restingOn(part)) if (isMember(inner) === isMember(part)) this.changePart(file, inner);
  }

  private changeOwner(file: SurfaceText, owner: string): void {
    this.changeNames(file, { names: [owner], reach: "file" });
  }

  private changeNames(file: SurfaceText, { names, reach }: Declares): void {
    const { path } = file;
    for (const name of names) {
      if (name === BLANK && reach === "name") continue;
      if (reach !== "passed on") this.once(`in ${path} ${name}`, () => this.observe(file, file.offsetsOf(name)));
      if (reach === "file") continue;
      this.once(`takers ${path}`, () => this.findTakers(path, reach));
      if (reach === "name") this.once(`of ${path} ${name}`, () => this.findNamers(path, name));
      else this.once(`from ${path} ${name}`, () => this.findImporters(path, name, reach === "module"));
    }
  }

  private changeMember(file: SurfaceText, { names, owner = "", reach }: Declares): void {
    if (file.parts.some((part) => this.changed.has(part) && declaresType(part, owner))) return;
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
    else if (reach === "method set" || names.some((name) => this.hasNamesake(file, owner, name)))
      this.once(`heirs ${file.path} ${owner}`, () => this.findHeirs(file.path, owner, reach === "method set"));
  }

  private hasNamesake({ path, parts }: SurfaceText, owner: string, name: string): boolean {
    const declarers = this.backlog.surfaces.declarersOf(name);
    const isDeclared = parts.some((part) => part.owner === owner && part.names.includes(name));
    return declarers.length > (isDeclared && declarers.includes(path) ? 1 : 0);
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
    const lists = this.shapes
      .keyListsOf(lineage)
      .filter(([{ path }, offsets]) => offsets.length > 0 && this.mayDependOn(path, file.path));
    for (const [each, offsets] of [...twins, ...lists]) this.observe(each, offsets);
    for (const path of [...keys.dependingOn([listsMembersKey(file.path)]), ...surfaces.filesReachingInto(lineage)])
      this.expose(path);
  }

  private findNamers(path: string, name: string): void {
    const others = this.holdersOf(name).filter((each) => each !== path);
    // The names in a macro are looked up where it is used.
    for (const each of others)
      if ((this.mayDependOn(each, path) || this.backlog.surfaces.hasMacros(each)) && this.begin(`in ${each} ${name}`))
        this.observe(this.textOf(each), this.textOf(each).offsetsOf(name));
  }

  /** Whatever depends on a file of the wide ripple is in that too. */
  private mayDependOn(dependent: string, path: string): boolean {
    const { distances, wholeProjects } = this.bounds.wide();
    const isInWide = (each: string): boolean => distances.has(each) || this.bounds.origins.has(each);
    return isInWide(dependent) || !isInWide(path) || wholeProjects.size > 0;
  }

  /** Any number of files import `os`, and only one that takes it from this module gets this module's. */
  private findImporters(path: string, name: string, isLoose: boolean): void {
    const holders = this.holdersOf(name).filter((each) => each !== path);
    if (holders.length === 0) return;
    const { modules, dependents, isGlobal } = this.audienceOf(path);
    if (isGlobal) this.findNamers(path, name);
    for (const each of isGlobal ? [] : holders) {
      if (!dependents.has(each) && !modules.has(each)) continue;
      const file = this.textOf(each);
      const offsets = file.offsetsOf(name);
      const imports = offsets.length > 0 ? this.backlog.surfaces.importsOf(each) : [];
      const isTaken = (offset: number): boolean => mayLeadTo(modules, imports, file.importAt(offset));
      const isBound =
        (isLoose && modules.has(each)) ||
        file.parts.length === 0 ||
        offsets.some(isTaken) ||
        // A framework's automatic import, or a `require`.
        imports.some(({ specifier, target }) => modules.has(target ?? "") && !file.hasImportOf(specifier));
      const isPicked = (offset: number): boolean =>
        isLoose ? mayBeOneOf(modules, imports, file.receiverAt(offset)) : file.isOfImport(offset);
      this.observe(file, isBound ? offsets : offsets.filter(isPicked));
    }
  }

  /** Those that use the module as a whole, as `Object.values(ops)` does. */
  private findTakers(path: string, reach: Reach): void {
    const modules = [...this.withPassers(path)];
    for (const taker of this.backlog.keys.dependingOn(modules.map(takesWholeKey))) this.expose(taker);
    // What `getattr(cart, name)` finds has no type, so that goes no further than its own file.
    if (reach === "module" || reach === "name")
      for (const lister of this.backlog.keys.dependingOn(modules.map(listsMembersKey))) this.add(lister);
  }

  private audienceOf(path: string): Audience {
    return getOrCreate(this.audiences, path, () => {
      const modules = this.withPassers(path);
      const isGlobal = [...modules].some((each) => this.backlog.source(each)?.global === 1);
      return { modules, isGlobal, dependents: new Set(this.backlog.dependentsOf([...modules])) };
    });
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
      if (part?.reach === "method set" && file.isWordAt(offset, part.owner ?? "")) continue;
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

const declaresType = (part: Declares, name: string): boolean =>
  !isMember(part) && part.reach !== "passed on" && part.names.includes(name);

/** Only one of a file's specifiers may be stored for each target, and a stub has a source beside it. */
function mayLeadTo(
  modules: ReadonlySet<string>,
  imports: readonly ImportTarget[],
  specifier: string | undefined,
): boolean {
  if (specifier === undefined) return false;
  const own = imports.filter((each) => each.specifier === specifier);
  return [...modules].some(
    (module) =>
      imports.some(({ target }) => withoutExtension(target ?? "") === withoutExtension(module)) &&
      (own.length === 0 || own.some(({ target }) => target !== null && isWithin(folderOf(module), target))),
  );
}

/** Whether a receiver may be one of these modules. It is not if the file imports another by that name. */
function mayBeOneOf(
  modules: ReadonlySet<string>,
  imports: readonly ImportTarget[],
  receiver: string | undefined,
): boolean {
  if (receiver === undefined || receiver === OWN_OBJECT) return false;
  if ([...modules].some((module) => topicOf(module) === receiver)) return true;
  return !imports.some(({ specifier, target }) => (target === null ? specifier : topicOf(target)) === receiver);
}
