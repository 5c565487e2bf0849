import type { Values } from "../values.js";

const METHOD = /(?:^|[._]|Method|^require_)(get|post|put|patch|delete|head|options)$/i;

/** The HTTP methods that some values name, as `"get"` and `HttpMethod.GET` do. */
export function methodsAmong(values: Values): string[] {
  const named = values.flatMap((value) => {
    const written = value.is === "external" ? value.path : value.is === "text" ? value.text : "";
    return written.split(/\s*[|,]\s*/).flatMap((word) => word.match(METHOD)?.[1]?.toUpperCase() ?? []);
  });
  return [...new Set(named)];
}
