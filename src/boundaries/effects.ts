// What a call that a rule applies to does at a boundary.
import type { Anchor, Fact, Handler, MessageFact, Origin } from "./facts.js";
import { type Routine, writesSeenBy } from "./flow/flow.js";
import type { MountRule, Protocol, ReceiveRule, RouteRule, Rule, Selector } from "./framework.js";
import { asPhpCallable, handlerOf, handlersIn, memberHandlers, thingsIn, unwrapped } from "./handlers.js";
import { fileIdOf, type Objects, sharedIdOf } from "./objects.js";
import { patternFor } from "./rulebook.js";
import { encloses, Site } from "./site.js";
import { appendUrl, resolveUrl } from "./urls.js";
import { asText, EMPTY, isKnown, needsOf, ROOT, type Text, type Thing, type Value, type Values } from "./values.js";
import { extraActionsOf, inherits, type Served, servedByView } from "./views.js";

const METHOD = /(?:^|[._]|Method|^require_)(get|post|put|patch|delete|head|options)$/i;
/** What a class that is given as a handler is called through. */
const ENTRY_METHODS = ["ServeHTTP", "__invoke"];

export class Effects {
  readonly facts: Fact[] = [];
  /** The functions whose callers could say more. Those in `pathNeeds` only fill a request's path. */
  readonly needs: Routine[] = [];
  readonly pathNeeds: Routine[] = [];

  constructor(
    private readonly objects: Objects,
    private readonly origin: () => Origin,
  ) {}

  add(site: Site): void {
    const { rule } = site.match;
    const { route, mount, request, sends, receives, handles, binds, enters } = rule;
    if (!(route || mount || request || sends || receives || handles || binds || enters)) return;
    const isMeant = Object.entries(rule.when ?? {}).every(([selector, pattern]) =>
      site.texts(selector).some(({ text }) => patternFor(pattern).test(text)),
    );
    if (!isMeant) return;
    const subjects = this.objects.subjectsOf(site);
    site.evaluator.thoroughly(() => {
      for (const subject of subjects.length > 0 ? subjects : [undefined]) {
        this.need([subject?.needs]);
        if (route) this.addRoutes(site, route, subject);
        if (mount) this.addMounts(site, mount, subject);
        if (enters && site.match.framework.filePrefixes) this.addFileMounts(site, enters, subject);
        if (request) this.addRequests(site, request, subject);
        if (sends || receives || handles || binds) this.addMessages(site, rule, subject);
      }
    });
  }

  private need(routines: readonly (Routine | undefined)[], list = this.needs): void {
    for (const routine of routines) if (routine) list.push(routine);
  }

  private settled({ text, needs }: Text): string {
    this.need(needs);
    return text;
  }

  private anchorOf(site: Site, subject: Thing | undefined): Anchor {
    if (!subject) return { id: sharedIdOf(site.match.framework), base: "", path: "", isRoot: true };
    const { id, via, base, path, isRoot } = subject;
    return { id, via, base: this.settled(base), path: this.settled(path), isRoot };
  }

  /** The empty method stands for any, or for one that is not known. */
  private methodsOf(site: Site, selector: Selector | undefined): string[] {
    const values = site.items(selector);
    this.need(values.map(needsOf));
    const named = values.flatMap((value) => {
      const written = value.is === "outside" ? value.path : value.is === "text" ? value.text : "";
      return written.split(/\s*[|,]\s*/).flatMap((word) => word.match(METHOD)?.[1]?.toUpperCase() ?? []);
    });
    return named.length > 0 ? [...new Set(named)] : [""];
  }

