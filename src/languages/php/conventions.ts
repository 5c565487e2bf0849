import { type Conventions, propertyOfGetter, SLASH_COMMENT } from "../conventions.js";
import { isHook } from "./drupal.js";
import { api } from "./public-api.js";

const MAGIC = /^__[a-z]/;
/** In `composer.json`, the packages that build objects from the types of their parameters. */
const CONTAINERS =
  /^\s*"((illuminate|laravel|drupal|yiisoft|cakephp|laminas|nette|magento|php-di|typo3)\/.*|[\w-]+\/[\w-]*(container|dependency-injection|framework)[\w-]*)": *"/;

export const conventions: Conventions = {
  api,
  text: { comment: SLASH_COMMENT, blockOpener: /^\s*<\?php$/ },
  tests: {
    collected: /^(test|setUp|tearDown)|Test$/,
    paths: /\wTests?\.php$/,
    declaration: /^(final )?class \w+Test\b|^(it|test)\(/m,
    // Laravel builds the application of every test from these.
    appliesToAll: ({ path }) =>
      /(^|\/)(bootstrap\/(app|providers)|Http\/Kernel|Providers\/\w+Provider)\.php$/.test(path),
  },
  project: {
    manifests: ["composer.json"],
    scripts: [["scripts"]],
    settings: /^(composer\.(json|lock)|phpunit(\.dist)?\.xml(\.dist)?)$/,
    toolFiles: /^(phpstan|psalm|\.php-cs-fixer)/,
    entryFiles: [[/^((public|web)\/)?index\.php$/, "front controller"]],
  },
  modules: {
    runsOnLoading: true,
    needsImports: false,
    computedLoad: { literals: ["require", "include"], pattern: /\b(require|include)(_once)?\b[ (][^;]*\$/ },
  },
  calls: {
    implicitFunctions: MAGIC,
    implicitMethods: MAGIC,
    nameInTemplates: propertyOfGetter,
    isFrameworkHook: isHook,
    constructsSubclasses: true,
    unnamedConstruction: [
      { literal: "new ", pattern: /\bnew [$(]/ },
      { literal: "newInstance", pattern: /->newInstance/ },
      { literal: '"require"', pattern: CONTAINERS },
    ],
    describingDecorators: /^#\[\\?(Override|ReturnTypeWillChange|Deprecated|NoDiscard)(\(.*\))?\]$/,
    inertBases: /^(\w*(Exception|Error)|stdClass)$/,
  },
};
