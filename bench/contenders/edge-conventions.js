const CONSTRUCTORS = ["constructor", "__init__", "__construct"];

/**
 * The oracle follows truegraph's conventions: a call goes on through an alias, a construction goes to the class, a
 * parameter or a local is no target, and a struct literal or a conversion is no call. To differ there is not to be wrong.
 */
export function isMatterOfTaste({ kind, name, file_path }) {
  if (kind === "class") return /\.(go|rs)$/.test(file_path);
  return !["function", "method"].includes(kind) || CONSTRUCTORS.includes(name);
}