  private addRoutes(site: Site, rule: RouteRule, subject: Thing | undefined): void {
    const { evaluator, call } = site;
    const isPhp = site.match.framework.family === "php";
    const given = isPhp
      ? site
          .values(rule.handler)
          .flatMap((value) => asPhpCallable(evaluator, value, subject?.settings.controller ?? [], call.scope.flow.path))
      : // Of a list, all but the last are middleware.
        evaluator.items(
          site
            .values(rule.handler)
            .map((value) => (value.is === "list" ? { ...value, items: value.items.slice(-1) } : value)),
        );
    this.need(given.filter(({ is }) => is === "unknown").map(needsOf));
    const methods = this.methodsOf(site, rule.method);
    const served = unwrapped(evaluator, given).flatMap((value) => this.servedBy(site, rule, value, methods));
    if (served.length === 0) return;
    const on = this.anchorOf(site, subject);
    for (const head of this.classPrefixesOf(site, rule)) {
      for (const written of site.texts(rule.path)) {
        // A pattern of Go's may start with its method and a host.
        const [, ownMethod, path = ""] = this.settled(written).match(/^(?:([A-Z]+) +[^/]*)?(.*)$/s) ?? [];
        for (const { method, tail, handler } of served) {
          const whole = [head, rule.nestsByDots ? path.replaceAll(".", "/{id}/") : path, tail]
            .filter(Boolean)
            .join("/");
          const servesSubtree = rule.servesSubtree && path.endsWith("/");
          this.facts.push({
            is: "route",
            ...foundAt(site, subject),
            on,
            path: whole,
            method: ownMethod ?? method,
            handler,
            servesSubtree,
          });
        }
      }
    }
  }

  private servedBy(site: Site, rule: RouteRule, value: Value, methods: readonly string[]): Served[] {
    const { evaluator } = site;
    const each = (handlers: readonly Handler[], allowed: readonly string[], tail = "") =>
      handlers.flatMap((handler) => allowed.map((method) => ({ method, tail, handler })));
    if (value.is !== "class" && value.is !== "instance") return each(handlersIn(evaluator, [value]), methods);
    const own = handlerOf(value.symbol);
    if (rule.actions) {
      const named = (selector: Selector | undefined): string[] =>
        site.texts(selector).flatMap(({ text }) => text || []);
      const [only, except] = [named(rule.only), named(rule.except)];
      const served = Object.entries(rule.actions).flatMap(([member, action]) => {
        if (except.includes(member) || (only.length > 0 && !only.includes(member))) return [];
        const [verbs = "", tail] = action.split(" ");
        const handlers = memberHandlers(evaluator, value, member);
        const isInherited = handlers.length === 0 && rule.inheritsActions && inherits(evaluator, value, member);
        return each(isInherited ? [own] : handlers, verbs.split(","), tail);
      });
      return rule.inheritsActions ? [...served, ...extraActionsOf(site, value)] : served;
    }
    const entries = ENTRY_METHODS.flatMap((name) => memberHandlers(evaluator, value, name));
    if (entries.length > 0 || site.match.framework.family !== "python") return each(entries, methods);
    return servedByView(site, value);
  }

  private classPrefixesOf(site: Site, { within }: RouteRule): string[] {
    const { evaluator, call, match } = site;
    const { decorates, scope } = call;
    if (!within || decorates?.is !== "routine") return [""];
    const shape = scope.flow.shapes.find(({ start, end }) => start <= decorates.start && decorates.end <= end);
    const marks = (shape?.decorators ?? []).filter(({ callee }) =>
      evaluator
        .values(callee, ROOT)
        .some((value) => value.is === "outside" && patternFor(within.call).test(value.path)),
    );
    const prefixes = marks.flatMap((mark) => {
      const own = new Site(evaluator, match, mark, ROOT, undefined);
      const versions = own.texts(within.version).map(({ text }) => (/^\d/.test(text) ? `v${text}/` : ""));
      return own.texts(within.prefix).flatMap(({ text }) => versions.map((version) => version + text));
    });
    return prefixes.length > 0 ? prefixes : [""];
  }

