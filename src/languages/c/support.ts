import { parsedSupport } from "../parsed/support.js";
import { findClangd } from "./clangd/find.js";
import { conventions } from "./conventions.js";

export const cSupport = parsedSupport({
  id: "c",
  extensions: {
    ".c": "c",
    ".h": "c",
    ".cc": "cpp",
    ".cpp": "cpp",
    ".cxx": "cpp",
    ".hh": "cpp",
    ".hpp": "cpp",
    ".hxx": "cpp",
    ".inl": "cpp",
    ".ipp": "cpp",
    ".tcc": "cpp",
    ".tpp": "cpp",
  },
  configs: /(^|\/)(CMakeLists|compile_flags)\.txt$|\.(inc|def)$/,
  engines: ["clangd"],
  findEngine: findClangd,
  installHint:
    "Install clangd 16 or later: `apt install clangd-19`, `brew install llvm`, or from https://clangd.llvm.org",
  isEngineOptional: true,
  hasSlowEngine: true,
  conventions,
  flow: "none",
  signatures: () => import("./signatures.js"),
  load: () => import("./dialect.js"),
});
