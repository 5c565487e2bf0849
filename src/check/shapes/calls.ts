// Calls that do not fit their signature: old ones of a function that changed, and those that the edit wrote.
import type { Argument, Call, Definition } from "../../languages/signatures.js";
import { groupBy, memoized } from "../../model/collections.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { blockOf, heirsOf } from "../lineage.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { calledName, isDistinctive, isNamedAfter } from "../uses/names.js";
import { type Callee, calleeOf } from "./callees.js";
import { blamingNew, driftOf, type Misfit, misfitOf, parameterList, retypingOf } from "./fit.js";

/** A line that calls a symbol. */
interface CallSite {
  readonly path: string;
  readonly line: number;
  readonly target: string;
  readonly inferred: 0 | 1;
  /** Set if the compiler would not vouch for the call. */
  readonly isRefused?: boolean;
}

const TYPES = /^(class|struct|interface|trait|enum|type)$/;
const keyOf = ({ name, positional, named }: Call): string =>
  JSON.stringify([name, positional.map(({ text, keys }) => keys ?? text), [...named.keys()]]).replace(/\\n|\s/g, "");

export class CallCheck {
  private readonly calleeOf = memoized((id: string) => {
    const node = this.scene.node(id);
    return node && calleeOf(this.scene, node);
  });
  /** Those of all edited files, since code moves between them. */
  private readonly formerCalls: readonly Call[];
  private readonly formerKeys: ReadonlySet<string>;
  private readonly reshaped: readonly NodeRow[];

  constructor(private readonly scene: Scene) {
    this.formerCalls = scene.edit.files.flatMap(({ previousPath, before }) =>
      previousPath === undefined ? [] : (scene.syntaxes.of(previousPath, before)?.calls ?? []),
    );
    this.formerKeys = new Set(this.formerCalls.map(keyOf));
    this.reshaped = this.findReshaped();
  }

  /** The symbols that are no longer called as before, with their heirs and the functions that take such a type. */
  private findReshaped(): NodeRow[] {
    const { scene } = this;
    const own = scene.editedSources
      .flatMap((path) => scene.symbolsIn(path))
      .filter(({ id }) => this.calleeOf(id)?.hasChanged && this.calleeOf(id)?.former.length);
    const heirs = own.flatMap((node) => {
      const placed = blockOf(scene, node);
      return (placed ? heirsOf(scene, placed) : []).flatMap(({ path, block }) =>
        scene.symbolsIn(path).filter(({ id, name }) => name === block.name && this.calleeOf(id)?.hasChanged),
      );
    });
    const takers = scene.sites
      .into([...own, ...heirs].flatMap(({ ref, kind }) => (TYPES.test(kind) ? ref : [])))
      .flatMap(({ source, targetName }) => {
        const node = scene.node(source);
        const takesIt = ({ parameters }: Definition): boolean =>
          !!parameters?.some(({ keysOf }) => keysOf === targetName);
        return node && this.calleeOf(source)?.present.some(takesIt) ? node : [];
      });
    return [...new Map([...own, ...heirs, ...takers].map((node) => [node.id, node])).values()];
  }

  problems(): Problem[] {
    const { scene, reshaped } = this;
    const inEdited = scene.editedSources.flatMap((path) => {
      const fresh = scene.syntaxOf(path)?.calls.filter((call) => !this.formerKeys.has(keyOf(call))) ?? [];
      const lines = new Set(fresh.map(({ line }) => line));
      return scene.edgesIn(path).filter(({ line }) => lines.has(line));
    });
    const edges = [
      ...scene.sites
        .into(reshaped.map(({ ref }) => ref))
        .filter((edge) => !inEdited.some((each) => each.path === edge.path && each.line === edge.line)),
      ...inEdited,
    ].filter(
      ({ kind, target }) =>
        kind === "calls" ||
        (kind === "references" && /^(struct|interface|type|enum_member)$/.test(scene.node(target)?.kind ?? "")),
    );
    return this.problemsAt([...edges, ...reshaped.flatMap((node) => this.untypedCallsOf(node))]);
  }

  /**
   * A compiler that picks among overloads may name no target for a call that fits none. These are such calls, which are
   * problems if they led to the function before.
   */
  doubts(): Problem[] {
    const { scene } = this;
    const overloaded = this.reshaped.filter(({ path }) => scene.syntaxOf(path)?.reader.hasOverloads);
    return this.problemsAt(
      overloaded.flatMap(({ id, name, family }) =>
        scene
          .occurrencesOf(name)
          .flatMap(({ file, line, kind }): CallSite | [] =>
            file.family === family && /^(name|member)$/.test(kind)
              ? { path: file.path, line, target: id, inferred: 0, isRefused: true }
              : [],
          ),
      ),
    );
  }

  private problemsAt(sites: readonly CallSite[]): Problem[] {
    return [...groupBy(sites, ({ path, line, target }) => `${line} ${path} ${target}`).values()].flatMap((same) => {
      const [site] = same;
      const [target, callee] = [this.scene.node(site.target), this.calleeOf(site.target)];
      const syntax = callee && this.scene.syntaxOf(site.path);
      if (!target || !callee || !syntax) return [];
      // A guess is good enough if there is nothing else that it could mean.
      if (site.inferred && this.hasNamesake(target)) return [];
      const aliases = this.scene.accounts.aliasesOf(target.id).map(({ name }) => name);
      const owner = target.kind === "constructor" ? this.scene.graph.ownerOf(target)?.name : undefined;
      const names = new Set([target.name, ...(site.inferred ? [] : aliases), ...(owner ? [owner] : [])]);
      const calls = [
        ...[...names].flatMap((name) => syntax.callsAt(site.line, name)),
        ...syntax.calls.filter(
          ({ isSuper, line }) => isSuper && line === site.line && callee.present[0]?.isConstructor,
        ),
      ];
      const misfits = calls.flatMap((call) => {
        const misfit = this.judge(call, site, callee);
        return misfit ? { call, misfit } : [];
      });
      // The line may also call a namesake, and an edge does not say which call is its own.
      const [first] = misfits;
      if (!first || misfits.length <= calls.length - same.length || this.scene.expectsError(site)) return [];
      return problemAt(site, callee.node.id, describe(callee, first.call, first.misfit));
    });
  }

