/** Classes and functions according to Python's own parser, with the bases that jedi finds. */
import { withOverridesByName } from "../overrides-by-name.js";
import { askJedi } from "./jedi-process.js";

export const findOutline = (root) => withOverridesByName(askJedi("outline", root));
