// The parts of a file's surface that only code which names them can observe, and how two versions of them differ.

/**
 * Who can observe a part.
 * - `file`: its own file, as with a variable that is not exported.
 * - `export`: also code that imports the name, or picks it from an imported module. Any other use takes that whole.
 * - `passed on`: the same, but not its own file, where `export { a as b }` binds no `b`.
 * - `module`: as `export`, but a wildcard import binds it too, and any receiver may be its module.
 * - `name`: any code that depends on its file and holds the name.
 * - `member`: any code that holds the name, also inside another word, as `get_size_display` holds `size`.
 * - `method set`: the same, and it bears on the interfaces that its type and that type's heirs satisfy.
 * - `shape`: the same, and it bears on which types are assignable to which.
 * - `owner`: any code that can observe its type, since generic code may make a union of that type's members.
 */
export type Reach = "file" | "export" | "passed on" | "module" | "name" | "member" | "method set" | "shape" | "owner";

/** What a part declares, wherever it stands. */
export interface Declares {
  readonly names: readonly string[];
  readonly reach: Reach;
  /** For a member, the name of its type. */
  readonly owner?: string | undefined;
  /** For an import, what it is from. */
  readonly specifier?: string | undefined;
}

export interface Part extends Declares {
  readonly start: number;
  readonly end: number;
  /** A hash of its own text, without the parts in it. */
  readonly digest: string;
  /** The position of the part that its meaning rests on, as a method's does on its class. */
  readonly parent?: number | undefined;
  /** Set for a member that an assignable type must have too, or cannot have since it is private. */
  readonly marksType?: "by name" | "alone" | undefined;
}

export interface SurfaceParts {
  /** In the order of their starts. */
  readonly parts: readonly Part[];
  /** The starts and ends, in turn, of the comments and sealed bodies. */
  readonly hidden: readonly number[];
  /** Where names can be taken from a `module`: the statements that import, also in sealed bodies. */
  readonly imports: readonly (readonly [start: number, end: number, specifier: string])[];
}

export interface PartChange extends Declares {
  /** Set if the name is in only one of the two versions. */
  readonly cameOrWent: boolean;
}

type Optional = [owner?: string | null, parent?: number | null, specifier?: string | null, Part["marksType"]?];
type PackedPart = [start: number, end: number, digest: string, reach: Reach, names: readonly string[], ...Optional];

/** A project has a part for most of its symbols, and they are read only after an edit. So they travel as one text. */
export function packParts({ parts, hidden, imports }: SurfaceParts): string {
  const packed = parts.map(({ start, end, digest, reach, names, owner, parent, specifier, marksType }) => {
    const row = [start, end, digest, reach, names, owner, parent, specifier, marksType];
    while (row.at(-1) === undefined) row.pop();
    return row;
  });
  return JSON.stringify([packed, hidden, imports]);
}

export function unpackParts(text: string | null | undefined): SurfaceParts {
  const [packed, hidden, imports]: [PackedPart[], number[], SurfaceParts["imports"]] = JSON.parse(text ?? "[[],[],[]]");
  const parts = packed.map(([start, end, digest, reach, names, owner, parent, specifier, marksType]) => ({
    start,
    end,
    digest,
    reach,
    names,
    owner: owner ?? undefined,
    parent: parent ?? undefined,
    specifier: specifier ?? undefined,
    marksType,
  }));
  return { parts, hidden, imports };
}

export const isMember = ({ owner }: Declares): boolean => owner !== undefined;

/** Gives nothing if parts have changed places, which can change what any of them means. */
export function changesBetween(before: readonly Part[], after: readonly Part[]): PartChange[] | undefined {
  const digestsOf = (parts: readonly Part[]): Set<string> => new Set(parts.map(({ digest }) => digest));
  const [old, present] = [digestsOf(before), digestsOf(after)];
  const stayed = (parts: readonly Part[]): string =>
    parts.flatMap(({ digest }) => (old.has(digest) && present.has(digest) ? digest : [])).join();
  if (stayed(before) !== stayed(after)) return undefined;
  const identityOf = ({ owner, names }: Part): string => `${owner} ${names}`;
  const changesIn = (parts: readonly Part[], others: readonly Part[], known: ReadonlySet<string>): PartChange[] => {
    const identities = new Set(others.map(identityOf));
    return parts
      .filter(({ digest }) => !known.has(digest))
      .map((part) => {
        const { names, reach, owner, specifier } = part;
        return { names, reach, owner, specifier, cameOrWent: !identities.has(identityOf(part)) };
      });
  };
  return [...changesIn(before, after, present), ...changesIn(after, before, old)];
}
