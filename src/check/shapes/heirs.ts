// Types that no longer fit their bases: a member is missing, or an override has lost or outgrown what it overrode.
import type { Block, Definition, SignatureReader } from "../../languages/signatures.js";
import {
  formerBlockOf,
  heirsOf,
  type Lineage,
  lineageOf,
  mayHaveUnwritten,
  nodeOf,
  type PlacedBlock,
} from "../lineage.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { mayOverride, parameterList, shapeOf } from "./fit.js";

interface Member {
  readonly definition: Definition;
  readonly of: PlacedBlock;
}

/** A type's own members and those of its ancestors, at one time. */
interface Members {
  readonly own: readonly Definition[];
  readonly inherited: readonly Member[];
}

export function problemsOfHeirs(scene: Scene): Problem[] {
  const summaryOf = (block: Block | undefined): string => `${block?.header} ${shapeOf(block?.members ?? [])}`;
  const changed = scene.editedSources
    .flatMap((path) => scene.syntaxOf(path)?.blocks.map((block) => ({ path, block })) ?? [])
    .filter(
      (each) =>
        !scene.syntaxOf(each.path)?.reader.conversions &&
        summaryOf(each.block) !== summaryOf(formerBlockOf(scene, each)),
    );
  const affected = new Map(
    changed.flatMap((each) => [each, ...heirsOf(scene, each)]).map((each) => [each.block, each]),
  );
  return [...affected.values()].flatMap((heir) => {
    const reader = scene.syntaxOf(heir.path)?.reader;
    return reader ? new HeirCheck(scene, heir, reader).problems() : [];
  });
}

/** Its first constructor, if all of them need an argument. */
function demandingConstructorOf(block: Block | undefined): Definition | undefined {
  const all = block?.members.filter(({ isConstructor }) => isConstructor) ?? [];
  return all.every(({ parameters }) => parameters?.some(({ isRequired }) => isRequired)) ? all[0] : undefined;
}

class HeirCheck {
  private readonly lineage: Lineage;
  private readonly now: Members;
  private readonly before: Members;
  /** Whether it was there before, with the same bases. */
  private readonly isOld: boolean;

  constructor(
    private readonly scene: Scene,
    private readonly heir: PlacedBlock,
    private readonly reader: SignatureReader,
  ) {
    this.lineage = lineageOf(scene, heir);
    const membersBy = (blockOf: (each: PlacedBlock) => Block | undefined): Members => ({
      own: blockOf(heir)?.members ?? [],
      inherited: this.lineage.ancestors.flatMap(
        (of) => blockOf(of)?.members.map((definition) => ({ definition, of })) ?? [],
      ),
    });
    this.now = membersBy(({ block }) => block);
    this.before = membersBy((each) => formerBlockOf(scene, each));
    this.isOld = [heir, ...this.lineage.ancestors].every(
      (each) => formerBlockOf(scene, each)?.header === each.block.header,
    );
  }

  problems(): Problem[] {
    const overrides = this.now.own.filter(({ isConstructor }) => !isConstructor);
    return [
      ...this.missingMembers(),
      ...this.unfitSuperCalls(),
      ...overrides.flatMap((own) => this.lostBase(own) ?? this.outgrownBase(own) ?? []),
    ].filter(({ file_path: path, line }) => !this.scene.expectsError({ path, line }));
  }

  private missingMembers(): Problem[] {
    const { scene, heir, lineage } = this;
    if (heir.block.isAbstract === true) return [];
    const missedBefore = this.isOld ? this.missingIn(this.before) : [];
    const missing = this.missingIn(this.now).filter(
      ({ definition }) =>
        !missedBefore.some((old) => old.definition.name === definition.name) &&
        !mayHaveUnwritten(scene, heir, lineage, definition.name),
    );
    if (missing.length === 0) return [];
    if (heir.block.isAbstract === "unless made" && !this.isMade()) {
      if (!this.isOld || missedBefore.length > 0 || heirsOf(scene, heir).length > 0) return [];
    }
    return missing.map((member) => {
      const { name, line } = member.definition;
      const required = `\`${member.of.block.name}\` requires at ${member.of.path}:${line}`;
      const message = `\`${heir.block.name}\` lacks \`${name}\`, which ${required}. Implement it.`;
      return problemAt({ path: heir.path, line: heir.block.line }, this.idOf(member), message);
    });
  }

