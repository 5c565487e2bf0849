/**
 * Gives each method its bases, in languages where a method overrides whichever has its name in a type above. Methods
 * that are `isApart`, such as private and static ones, only optionally do.
 */
export function withOverridesByName(declarationsByFile) {
  const all = Object.entries(declarationsByFile).flatMap(([file, list]) => list.map((item) => ({ file, item })));
  const types = new Map();
  const typeAt = (file, line, name) => {
    const key = `${file}:${line}:${name}`;
    if (!types.has(key)) types.set(key, { bases: [], methods: new Map() });
    return types.get(key);
  };
  for (const { file, item } of all) {
    if (item.kind === "type") typeAt(file, item.line, item.name).bases.push(...item.bases);
    if (item.kind === "method") typeAt(file, item.scope, item.owner).methods.set(item.name, { file, ...item });
  }

  const nearestAbove = (type, name, trail) =>
    type.bases.flatMap((base) => {
      const above = typeAt(base.file, base.line, base.name);
      if (trail.includes(above)) return [];
      const method = above.methods.get(name);
      const found = method
        ? [{ file: method.file, line: method.line, name, optional: method.isApart }]
        : nearestAbove(above, name, [...trail, above]);
      return found.map((one) => ({ ...one, optional: one.optional || base.optional }));
    });
  for (const { file, item } of all.filter(({ item }) => item.kind === "method")) {
    const owner = typeAt(file, item.scope, item.owner);
    item.bases = nearestAbove(owner, item.name, [owner]).map((base) => ({
      ...base,
      optional: Boolean(base.optional || item.isApart),
    }));
  }
  return declarationsByFile;
}