  private addMounts(site: Site, rule: MountRule, subject: Thing | undefined): void {
    const given = site.items(rule.child);
    const things = thingsIn(site.evaluator, given).filter(({ id }) => id !== subject?.id || rule.child === "this");
    const children = rule.child ? things : [{ id: sharedIdOf(site.match.framework), via: undefined }];
    this.need(things.map((thing) => thing.needs));
    if (children.length === 0) return;
    const isPlain = rule.child === undefined || rule.child === "this";
    const on = isPlain ? { id: "", base: "", path: "", isRoot: true } : this.anchorOf(site, subject);
    // Where a prefix is optional, what a call gives in its place is a middleware.
    const isMiddleware =
      rule.child === "rest" && site.items(rule.prefix).every((value) => value.madeBy && value.is !== "text");
    for (const written of isMiddleware ? [EMPTY] : site.texts(rule.prefix)) {
      const prefix = this.settled(written);
      const replaces = rule.replaces === true && site.values(rule.prefix).length > 0;
      for (const { id, via } of children)
        this.facts.push({ is: "mount", ...foundAt(site, subject), on, prefix, child: { id, via }, replaces });
    }
  }

  private addFileMounts(site: Site, enters: Selector, subject: Thing | undefined): void {
    for (const value of site.items(enters)) {
      const tail = value.is === "text" ? value.text.replace(/^.*(⟧|\.\.)\/?/, "") : "";
      if (!tail.endsWith(".php")) continue;
      const on = this.anchorOf(site, subject);
      this.facts.push({
        is: "mount",
        ...foundAt(site, subject),
        on,
        prefix: "",
        child: { id: fileIdOf(tail) },
        replaces: true,
      });
    }
  }

  private addRequests(site: Site, rule: NonNullable<Rule["request"]>, subject: Thing | undefined): void {
    const { framework, rule: whole } = site.match;
    const overrides = site.items(rule.base).filter(isKnown).map(asText);
    const unknownBase = asText({ is: "unknown", hint: "" });
    const bases = overrides.length > 0 ? overrides : [subject?.base ?? (whole.isRelayed ? unknownBase : EMPTY)];
    const methods = this.methodsOf(site, rule.method);
    const urls = site
      .texts(rule.url)
      .filter((url) => !whole.isRelayed || (/^[/⟦]/.test(url.text) && methods[0] !== ""));
    // A base URL by itself says nothing of where an unknown path leads.
    const isBlank = (path: Text): boolean => path.text !== "" && !isKnown(path);
    for (const path of urls.filter(isBlank)) this.need(path.needs, this.pathNeeds);
    const join = framework.resolvesUrls ? resolveUrl : appendUrl;
    for (const url of urls.flatMap((path) => (isBlank(path) ? [] : bases.map((base) => join(base, path))))) {
      const hasOpenBase = /^([a-z]+:\/\/)?⟦/.test(url.text);
      const beforeQuery = url.needs.slice(0, (url.text.split("?")[0] ?? "").split("⟦").length - 1);
      this.need(beforeQuery.slice(0, hasOpenBase ? 1 : 0));
      this.need(beforeQuery, this.pathNeeds);
      const client = subject?.base.text === "" ? { id: subject.id, via: subject.via } : undefined;
      for (const method of methods)
        this.facts.push({
          is: "request",
          ...foundAt(site, subject),
          client,
          url: url.text,
          method,
          origin: this.origin(),
        });
    }
  }

  private addMessages(site: Site, { sends, receives, handles, binds }: Rule, subject: Thing | undefined): void {
    const add = (is: MessageFact["is"], more: Pick<MessageFact, "topic"> & Partial<MessageFact>): void => {
      const protocol = site.match.framework.role as Protocol;
      this.facts.push({ ...more, is, ...foundAt(site, subject), protocol, object: subject?.id, origin: this.origin() });
    };
    const names = (selector: Selector | undefined): string[] => this.namesOf(site, selector);
    if (sends) {
      const handlers = handlersIn(site.evaluator, site.items(sends.handler));
      const [scope] = names(sends.scope);
      for (const topic of names(sends.topic))
        for (const key of names(sends.key))
          for (const handler of handlers.length > 0 ? handlers : [undefined])
            add("sends", { topic, key, scope, handler });
    }
    for (const handler of handles ? this.receiversOf(site, handles) : []) add("handles", { topic: "", handler });
    for (const queue of binds ? names(binds.queue) : [])
      for (const topic of names(binds?.exchange))
        for (const key of names(binds?.key)) add("binds", { topic, key, queue });
    for (const received of receives ? this.receivedBy(site, receives) : []) add("receives", received);
  }

