import type { ApiConventions } from "../conventions.js";

/** Whatever has linkage, or stands in a header, may be used by code that is built elsewhere. */
export const api: ApiConventions = {
  manifest: /^(CMakeLists\.txt|meson\.build)$/,
  openIn:
    () =>
    ({ kind, path, signature }) =>
      kind !== "function" || !/\.(c|cc|cpp|cxx)$/i.test(path) || !/^static\b/.test(signature),
};
