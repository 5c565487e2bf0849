/**
 * Types, functions and methods according to go/types.
 *
 * - A type's bases are the repository's interfaces that it, or a pointer to it, satisfies. A method's bases are the
 *   interface methods that it stands in for there.
 * - They are optional for an interface that covers another, and wherever type parameters are involved.
 */
import { askGoTypes } from "./go-process.js";

export const findOutline = (root) => askGoTypes("outline", root);
