// What a Vue application gives all of its components: `app.component(…)`, `app.mixin(…)`, and its root as `$root`.
import { SyntaxKind as Kind } from "typescript/ast";
import { folderOf, nameOf, withoutExtension } from "../../../model/paths.js";
import { hashOf } from "../../../workspace/text.js";
import { pascalCase } from "../components/template-uses.js";
import { isHuge } from "../projects/grouping.js";
import { declaredName, isStringLike, loadedSpecifier, type SyntaxNode, unwrap } from "../syntax/nodes.js";
import { isScript } from "../syntax/surface.js";
import { MAY_HOLD_OPTIONS, type SetUp, setUpBy } from "../syntax/vue-options.js";
import type { Framework, SourceFile } from "./framework.js";
import { importOf, moduleOf } from "./imported-names.js";
import { type Export, renderTags } from "./vue-tags.js";

interface VueOffer {
  readonly component?: Export;
  /** For a root or a mixin: the hash of its file, and the modules that its members may come from. */
  readonly digest?: string;
  readonly modules?: readonly string[];
}

const CUE = /\.(component|mixin)\(|\bcreate(SSR)?App\(|\bnew Vue\(/;
const HOLDS_MEMBERS = /^(mixins|extends|methods|computed|data|setup)$/;

export const vue: Framework<VueOffer> = {
  name: "vue",

  offersOf(file) {
    if (!CUE.test(file.text())) return [];
    return nodesIn(file.syntax()).flatMap((node): [string, VueOffer][] => {
      const [first, second] = node.arguments ?? [];
      const role = setUpBy(node);
      if (role && first) return [[role, { digest: hashOf(file.text()), modules: modulesBehind(first, file) }]];
      const registers = node.expression?.name?.text === "component" && isStringLike(first);
      const component = registers && second && exportAt(second, file);
      return component ? [[`component ${pascalCase(first?.text ?? "")}`, { component }]] : [];
    });
  },

  complete(file, find, additions) {
    const { path, repository } = file;
    const isVueFile = /\.vue$/i.test(path);
    const around = repository.packages.around(folderOf(path));
    const mayBeMixin = (): boolean =>
      around.some(({ dependencies }) => "vue" in dependencies) && MAY_HOLD_OPTIONS.test(file.text());
    if (!isVueFile && !mayBeMixin()) return;
    const home = around[0]?.folder ?? "";
    const inPackage: typeof find = (key) =>
      find(key, home).filter((each) => (repository.packages.around(folderOf(each.path))[0]?.folder ?? "") === home);
    // A component can render itself by the name of its file.
    renderTags(file, additions, (tag) =>
      pascalCase(tag) === pascalCase(withoutExtension(nameOf(path)))
        ? [{ path, name: "default" }]
        : inPackage(`component ${pascalCase(tag)}`).flatMap(({ component }) => component ?? []),
    );

    const usesRoot = file.text().includes("$root");
    const roots = usesRoot || !isVueFile ? inPackage("root" satisfies SetUp) : [];
    const setUps = [
      ...inPackage("mixin" satisfies SetUp),
      ...roots.filter(({ modules }) => usesRoot || modules?.includes(path)),
    ];
    // An import would make a module of a script, and a CommonJS module would lose its exports.
    if (setUps.length === 0 || (!isVueFile && (isScript(file.syntax()) || file.syntax().commonJsModuleIndicator)))
      return;
    const project = repository.projectOf.get(path);
    for (const { path: setUp, modules = [] } of setUps) {
      additions.writer.setUpBy.push(setUp);
      // That file imports the whole application, so every edit would spread through an import of it.
      const isLoaded = project && !isHuge(project) && repository.projectOf.get(setUp) === project;
      for (const module of isLoaded ? modules : [setUp]) if (module !== path) additions.moduleAt(module);
    }
  },
};

function nodesIn(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  node.forEachChild((child) => void nodesIn(child, found));
  return found;
}

/** For `Card`, `() => import("./Card.vue")` and `require("./Card.vue").default`. */
function exportAt(value: SyntaxNode, file: SourceFile): Export | undefined {
  const loaded = nodesIn(value).flatMap((node) => loadedSpecifier(node)?.text ?? []);
  const isLoad = loaded.length === 1 && !nodesIn(value).some(({ name }) => name?.text === "components");
  const { name = "default", target } = isLoad
    ? { name: "default", ...moduleOf(file, loaded[0] ?? "") }
    : (importOf(file, unwrap(value)?.text) ?? {});
  return target === undefined ? undefined : { path: target, name };
}

function modulesBehind(options: SyntaxNode, file: SourceFile): string[] {
  const entries = unwrap(options)?.properties;
  const parts = entries
    ? [...entries].filter(({ name }) => HOLDS_MEMBERS.test(declaredName(name) ?? "mixins"))
    : [options];
  const constants = new Set<string | undefined>();
  file.syntax().forEachChild(({ declarationList }) => {
    for (const { name } of declarationList?.declarations ?? []) constants.add(name?.text);
  });
  const names = parts
    .flatMap((part) => nodesIn(part))
    .flatMap(({ kind, text }) => (kind === Kind.Identifier ? text : []));
  // What the file declares itself may come from any of its imports.
  return [
    ...new Set(names.flatMap((name) => (constants.has(name) ? file.path : (importOf(file, name)?.target ?? [])))),
  ];
}