  private receivedBy(site: Site, rule: ReceiveRule): (Pick<MessageFact, "topic"> & Partial<MessageFact>)[] {
    const { evaluator } = site;
    const topics = this.namesOf(site, rule.topic);
    const [scope] = this.namesOf(site, rule.scope);
    if (!rule.members) {
      const handlers = this.receiversOf(site, rule.handler);
      const common = { scope, isPattern: rule.isPattern, key: rule.key && this.namesOf(site, rule.key)[0] };
      const listed = rule.table ? this.receivedBy(site, { members: rule.table }) : [];
      const given = topics.flatMap((topic) =>
        (handlers.length > 0 ? handlers : [undefined]).map((handler) => ({ topic, handler })),
      );
      return [...given, ...listed].map((each) => ({ ...each, ...common }));
    }
    const holders = site.items(rule.members);
    this.need(holders.filter(({ is }) => is === "unknown").map(needsOf));
    const members = holders.flatMap((holder) => {
      const own = holder.is === "function" ? [[nameOf(holder), [holder]] as const] : [];
      const held = evaluator.members.namesIn(holder).map((name) => [name, evaluator.members.of(holder, name)] as const);
      return [...own, ...held].flatMap(([name, values]) =>
        handlersIn(evaluator, values).map((handler) => ({ name, handler })),
      );
    });
    return members.flatMap(({ name, handler }) =>
      rule.topic ? topics.map((topic) => ({ topic, key: name, scope, handler })) : { topic: name, handler },
    );
  }

  private receiversOf(site: Site, selector: Selector | undefined): Handler[] {
    const values = site.items(selector);
    this.need(values.filter(({ is }) => is === "unknown").map(needsOf));
    const given = values.filter(({ is }) => is === "function");
    const relayed = (given.length > 0 ? given : site.values("enclosing")).flatMap((value) => relayedBy(site, value));
    this.need(relayed.map(needsOf));
    const handlers = handlersIn(site.evaluator, relayed);
    return handlers.length > 0 ? handlers : handlersIn(site.evaluator, values);
  }

  /** Topics and the like. A function goes by its name, and so does something that is generated. */
  private namesOf(site: Site, selector: Selector | undefined): string[] {
    const values: Values = site.items(selector);
    const names = values.flatMap((value) => {
      // Beside a broker's topics, a function is a callback.
      if (value.is === "function") return /grpc|temporal|celery/.test(site.match.framework.role) ? nameOf(value) : [];
      const isGenerated = value.is === "outside" && site.match.framework.role === "grpc";
      return isGenerated
        ? (value.path
            .replace(/\.service$/, "")
            .split(".")
            .at(-1) ?? "")
        : [];
    });
    return names.length > 0 ? names : site.texts(selector).map((each) => this.settled(each));
  }
}

/** A wrapper that subscribes passes each message on to a function that it was given. */
function relayedBy({ evaluator, call: subscription }: Site, value: Value): Values {
  if (value.is !== "function" || !value.routine) return [];
  const { routine, context } = value;
  return routine.scope.flow.calls.flatMap((call) => {
    if (call.callee.is !== "name" || !encloses(routine, call)) return [];
    const isGiven = writesSeenBy(call.callee).some(({ value: written }) => {
      const held = written.is === "typed" ? written.value : written;
      return held.is === "parameter" && encloses(held.routine, subscription);
    });
    return isGiven ? evaluator.values(call.callee, context) : [];
  });
}

const nameOf = (value: Extract<Value, { is: "function" }>): string => value.symbol?.name ?? value.routine?.name ?? "";

function foundAt({ call }: Site, subject: Thing | undefined): Pick<Fact, "file" | "at" | "isAssumed"> {
  return { file: call.scope.flow.path, at: call.at, isAssumed: subject?.isAssumed ?? false };
}
