// What Django's models, managers and querysets give. It rests on convention, so none of it is sure.
import { getOrCreate, memoized } from "../../model/collections.js";
import {
  type CallExpression,
  type Declaration,
  declarationsIn,
  type Expression,
  isNamed,
  type MemberExpression,
  type ParsedFile,
} from "../../syntax/parsed-file.js";
import {
  allOf,
  declarationsOf,
  declared,
  doubting,
  type Meaning,
  NOT_KNOWN,
  onlyDeclarationOf,
  wordSet,
} from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { fieldsOf } from "./keywords.js";
import type { Modules } from "./modules.js";
import { hasForeignBase, resolutionOrder } from "./resolution-order.js";
import { ANY } from "./written-paths.js";

const RELATION = /(ForeignKey|OneToOneField|ManyToManyField)$/;
const SHORTCUT = /^a?get_(object|list)_or_404$/;
/** The calls whose arguments are read here. */
export const DJANGO_CALLS = new RegExp(`${RELATION.source}|${SHORTCUT.source}|^from_queryset$`);
const MODEL_BASES = /Model$|^Abstract(Base)?User$/;
const GIVE_ONE = wordSet("get create first last latest earliest");
/** `get_or_create` gives a pair, of which only the row has members to ask for. */
const GIVE_MANY = wordSet(`
  all filter exclude order_by reverse distinct annotate alias select_related prefetch_related select_for_update only defer
  using none union intersection difference extra raw iterator bulk_create get_or_create update_or_create get_queryset
  db_manager`);
const TAKE_FIELDS = wordSet("get create filter exclude update get_or_create update_or_create");
/** By their members and their bases, the classes that work on one model. `()` stands for a call. */
const SERVED: readonly (readonly [members: RegExp, bases: RegExp, gives: "one" | "many"])[] = [
  [/^(object|get_object\(\))$/, /(View|ViewSet|Mixin|Admin)$/, "one"],
  [/^(object_list|(get|filter|paginate)_queryset\(\))$/, /(View|ViewSet|Mixin|Admin)$/, "many"],
  [/^(instance|save\(\))$/, /Model(Form|Serializer)$/, "one"],
  [/^(create|build)?\(\)$/, /Factory$/, "one"],
  [/^(create|build)_batch\(\)$/, /Factory$/, "many"],
];

const servedByMember = memoized((name: string) => SERVED.find(([names]) => names.test(name)), 10_000);
const servedByCall = memoized((name: string) => servedByMember(`${name}()`), 10_000);

/** A manager or a queryset, with the project's classes that give it further methods. */
type Rows = Extract<Meaning, { is: "many" }> & { readonly classes?: readonly Declaration[] };

const relatedKey = (name: string): string => `related ${name}`;
const relationKey = (name: string): string => `relation ${name}`;
const one = (of: Declaration): Meaning => ({ is: "instance", of, sure: false });
const calleeName = (value: Expression | undefined): string =>
  value?.is === "call" && isNamed(value.inner) ? value.inner.name : "";
