// Which components, directives and pipes a template can use: those that its component or its NgModule takes in.
import { CssSelector, SelectorMatcher } from "@angular/compiler";
import { groupBy } from "../../../../model/collections.js";
import { folderOf, foldersUpFrom, isWithin } from "../../../../model/paths.js";
import type { Find, Offered } from "../framework.js";
import type { AngularClass, ClassName } from "./classes.js";

export type Known = Offered<AngularClass>;

export interface Match {
  readonly type: Known;
  /** Set if no list that could be read has it, and it is only the nearest that fits. */
  readonly isGuess: boolean;
}

const idOf = ({ path, name }: Known): string => `${path}#${name}`;

function selectorsIn(selector: string): CssSelector[] {
  try {
    return CssSelector.parse(selector);
  } catch {
    // Angular refuses such a selector too, so it matches nothing.
    return [];
  }
}

/** The keys under which a class is found. A selector goes by its first attribute, or else by its element. */
export function keysOf({ name, role, selector, declarations, templatePath }: AngularClass): string[] {
  const selectors = role === "Pipe" ? [] : selectorsIn(selector ?? "");
  return [
    `class ${name}`,
    ...(role === "Pipe" ? [`pipe ${selector}`] : []),
    ...new Set(selectors.map(({ element, attrs }) => `selector ${attrs[0] ?? element}`)),
    ...declarations.map((each) => `declares ${each.name}`),
    ...(templatePath === undefined ? [] : [`template ${templatePath}`]),
  ];
}

export class TemplateScope {
  private readonly listed = new Set<string>();
  /** Whether it may hold more than is listed. */
  private isOpen = false;

  constructor(
    private readonly owner: Known,
    private readonly find: Find<AngularClass>,
  ) {
    const modules = find(`declares ${owner.name}`).filter((module) =>
      module.declarations.some((each) => each.name === owner.name && this.isOwner(this.classNamed(each, module))),
    );
    this.isOpen = modules.length === 0 && !owner.isStandalone;
    for (const holder of modules.length > 0 ? modules : [owner])
      this.takeIn([...holder.declarations, ...holder.imports], holder);
    this.listed.add(idOf(owner));
  }

  pipeNamed(name: string): Match | undefined {
    return this.choose(this.find(`pipe ${name}`))[0];
  }

  directivesOn(element: CssSelector): Match[] {
    const names = [element.element, ...element.attrs.filter((_, at) => at % 2 === 0)];
    const candidates = new Map(
      names.flatMap((name) => this.find(`selector ${name}`)).map((type) => [idOf(type), type]),
    );
    const fitting = [...candidates.values()].filter(({ selector = "" }) => {
      const matcher = new SelectorMatcher();
      matcher.addSelectables(selectorsIn(selector));
      return matcher.match(element, null);
    });
    return [...groupBy(fitting, ({ selector }) => selector).values()].flatMap((rivals) => this.choose(rivals));
  }

  /** The member behind an input or an output, which a base class may declare. */
  memberFor(type: Known, side: "inputs" | "outputs", binding: string): string | undefined {
    const passed = new Set<string>();
    for (let at: Known | undefined = type; at && !passed.has(idOf(at)); at = at.base && this.classNamed(at.base, at)) {
      const member = at[side].find(([name]) => name === binding)?.[1];
      if (member !== undefined) return member;
      passed.add(idOf(at));
    }
    return undefined;
  }

  private isOwner(type: Known | undefined): boolean {
    return type !== undefined && idOf(type) === idOf(this.owner);
  }

  private takeIn(names: readonly ClassName[], holder: Known): void {
    for (const type of names.map((name) => this.classNamed(name, holder))) {
      if (!type) this.isOpen = true;
      else if (this.listed.size < this.listed.add(idOf(type)).size) this.takeIn(type.exports, type);
    }
  }

  /** An import may lead to a file that only passes the class on. */
  private classNamed({ name, target }: ClassName, from: Known): Known | undefined {
    const all = this.find(`class ${name}`);
    const exported = all.filter(({ exportedAs }) => exportedAs !== undefined);
    return all.find(({ path }) => path === target) ?? nearest(exported, target ?? from.path);
  }

  private choose(all: readonly Known[]): Match[] {
    const reachable = all.filter(({ path, exportedAs }) => exportedAs !== undefined || path === this.owner.path);
    const listed = reachable.filter((type) => this.listed.has(idOf(type)));
    const guess = this.isOpen && listed.length === 0 ? nearest(reachable, this.owner.path) : undefined;
    return guess ? [{ type: guess, isGuess: true }] : listed.map((type) => ({ type, isGuess: false }));
  }
}

/** The one that shares the deepest folder with a file, unless several do. */
function nearest(all: readonly Known[], path: string): Known | undefined {
  const within = (folder: string): Known[] => all.filter((each) => isWithin(folder, each.path));
  const [found, rival] =
    foldersUpFrom(folderOf(path))
      .map(within)
      .find(({ length }) => length > 0) ?? [];
  return rival ? undefined : found;
}
