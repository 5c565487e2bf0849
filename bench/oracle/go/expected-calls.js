/**
 * The call edges that the graph's contract demands, according to go/types.
 *
 * - A site is a call, on the line of the callee's name. Conversions and composite literals are not calls.
 * - Its target is a function, a method, an interface's method, a package-level variable or a struct's field.
 * - A parameter or a plain local is no target. A local that holds a function literal is an optional one, and so is a
 *   member of an anonymous type, as in a table of test cases.
 * - Every module of the repository is checked, with its tests. Dependencies count as missing, so that the answers do
 *   not depend on the machine. Sites in files outside the default build are unanswered.
 */
import { askGoTypes } from "./go-process.js";

export { engineVersion, isSourcePath } from "./go-process.js";

export const findExpectedCalls = (root, listedFiles = []) => askGoTypes("calls", root, listedFiles);
