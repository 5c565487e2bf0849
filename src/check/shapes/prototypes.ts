// Where a function is declared in one place and defined in another: the half that an edit of the other has left behind.
import { conventionsAt } from "../../languages/registry.js";
import type { Definition } from "../../languages/signatures.js";
import { holdsWord } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { parameterList } from "./fit.js";

interface Half extends Definition {
  readonly path: string;
}

/** One type has many spellings, so types tell two halves apart only if they are the same ones in another order. */
function isAlike(a: Definition, b: Definition): boolean {
  if (a.name !== b.name || a.owner !== b.owner || a.parameters?.length !== b.parameters?.length) return false;
  const [own = [], other = []] = [a, b].map(({ parameters }) => parameters?.map(({ type = "" }) => type));
  return own.join() === other.join() || own.toSorted().join() !== other.toSorted().join();
}

export function problemsOfPrototypes(scene: Scene): Problem[] {
  return scene.edit.files.flatMap(({ path, previousPath, before }) => {
    if (previousPath === undefined || !conventionsAt(previousPath).modules.definesApart) return [];
    const present = (path !== undefined && scene.syntaxOf(path)?.definitions) || [];
    return (scene.syntaxes.of(previousPath, before)?.definitions ?? [])
      .filter(({ parameters, isPrototype }) => parameters && isPrototype !== undefined)
      .filter((was) => !present.some((is) => isAlike(is, was) && is.isPrototype === was.isPrototype))
      .flatMap((was) => otherHalvesOf(scene, { ...was, path: previousPath }));
  });
}

function otherHalvesOf(scene: Scene, gone: Half): Problem[] {
  const halves = halvesNamed(scene, gone);
  const sameSort = halves?.filter(({ isPrototype }) => isPrototype === gone.isPrototype) ?? [];
  if (!halves || sameSort.some((each) => !each.parameters || isAlike(each, gone))) return [];
  const hasOtherHalf = (one: Half): boolean =>
    halves.some((each) => each.isPrototype !== one.isPrototype && isAlike(each, one));
  const changed = sameSort.find((each) => !scene.isKept(each) && !hasOtherHalf(each));
  const left = halves.filter(
    (each) => each.isPrototype !== gone.isPrototype && isAlike(each, gone) && scene.isKept(each),
  );
  const nodeOf = (half: Half): NodeRow | undefined =>
    scene.symbolsIn(half.path).findLast(({ name, line }) => name === half.name && line <= half.line);
  return left.flatMap((half) => {
    const node = nodeOf(half);
    const callees = [half, ...(changed ? [changed] : [])].flatMap((each) => nodeOf(each)?.ref ?? []);
    const isCalled = scene.sites.into(callees).some(({ kind }) => kind === "calls");
    // A prototype without a body does no harm until it is called, and only a method must have a prototype.
    const isMethod = scene.graph.named(gone.owner).some(({ kind }) => kind === "class" || kind === "struct");
    if (!node || !(gone.isPrototype ? isMethod || (changed && isCalled) : isCalled)) return [];
    const other = gone.isPrototype ? "declaration" : "body";
    const fate = changed
      ? `now takes ${parameterList(changed)} at ${changed.path}:${changed.line}`
      : `is gone from ${gone.path}`;
    return problemAt(half, node.id, `The ${other} of \`${node.qualifiedName}\` ${fate}. Make the two agree.`);
  });
}

/** Nothing if one of them may be unread: a macro declares it, or its file is not parsed in full. */
function halvesNamed(scene: Scene, { name, owner, path: home }: Half): Half[] | undefined {
  const declaring = scene.graph.named(name).filter(({ path }) => conventionsAt(path).modules.definesApart);
  const included = declaring.flatMap(({ path }) => scene.sites.importsIn(path).flatMap(({ target }) => target ?? []));
  const paths = new Set([...declaring.map(({ path }) => path), ...included, home]);
  const all = [...paths].flatMap((path) =>
    (holdsWord(scene.textOf(path), name) ? (scene.syntaxOf(path)?.definitions ?? []) : []).flatMap((each) =>
      each.name === name && each.isPrototype !== undefined ? { ...each, path } : [],
    ),
  );
  const isRead = declaring.every(
    ({ path, line, endLine, kind }) =>
      /^(class|struct)$/.test(kind) ||
      all.some((each) => each.path === path && each.line >= line && each.line <= endLine),
  );
  const isWrittenOtherwise = scene.edit.files.some(
    ({ path = "", added }) =>
      !all.some((each) => each.path === path && !scene.isKept(each)) &&
      [...added].some((line) => holdsWord(line, name)),
  );
  const isElsewhere = all.some((each) => each.owner !== owner && !scene.isKept(each));
  return isRead && !isWrittenOtherwise && !isElsewhere ? all.filter((each) => each.owner === owner) : undefined;
}
