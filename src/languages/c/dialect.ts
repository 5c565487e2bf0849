import { wordSet } from "../parsed/meaning.js";
import { COMMON_NAMES, syntaxOnly } from "../syntax-only/dialect.js";
import { C_SYNTAX } from "./syntax.js";

export const dialect = syntaxOnly(() => C_SYNTAX, {
  // Only what is linked leaves a file that is no header.
  isInternal: ({ path, kind }) => !/\.h\w*$/i.test(path) && !/^(function|method|constructor|variable)$/.test(kind),
  nestsNamespaces: true,
  commonNames: wordSet(`${COMMON_NAMES} assign back c_str erase front load push_back release resize store str`),
});