const textOf = (value: Expression | undefined): string | undefined =>
  value?.is === "literal" ? value.text?.match(/^["'](.*)["']$/)?.[1] : undefined;
const argumentOf = ({ arguments: given }: CallExpression, keyword: string | undefined): Expression | undefined =>
  given?.find((each) => each.keyword === keyword)?.value;
/** `aget` is the `get` of asynchronous code. */
const isAmong = (names: ReadonlySet<string>, name: string): boolean =>
  names.has(name) || names.has(name.replace(/^a/, ""));

/** The name by which the other side of a relation knows it: `project.check_set` for `Check.project`. */
function relatedNameOf({ kind, value, owner }: Declaration): string | undefined {
  if (kind !== "field" || value?.is !== "call" || !RELATION.test(calleeName(value))) return undefined;
  const model = owner?.name.toLowerCase();
  return (
    textOf(argumentOf(value, "related_name")) ?? (calleeName(value).endsWith("OneToOneField") ? model : `${model}_set`)
  );
}

export const relatedNameKeysOf = ({ declarations }: ParsedFile): [key: string, digest: string][] =>
  declarations.flatMap((each) => {
    const name = relatedNameOf(each);
    return name === undefined
      ? []
      : [relatedKey(name), relationKey(each.name)].map((key): [string, string] => [key, ""]);
  });

export class Django {
  /** The modules with the models of the applications that have a label. */
  private readonly labelled = new Map<string, readonly string[]>();

  constructor(
    private readonly resolver: Resolver,
    private readonly modules: Modules,
  ) {}

  heldBy(expression: Expression): Meaning | undefined {
    if (expression.is === "member") return this.attribute(expression);
    return expression.is === "call" ? this.returnedBy(expression) : undefined;
  }

  /** Without Django's stubs, an engine takes `check.project.name` for the `name` of a `ForeignKey`. */
  isRelation(expression: Expression): boolean {
    return expression.is === "member" && this.resolver.reader.isProvided(relationKey(expression.name), false);
  }

  /** A method of the project's own manager or queryset. */
  member(owner: Meaning, name: string): Meaning | undefined {
    return ((owner as Rows).classes ?? [])
      .map((each) => this.resolver.memberOf(one(each), name, "function"))
      .find(({ is }) => is === "declared");
  }

  /** The fields that a keyword names, as `project` and `name` in `filter(project__name__startswith=…)`. */
  lookupOf({ receiver: call, name }: MemberExpression): Meaning | undefined {
    if (call.is !== "call") return undefined;
    let model = this.modelTakenBy(call, name);
    if (!model) return undefined;
    const fields: Declaration[] = [];
    for (const part of name.split("__")) {
      if (!model) break;
      const owner: Declaration = model;
      const [field] = [part, part.replace(/_id$/, "")].flatMap((each) => fieldsOf(owner, each, this.resolver));
      if (field) fields.push(field);
      const next = field
        ? this.resolver.heldBy(field)
        : (this.related(owner, part) ?? this.related(owner, `${part}_set`));
      model = next && this.modelIn(next);
    }
    return allOf(fields, false);
  }

  /** The model that `"shop.Order"` stands for: one of that name in an application with that label. */
  modelLabelled(label: string, name: string): Meaning | undefined {
    if (!/^[A-Z]/.test(name)) return undefined;
    const { modules, resolver } = this;
    const found = getOrCreate(this.labelled, label, () => [
      ...modules.matching(`${label}/models`),
      ...modules.matching(`${ANY}/${label}`).map((module) => `${module}/models`),
    ]).flatMap((module) =>
      declarationsOf(resolver.memberOf({ is: "module", key: module, sure: false }, name, "value")),
    );
    const meaning = declared(
      found.filter(({ kind }) => kind === "class"),
      false,
    );
    return meaning && onlyDeclarationOf(meaning) && meaning;
  }

  /** The model whose fields the keywords of a call name. */
  private modelTakenBy(call: CallExpression, keyword: string): Declaration | undefined {
    const { resolver } = this;
    const { inner } = call;
    const first = SHORTCUT.test(calleeName(call)) && argumentOf(call, undefined);
    if (first) return this.modelIn(resolver.valueOf(first));
    const callee = resolver.valueOf(inner);
    const receiver = inner.is === "member" ? resolver.valueOf(inner.receiver) : callee;
    if (receiver.is === "many") return isAmong(TAKE_FIELDS, calleeName(call)) ? this.modelIn(receiver) : undefined;
    const isFactory = (value: Meaning): boolean =>
      declarationsOf(value).some((each) => hasForeignBase(each, /Factory$/, resolver));
    if (isFactory(callee) || isFactory(receiver)) return this.modelIn(resolver.valueOf(call));
    // A model itself takes `project_id` for `project`.
    return keyword.endsWith("_id") && callee.is === "declared" ? this.modelIn(callee) : undefined;
  }

  private attribute(expression: MemberExpression): Meaning | undefined {
    const { resolver } = this;
    if (expression.flags.has("inText")) return undefined;
    const owner = resolver.valueOf(expression.receiver);
    const model = owner.is === "many" ? undefined : this.modelIn(owner);
    if (!model) return this.servedBy(owner, expression.name, false) ?? this.fromUnknown(owner, expression);
    const field = onlyDeclarationOf(resolver.meaningOf(expression));
    if (owner.is === "instance") return field ? undefined : this.related(model, expression.name);
    const isManager =
      /^(objects|_(default|base)_manager)$/.test(expression.name) || (field && isManagerCall(field.value));
    if (!isManager) return undefined;
    const made = resolver.rules.trustsTypes && field ? resolver.heldBy(field) : NOT_KNOWN;
    // That the field holds the manager which it was given is Python's own rule.
    return made.is === "instance" && made.sure ? undefined : this.rowsOf(model, expression.name);
  }

  private returnedBy(call: CallExpression): Meaning | undefined {
    const { resolver } = this;
    const name = calleeName(call);
    const first = call.arguments && (argumentOf(call, undefined) ?? argumentOf(call, "to"));
    if (first && (RELATION.test(name) || SHORTCUT.test(name))) {
      const model = this.modelNamedBy(first, call);
      return model && (/ManyToMany|_list_/.test(name) ? this.rowsOf(model) : one(model));
    }
    const made = this.servedBy(resolver.valueOf(call.inner), "", true);
    if (made || call.inner.is !== "member") return made;
    const rows = resolver.valueOf(call.inner.receiver);
    const model = rows.is === "many" ? this.modelIn(rows) : undefined;
    if (!model) return this.servedBy(rows, name, true);
    const own = onlyDeclarationOf(this.member(rows, name) ?? NOT_KNOWN);
    const written = own && resolver.heldBy(own);
    if (written?.is === "instance" && this.modelIn(written)) return doubting(written, false);
    if (isAmong(GIVE_ONE, name) || (own && name.startsWith("create_"))) return one(model);
    // A queryset's own method mostly narrows it further.
    const narrows =
      own && (own.type ? own.type.is === "many" || (isNamed(own.type) && /QuerySet|^Self$/.test(own.type.name)) : true);
    return narrows || isAmong(GIVE_MANY, name) ? doubting(rows, false) : undefined;
  }

  /** What a view, a form, a serializer or a factory gives of the model that it names. */
  private servedBy(owner: Meaning, name: string, isCall: boolean): Meaning | undefined {
    const { resolver } = this;
    const type = owner.is === "instance" ? owner.of : onlyDeclarationOf(owner);
    if (type?.kind !== "class" || (name === "" && owner.is === "instance")) return undefined;
    const served = isCall ? servedByCall(name) : servedByMember(name);
    if (!served) return undefined;
    const [, bases, gives] = served;
    if (!hasForeignBase(type, bases, resolver)) return undefined;
    const meta = onlyDeclarationOf(resolver.memberOf(one(type), "Meta", "value"));
    const [model] = [type, meta ?? []]
      .flat()
      .flatMap((each) => ["model", "queryset"].flatMap((field) => fieldsOf(each, field, resolver)))
      .flatMap((field) => this.modelIn(resolver.heldBy(field)) ?? []);
    return model && (gives === "one" ? one(model) : this.rowsOf(model));
  }

  /** `request.user.profile` and `owner.check_set` start at a dependency's model, or at one that is not known. */
  private fromUnknown(owner: Meaning, { receiver, name }: MemberExpression): Meaning | undefined {
    const isLikely = name.endsWith("_set") || (isNamed(receiver) && /(^|_)(user|owner|author)\d*$/.test(receiver.name));
    if (!isLikely || (owner.is !== "unknown" && owner.is !== "outside")) return undefined;
    const [only, ...others] = this.relationsNamed(name);
    return only && others.every((each) => each.owner === only.owner) ? this.backAlong(only) : undefined;
  }

  /** The first argument of a relation or a shortcut: a model, its rows, `"self"`, `"Order"` or `"shop.Order"`. */
  private modelNamedBy(given: Expression, { inner }: CallExpression): Declaration | undefined {
    const text = textOf(given);
    if (text === undefined || !isNamed(inner)) return this.modelIn(this.resolver.valueOf(given));
    if (text === "self") return this.modelIn(this.resolver.typeAround(inner.scope));
    const { path } = inner.scope;
    const [name = "", label = path.match(/([^/]+)\/models\b/)?.[1] ?? ""] = text.split(".").reverse();
    const [near] = text === name ? declarationsIn(this.resolver.reader.file(path)?.scope, name) : [];
    return this.modelIn((near ? declared([near]) : this.modelLabelled(label, name)) ?? NOT_KNOWN);
  }

  /** What points at a model under a name. */
  private related(model: Declaration, name: string): Meaning | undefined {
    const { resolver } = this;
    const kin = resolutionOrder(model, resolver);
    const field = this.relationsNamed(name).find((each) =>
      kin.some((type) => type === this.modelIn(resolver.heldBy(each))),
    );
    return field && this.backAlong(field);
  }

  private relationsNamed(name: string): Declaration[] {
    const files = this.resolver.reader.filesProviding(relatedKey(name));
    return files.flatMap(({ declarations }) => declarations.filter((each) => relatedNameOf(each) === name));
  }

  private backAlong({ owner, value }: Declaration): Meaning | undefined {
    return owner && (calleeName(value).endsWith("OneToOneField") ? one(owner) : this.rowsOf(owner));
  }

  private rowsOf(model: Declaration, manager = "objects"): Rows {
    const classes = this.classesIn(fieldsOf(model, manager, this.resolver)[0]?.value);
    return { is: "many", of: one(model), isPointer: false, sure: false, classes };
  }

  /** The classes in `Shop()`, `Orders.as_manager()` or `Shop.from_queryset(Orders)()`. */
  private classesIn(value: Expression | undefined): Declaration[] {
    if (value?.is === "call") return [value.inner, value.arguments?.[0]?.value].flatMap((each) => this.classesIn(each));
    const named = value && isNamed(value) ? onlyDeclarationOf(this.resolver.meaningOf(value)) : undefined;
    if (named?.kind === "class")
      return [named, ...named.bases.flatMap(({ type }) => (type.is === "call" ? this.classesIn(type) : []))];
    return value?.is === "member" ? this.classesIn(value.receiver) : [];
  }

  /** The model that a value is, or is one or many rows of. */
  private modelIn(value: Meaning): Declaration | undefined {
    const row = value.is === "many" ? value.of : value;
    const type = row.is === "instance" ? row.of : onlyDeclarationOf(value);
    return type?.kind === "class" && hasForeignBase(type, MODEL_BASES, this.resolver) ? type : undefined;
  }
}

const isManagerCall = (value: Expression | undefined): boolean =>
  value?.is === "call" && (/[mM]anager$|^from_queryset$/.test(calleeName(value)) || isManagerCall(value.inner));