  private judge(call: Call, site: CallSite, callee: Callee): Misfit | undefined {
    const { present, former, hasChanged, node } = callee;
    const reader = this.scene.syntaxOf(node.path)?.reader;
    // A component that is only guessed may lie behind a wrapper, which supplies some of its props.
    if (!reader || (call.isLiteral && site.inferred && call.positional.length > 0)) return undefined;
    const isLoose = [site.path, node.path].some((path) => reader.isLoose?.(path));
    const misfitAmong = (definitions: readonly Definition[], made = call): Misfit | undefined => {
      const each = definitions.flatMap((definition) =>
        this.argumentsOf(made, definition).map((given) =>
          misfitOf(made, given, definition, { ...reader, ignoresExtras: isLoose }),
        ),
      );
      return each.includes(undefined) ? undefined : (each.find((misfit) => misfit?.isOfTypes) ?? each[0]);
    };
    const misfit = misfitAmong(present);
    const isFresh = this.scene.edit.at(site.path) !== undefined && !this.formerKeys.has(keyOf(call));
    const [[was], [is]] = [former, present];
    // An inner call that the edit left alone gives as many values as it did, which was one if the call fitted.
    if (
      call.spreadsResultsOf !== undefined &&
      (isFresh || this.reshaped.some(({ name }) => name === call.spreadsResultsOf))
    )
      return undefined;
    if (hasChanged && was?.parameters && is && was.wrappers === is.wrappers && !misfitAmong(former)) {
      const mayShift = !isFresh && former.length === 1 && present.length === 1;
      const [given = []] = this.argumentsOf(call, is);
      const isUntouched = site.isRefused && !this.scene.edit.at(site.path);
      return (
        (misfit && blamingNew(misfit, was, is)) ??
        (mayShift ? driftOf(call, given, was, is) : undefined) ??
        (isUntouched ? retypingOf(given, callee, this.scene.textOf(site.path), reader) : undefined)
      );
    }
    if (!misfit || misfit.isOfTypes || !isFresh || isLoose || site.inferred || is?.wrappers) return undefined;
    const wasWrong = this.formerCalls.some(
      (old) => old.name === call.name && former.length > 0 && misfitAmong(former, old)?.text === misfit.text,
    );
    return wasWrong ? undefined : misfit;
  }

  /** The ways to read a call's positional arguments: `Cart.total(cart)` passes the receiver, and `cart.total()` does not. */
  private argumentsOf(call: Call, { takesReceiver, isConstructor, name }: Definition): (readonly Argument[])[] {
    const { positional, receiver, passesReceiver } = call;
    if (!takesReceiver || (isConstructor && call.name !== name)) return [positional];
    if (passesReceiver !== undefined) return [passesReceiver ? positional.slice(1) : positional];
    const mayBeType =
      receiver === undefined ||
      /^(cls|\w*_class)$/.test(receiver) ||
      this.scene.graph.named(receiver).some(({ kind }) => TYPES.test(kind));
    return mayBeType ? [positional.slice(1), positional] : [positional];
  }

  /** The calls on a value of unknown type that can hardly mean another method. */
  private untypedCallsOf(node: NodeRow): CallSite[] {
    const { scene } = this;
    const owner = scene.graph.ownerOf(node);
    if (node.kind !== "method" || !owner || this.hasNamesake(node)) return [];
    return scene.occurrencesOf(node.name).flatMap(({ file: { path, family }, line, kind }): CallSite | [] => {
      if (
        kind !== "member" ||
        family !== node.family ||
        scene.edgesAt(path, line).some(({ target }) => target === node.id)
      )
        return [];
      const isInside = path === node.path && line >= node.line && line <= node.endLine;
      const isMeant = isDistinctive(node.name) || isNamedAfter(scene.textAt({ path, line }), node.name, owner.name);
      return isMeant && !isInside ? { path, line, target: node.id, inferred: 1 } : [];
    });
  }

  /** Where functions are overloaded, those of one full name count as one, and so do a class and its constructors. */
  private hasNamesake(node: NodeRow): boolean {
    const hasOverloads = this.scene.syntaxOf(node.path)?.reader.hasOverloads;
    return this.scene.graph
      .named(node.name)
      .some(
        (each) =>
          each.ref !== node.ref &&
          each.family === node.family &&
          !(hasOverloads && calledName(each) === calledName(node)),
      );
  }
}

function describe({ node, present, hasChanged, former }: Callee, call: Call, { text }: Misfit): string {
  const [only, other] = present;
  const name = calledName(node);
  const now = hasChanged && former.length > 0 ? "now " : "";
  const where = `${node.path}:${only?.line || node.line}`;
  if (call.isLiteral) return `This use of \`${name}\` ${text}; see what it ${now}takes at ${where}.`;
  if (other || !only)
    return `This call fits none of the signatures that \`${name}\` ${now}has at ${where}. Update the call.`;
  return `\`${name}\` ${now}takes ${parameterList(only)} at ${where}, and this call ${text}. Update the call.`;
}
