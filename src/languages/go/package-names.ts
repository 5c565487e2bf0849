import { nameOf } from "../../model/paths.js";

/**
 * The names that a dependency's package may declare, by the customs that `goimports` also goes by: `yaml` for
 * `gopkg.in/yaml.v3`, `redis` for `github.com/redis/go-redis/v9`, and `v1` for `k8s.io/api/core/v1`.
 */
export function likelyNamesOf(importPath: string): string[] {
  const last = nameOf(importPath.replace(/\/v\d+$/, ""));
  const plain = last.replace(/^go-|\..*$|-go$/g, "");
  return [nameOf(importPath), plain, plain.replaceAll("-", ""), ...plain.split("-")];
}
