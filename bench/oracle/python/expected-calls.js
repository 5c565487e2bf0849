/**
 * The call edges that the graph's contract demands, according to jedi.
 *
 * - A site is a call or a bare decorator, on the line of the callee's name. Constructing a class calls the class.
 * - A parameter or a plain local is no target; a local that holds a lambda is an optional one.
 * - A module-level variable or an attribute is a target. For a module-level `a = b.c`, the alias and what it stands
 *   for are alternatives, and the alias is optional when that lies outside the repository.
 * - Overloads, accessors and the assignments of one variable are one target. A stub leads to its source.
 * - jedi does not guess a parameter's type from callers or from pytest fixtures, since no compiler does. It sees the
 *   standard library but no installed package, so that the answers do not depend on the machine.
 */
import { askJedi } from "./jedi-process.js";

export { engineVersion, isSourcePath } from "./jedi-process.js";

export const findExpectedCalls = (root, listedFiles = []) => askJedi("calls", root, listedFiles);
