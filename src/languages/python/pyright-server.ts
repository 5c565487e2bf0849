// Starts pyright's language server without its search for the source behind each stub. That search takes three
// quarters of its time on definitions, no setting turns it off, and stubs in the project are mapped by the dialect.
import { createRequire } from "node:module";

type Exports = { SourceMapper?: { prototype: { findDeclarations(): unknown[] } } };
type Factory = (module: unknown, exports: Exports, ...rest: unknown[]) => void;

const require = createRequire(import.meta.url);
const { modules } = require("pyright/dist/pyright-internal.js") as { modules: Record<string, Factory> };
for (const [id, factory] of Object.entries(modules)) {
  modules[id] = function (this: unknown, module, exports, ...rest) {
    factory.call(this, module, exports, ...rest);
    if (exports.SourceMapper) exports.SourceMapper.prototype.findDeclarations = () => [];
  };
}
require("pyright/langserver.index.js");