  private missingIn({ own, inherited }: Members): Member[] {
    const needsNoBody = this.heir.block.isAbstract === "if declared";
    const provides = ({ definition, of }: Member): boolean =>
      !definition.isAbstract || (needsNoBody && of.block.isAbstract !== true);
    const provided = [...own, ...inherited.filter(provides).map(({ definition }) => definition)];
    return inherited.filter(
      ({ definition }) => definition.isAbstract && !provided.some((each) => this.isSame(each, definition)),
    );
  }

  private unfitSuperCalls(): Problem[] {
    const { scene, heir, lineage } = this;
    const base = lineage.ancestors.find(({ block }) => block.name === heir.block.bases[0]);
    const definition = base && demandingConstructorOf(base.block);
    if (!base || !definition) return [];
    const wasUnfit =
      formerBlockOf(scene, heir)?.impliedSuperCalls?.length && demandingConstructorOf(formerBlockOf(scene, base));
    const wanted = `${parameterList(definition)} at ${base.path}:${definition.line}`;
    const message = `This calls the constructor of \`${base.block.name}\` with no arguments, and that takes ${wanted}. Pass them on.`;
    return (wasUnfit ? [] : (heir.block.impliedSuperCalls ?? [])).map((line) =>
      problemAt({ path: heir.path, line }, this.idOf({ definition, of: base }), message),
    );
  }

  /** An override that says so must have a base. One that does not is left behind only by a rename. */
  private lostBase(own: Definition): Problem | undefined {
    const { scene, heir, lineage } = this;
    const former = this.baseOf(own, this.before);
    if (!former || this.baseOf(own, this.now) || mayHaveUnwritten(scene, heir, lineage, own.name)) return undefined;
    const base = `${former.of.block.name}.${own.name}`;
    const departure = [...scene.edit.departures.values()].find(({ qualifiedName }) =>
      `.${qualifiedName}`.endsWith(`.${base}`),
    );
    const renamed = departure?.successor?.name;
    const isRenamed =
      renamed !== undefined && renamed !== own.name && !this.now.own.some(({ name }) => name === renamed);
    if (!own.isOverride && !(isRenamed && own.parameters)) return undefined;
    const changed = this.now.inherited.find(({ definition }) => definition.name === own.name)?.definition;
    const fate = changed
      ? `now takes ${parameterList(changed)}. Change it to match`
      : isRenamed
        ? `was renamed to \`${renamed}\`. Rename it too`
        : "was removed. Remove it too, or restore that";
    return problemAt(
      { path: heir.path, line: own.line },
      departure?.id ?? this.idOf(former),
      `This overrode \`${base}\`, which ${fate}.`,
    );
  }

  private outgrownBase(own: Definition): Problem | undefined {
    const [base, formerBase] = [this.baseOf(own, this.now), this.baseOf(own, this.before)];
    const formerOwn = this.before.own.find(({ name }) => name === own.name);
    const isAlone = (all: readonly Definition[]): boolean => all.filter(({ name }) => name === own.name).length === 1;
    if (!base || !formerBase || !formerOwn || !isAlone(this.now.own) || !isAlone(base.of.block.members))
      return undefined;
    if (mayOverride(own, base.definition, this.reader) || !mayOverride(formerOwn, formerBase.definition, this.reader))
      return undefined;
    const overridden = `\`${base.of.block.name}.${own.name}${parameterList(base.definition)}\` at ${base.of.path}:${base.definition.line}`;
    return problemAt(
      { path: this.heir.path, line: own.line },
      this.idOf(base),
      `This override no longer fits ${overridden}. Make the two agree.`,
    );
  }

  private baseOf(own: Definition, { inherited }: Members): Member | undefined {
    return inherited.find(({ definition }) => this.isSame(own, definition));
  }

  private isSame(own: Definition, base: Definition): boolean {
    return own.name === base.name && (!this.reader.hasOverloads || mayOverride(own, base, this.reader));
  }

  private isMade(): boolean {
    const node = nodeOf(this.scene, this.heir);
    return this.scene.sites
      .into(node ? [node.ref] : [])
      .some((edge) => edge.kind === "calls" && !this.scene.expectsError(edge));
  }

  private idOf({ definition: { name, line }, of: { path } }: Member): string {
    return this.scene.symbolsIn(path).findLast((each) => each.name === name && each.line <= line)?.id ?? path;
  }
}
