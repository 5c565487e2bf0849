/**
 * Gives each method its bases, in languages where a method overrides whichever has its name in a type above. Methods
 * that are `isApart`, such as private and static ones, only optionally do. A base without a file is one that the engine
 * could not find, and optionally stands for every type of its name.
 */
export function withOverridesByName(declarationsByFile) {
  const all = Object.entries(declarationsByFile).flatMap(([file, list]) => list.map((item) => ({ file, item })));
  const types = new Map();
  const typeAt = (file, line, name) => {
    const key = `${file}:${line}:${name}`;
    if (!types.has(key)) types.set(key, { bases: [], methods: new Map() });
    return types.get(key);
  };
  const guessesAt = (name) =>
    all
      .filter(({ item }) => item.kind === "type" && item.name === name)
      .map(({ file, item }) => ({ file, line: item.line, name, optional: true }));
  for (const { file, item } of all) {
    item.bases = item.bases.flatMap((base) => (base.file ? [base] : guessesAt(base.name)));
    if (item.kind === "type") typeAt(file, item.line, item.name).bases.push(...item.bases);
    if (item.kind === "method") typeAt(file, item.scope, item.owner).methods.set(item.name, { file, item });
  }

  const nearestAbove = (type, name, trail = [type]) =>
    type.bases.flatMap((base) => {
      const above = typeAt(base.file, base.line, base.name);
      if (trail.includes(above)) return [];
      const method = above.methods.get(name);
      const found = method ? [{ method, optional: method.item.isApart }] : nearestAbove(above, name, [...trail, above]);
      // Where a type inherits the name twice, tools differ on which of the two is the nearer.
      const isDoubtful = base.optional || found.some((one) => one.method !== found[0].method);
      return found.map((one) => ({ ...one, optional: one.optional || isDoubtful }));
    });
  const link = ({ item }, above, optional) =>
    item.bases.push({ file: above.file, line: above.item.line, name: item.name, optional: Boolean(optional) });
  const namesIn = (type, trail = []) =>
    trail.includes(type)
      ? []
      : [
          ...type.methods.keys(),
          ...type.bases.flatMap((base) => namesIn(typeAt(base.file, base.line, base.name), [...trail, type])),
        ];
  for (const type of [...types.values()]) {
    for (const name of new Set(namesIn(type))) {
      const own = type.methods.get(name);
      const inherited = nearestAbove(type, name);
      for (const { method, optional } of inherited) {
        if (own) link(own, method, optional || own.item.isApart);
        // A method that a class inherits may implement an interface that only the class names.
        else for (const other of inherited) if (other.method !== method) link(other.method, method, true);
      }
    }
  }
  return declarationsByFile;
}
