import { type Conventions, SLASH_COMMENT } from "../conventions.js";
import { api } from "./public-api.js";

/** The loader, Qt, Java, Python, Lua, Arduino and the fuzzers all find functions by their names. */
const ENTRY_POINTS =
  /^(w?main|_tmain|w?WinMain|DllMain|SDL_main|app_main|setup|loop|LLVMFuzzer\w+|Java_\w+|JNI_On\w+|PyInit_\w+|luaopen_\w+|\w+_(IRQ)?Handler)$/;
/** Operators, destructors, range loops, structured bindings, locks and inserters. */
const IMPLICIT = String.raw`^(operator\b|~|(c?r?(begin|end)|swap|get|(try_)?lock|unlock|push_back|on_\w+_\w+)$)`;

export const conventions: Conventions = {
  api,
  text: { comment: SLASH_COMMENT },
  tests: {
    paths: /(_(unit)?tests?|Tests?)\.(c|cc|cpp|cxx)$/,
    collected: /^[A-Z_]*(TEST|SCENARIO)[A-Z_]*$/,
    declaration: /^\s*((TYPED_|TEMPLATE_|DOCTEST_|BOOST_(AUTO|FIXTURE)_)?TEST(_\w+)?|SCENARIO)\s*\(/m,
  },
  project: { manifests: [], settings: /^(CMakeLists\.txt|meson\.build)$/ },
  modules: { runsOnLoading: false, needsImports: false, definesApart: true },
  calls: {
    constructsImplicitly: true,
    hasImplicitSelf: true,
    describingDecorators: /^\[\[(nodiscard|deprecated|maybe_unused|noreturn)\b/,
    implicitFunctions: new RegExp(`${ENTRY_POINTS.source}|${IMPLICIT}|^(PrintTo|to_json|from_json|hash_value)$`),
    implicitMethods: new RegExp(IMPLICIT),
    isFrameworkHook: ({ signature }) =>
      /__attribute__\s*\(\(.*\b_*(constructor|destructor|used|weak|section)/.test(signature),
  },
};
