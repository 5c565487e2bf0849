// What Django's models, managers and querysets give. It rests on convention, so none of it is sure.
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

/** A manager or a queryset, with the project's classes that give it further methods. */
type Rows = Extract<Meaning, { is: "many" }> & { readonly classes?: readonly Declaration[] };

const relatedKey = (name: string): string => `related ${name}`;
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
  declarations.flatMap((each) => relatedNameOf(each) ?? []).map((name) => [relatedKey(name), ""]);

export class Django {
  constructor(
    private readonly resolver: Resolver,
    private readonly modules: Modules,
  ) {}

  heldBy(expression: Expression): Meaning | undefined {
    if (expression.is === "member") return this.attribute(expression);
    return expression.is === "call" ? this.returnedBy(expression) : undefined;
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
    const { inner } = call;
    const isQuery = inner.is === "member" && isAmong(TAKE_FIELDS, inner.name);
    const source = isQuery ? inner.receiver : SHORTCUT.test(calleeName(call)) ? argumentOf(call, undefined) : inner;
    const value = source ? this.resolver.valueOf(source) : NOT_KNOWN;
    // A model itself takes `project_id` for `project`.
    let model = source === inner && !name.endsWith("_id") ? undefined : this.modelIn(value);
    if (isQuery && value.is !== "many") return undefined;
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
    const found = [`${label}/models`, `${ANY}/${label}`]
      .flatMap((pattern, at) => modules.matching(pattern).map((module) => (at === 0 ? module : `${module}/models`)))
      .flatMap((module) =>
        declarationsOf(resolver.memberOf({ is: "module", key: module, sure: false }, name, "value")),
      );
    const meaning = declared(
      found.filter(({ kind }) => kind === "class"),
      false,
    );
    return meaning && onlyDeclarationOf(meaning) && meaning;
  }

  private attribute(expression: MemberExpression): Meaning | undefined {
    const { resolver } = this;
    if (expression.flags.has("inText")) return undefined;
    const owner = resolver.valueOf(expression.receiver);
    const model = owner.is === "many" ? undefined : this.modelIn(owner);
    if (!model) return undefined;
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
    if (call.inner.is !== "member") return undefined;
    const rows = resolver.valueOf(call.inner.receiver);
    const model = rows.is === "many" ? this.modelIn(rows) : undefined;
    if (!model) return undefined;
    const own = onlyDeclarationOf(this.member(rows, name) ?? NOT_KNOWN);
    const written = own && resolver.heldBy(own);
    if (written?.is === "instance" && this.modelIn(written)) return doubting(written, false);
    if (isAmong(GIVE_ONE, name) || (own && name.startsWith("create_"))) return one(model);
    // A queryset's own method mostly narrows it further.
    const narrows =
      own && (own.type ? own.type.is === "many" || (isNamed(own.type) && /QuerySet|^Self$/.test(own.type.name)) : true);
    return narrows || isAmong(GIVE_MANY, name) ? doubting(rows, false) : undefined;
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
    const field = resolver.reader
      .filesProviding(relatedKey(name))
      .flatMap(({ declarations }) => declarations.filter((each) => relatedNameOf(each) === name))
      .find((each) => kin.some((type) => type === this.modelIn(resolver.heldBy(each))));
    if (!field?.owner) return undefined;
    return calleeName(field.value).endsWith("OneToOneField") ? one(field.owner) : this.rowsOf(field.owner);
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
