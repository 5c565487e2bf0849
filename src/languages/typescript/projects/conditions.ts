// Which branches of a package's `exports` and `imports` a file's tsconfig selects.
import { type CompilerOptions, ModuleKind, ModuleResolutionKind } from "typescript/sync";
import type { FileImport } from "../../analysis.js";
import { isComponent } from "../components/addendum.js";

export interface Conditions {
  /** Besides `types`, `default`, and one of `import` and `require`. */
  readonly names: readonly string[];
  /** The modes of import that are compiled to `require` in a file that is no ES module. */
  readonly required: readonly string[];
}

export const isNodeModule = ({ module }: CompilerOptions): boolean =>
  module !== undefined && module >= ModuleKind.Node16 && module <= ModuleKind.NodeNext;

/** Code is taken to run on Node unless its config says that a bundler reads it. */
export function conditionsOf(options: CompilerOptions): Conditions {
  const { module, moduleResolution, customConditions = [] } = options;
  const isCommonJs = module === ModuleKind.CommonJS;
  const isNode =
    isNodeModule(options) ||
    (module === undefined &&
      (moduleResolution === ModuleResolutionKind.Node16 || moduleResolution === ModuleResolutionKind.NodeNext));
  const isBundled = moduleResolution
    ? moduleResolution === ModuleResolutionKind.Bundler
    : module !== undefined && !isNode && !isCommonJs;
  return {
    names: [...(isBundled ? [] : ["node"]), ...customConditions],
    required: isCommonJs ? ["import", "dynamic"] : isNode ? ["import"] : [],
  };
}

/** `packageType` is the `type` in the package.json nearest to the importer. */
export function loaderOf({ path, mode }: FileImport, { required }: Conditions, packageType: unknown): string {
  const isModule =
    /\.m[jt]s$/i.test(path) || isComponent(path) || (packageType === "module" && !/\.c[jt]s$/i.test(path));
  return mode === "require" || (!isModule && required.includes(mode)) ? "require" : "import";
}
