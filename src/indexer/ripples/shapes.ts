// Where types are compared by their members, code can tell that a type has a new one without naming that.
import { conventionsOf } from "../../languages/registry.js";
import type { Part } from "../../model/surface-parts.js";
import type { Backlog } from "../../store/work/backlog.js";
import type { Heir } from "../../store/work/surface-table.js";
import type { SurfaceText } from "./surface-text.js";

/** Of the members with the fewest holders, this many are looked at. */
const MARKS_TRIED = 4;
const ASSIGNED = /\s*=(?![=>])/y;
/** The `ValueOf` of `ValueOf<Events>`, as it stands before one of its arguments. */
const GENERIC_BEFORE = /([\w$]+)<(?:[^<>()]*,)?\s*(?:[\w$]+\.)*$/;
const GENERICS = /[\w$]+(?=<)/g;

export interface Texts {
  textOf(path: string): SurfaceText;
  holdersOf(text: string): readonly string[];
}

export type Places = (readonly [file: SurfaceText, offsets: readonly number[]])[];

export class Shapes {
  private readonly listsKeys = new Map<string, boolean>();

  constructor(
    private readonly backlog: Backlog,
    private readonly texts: Texts,
  ) {}

  /**
   * Another type was assignable to this one, and no longer is, only if it has every member that this one requires. So
   * it stands where the name of any one of those is declared. Gives nothing if no member has stayed to tell it by.
   */
  possibleTwinsOf(file: SurfaceText, owner: string, hasStayed: (part: Part) => boolean): Places | undefined {
    const marks = file.parts.filter((part) => part.owner === owner && part.marksType && hasStayed(part));
    if (marks.some(({ marksType }) => marksType === "alone")) return [];
    const holderCount = (name: string): number => this.texts.holdersOf(name).length;
    const visibleCount = (places: Places): number =>
      places.reduce((sum, [each, offsets]) => sum + 1 + 100 * offsets.filter((at) => !each.isHidden(at)).length, 0);
    return [...new Set(marks.flatMap(({ names }) => names))]
      .sort((a, b) => holderCount(a) - holderCount(b))
      .slice(0, MARKS_TRIED)
      .map((name) => this.otherDeclarationsOf(name, file, owner))
      .sort((a, b) => visibleCount(a) - visibleCount(b))[0];
  }

  /** Where the keys of these types are listed, as in `Events[keyof Events]` and `ValueOf<Events>`. */
  keyListsOf(types: readonly Heir[]): Places {
    const keyword = conventionsOf(this.backlog).modules.keysOfType;
    if (keyword === undefined) return [];
    const listed = new RegExp(`\\b${keyword}[\\s(]+(typeof\\s+)?([\\w$]+\\.)*$`);
    return [...new Set(types.map(({ name }) => name))].flatMap((name) =>
      this.texts.holdersOf(name).map((path) => {
        const file = this.texts.textOf(path);
        const isListed = (offset: number): boolean => {
          const before = file.before(offset);
          return listed.test(before) || this.isKeyLister(GENERIC_BEFORE.exec(before)?.[1], keyword);
        };
        return [file, file.offsetsOf(name).filter(isListed)] as const;
      }),
    );
  }

  private otherDeclarationsOf(name: string, home: SurfaceText, owner: string): Places {
    return this.texts.holdersOf(name).flatMap((path): Places => {
      const file = this.texts.textOf(path);
      const isOwn = (offset: number): boolean => {
        const part = file === home ? file.partAt(offset) : undefined;
        return part?.owner === owner && part.names[0] === name && file.text.indexOf(name, part.start) === offset;
      };
      const isRead = (offset: number): boolean => {
        ASSIGNED.lastIndex = offset + name.length;
        return file.text[offset - 1] === "." && !ASSIGNED.test(file.text);
      };
      const offsets = file.offsetsOf(name).filter((offset) => !isOwn(offset) && !isRead(offset));
      return offsets.length > 0 || file.hasDrifted ? [[file, offsets]] : [];
    });
  }

  /** Whether a generic type makes a union of its argument's members, by itself or through another. */
  private isKeyLister(name: string | undefined, keyword: string): boolean {
    if (name === undefined) return false;
    if (!this.listsKeys.has(name)) {
      this.listsKeys.set(name, false);
      const written = this.backlog.surfaces.declarersOf(name, "type").flatMap((path) => {
        const { text, parts } = this.texts.textOf(path);
        const own = parts.filter(({ names }) => names.includes(name));
        return own.length > 0 ? own.map(({ start, end }) => text.slice(start, end)) : text;
      });
      const lists = (text: string): boolean =>
        new RegExp(`(?<!\\bin\\s+)\\b${keyword}\\b`).test(text) ||
        (text.match(GENERICS) ?? []).some((inner) => this.isKeyLister(inner, keyword));
      this.listsKeys.set(name, written.some(lists));
    }
    return this.listsKeys.get(name) === true;
  }
}
