/**
 * Compares an export's call edges with the oracle's, in the source files that the export lists.
 *
 * An edge is its file, line and target, so repeats on one line count once. It matches a target when its symbol has
 * the target's file and name, and a line range that holds the declaration, or when it so matches one of
 * the target's alternatives. Each edge gets one verdict:
 *
 * - correct: it matches a target that the contract demands.
 * - optional: the oracle agrees, but the contract does not say that the target is a symbol. No ratio counts it.
 * - unverifiable: the oracle has no answer at its site. Edges carry no column, so that site must bear the target's
 *   name, or be on a line where no site has an answer. Only strict precision counts it, as false.
 * - false: anything else.
 *
 * A demanded target is missed unless an exact edge matches it, even when the export lacks its symbol or its file.
 * With `countInferred`, inferred edges stand beside the exact ones in every ratio.
 */
export const exportedFiles = (rows) => rows.filter((row) => row.type === "file").map((row) => row.file_path);

export function scoreCalls(sitesByFile, rows, { countInferred = false } = {}) {
  const symbols = new Map(rows.filter((row) => row.type === "symbol").map((row) => [row.id, row]));
  const listedFiles = new Set(exportedFiles(rows).filter((file) => Object.hasOwn(sitesByFile, file)));
  const createVerdicts = () => ({ correct: [], optional: [], unverifiable: [], false: [] });
  const score = {
    exact: createVerdicts(),
    inferred: createVerdicts(),
    counted: createVerdicts(),
    missed: [],
    expected: 0,
  };

  for (const place of groupByLine(sitesByFile, listedFiles, rows)) {
    for (const edge of place.edges) {
      score[edge.resolution][judgeEdge(symbols.get(edge.to), place)].push({ ...place, subject: edge.to });
    }
    const counted = place.edges.filter((edge) => countInferred || edge.resolution === "exact");
    const reachedIds = [...new Set(counted.map((edge) => edge.to))];
    for (const id of reachedIds) score.counted[judgeEdge(symbols.get(id), place)].push({ ...place, subject: id });
    const reached = reachedIds.map((id) => symbols.get(id));
    for (const target of place.targets.filter(({ optional }) => !optional)) {
      score.expected += 1;
      if (!reached.some((symbol) => matches(symbol, target))) {
        score.missed.push({ ...place, subject: describeTarget(target) });
      }
    }
  }
  const { correct, false: wrong, unverifiable } = score.counted;
  return {
    ...score,
    files: listedFiles.size,
    unlistedFiles: Object.keys(sitesByFile).filter((file) => !listedFiles.has(file)).length,
    precision: ratio(correct.length, correct.length + wrong.length),
    strictPrecision: ratio(correct.length, correct.length + wrong.length + unverifiable.length),
    recall: ratio(score.expected - score.missed.length, score.expected),
  };
}

export const describeTarget = ({ file, name, lines }) => `${file}:${lines[0]} ${name}`;

const ratio = (part, whole) => (whole === 0 ? undefined : part / whole);

function groupByLine(sitesByFile, listedFiles, rows) {
  const places = new Map();
  const placeAt = (file, line) => {
    const key = `${file}:${line}`;
    if (!places.has(key)) places.set(key, { file, line, sites: [], edges: [] });
    return places.get(key);
  };
  for (const file of listedFiles) {
    for (const site of sitesByFile[file]) placeAt(file, site.line).sites.push(site);
  }
  for (const row of rows) {
    const isScored = row.type === "edge" && row.kind === "calls" && listedFiles.has(row.file_path);
    if (isScored) placeAt(row.file_path, row.line).edges.push(row);
  }
  return [...places.values()].map((place) => ({
    ...place,
    edges: distinct(place.edges, (edge) => `${edge.resolution} ${edge.to}`),
    targets: distinct(
      place.sites.flatMap((site) => site.targets),
      (target) => `${target.optional} ${describeTarget(target)}`,
    ),
  }));
}

const distinct = (items, keyOf) => [...new Map(items.map((item) => [keyOf(item), item])).values()];

const matches = (symbol, target) => [target, ...(target.alternatives ?? [])].some((one) => declares(symbol, one));

const declares = (symbol, target) =>
  symbol?.file_path === target.file &&
  symbol.name === target.name &&
  target.lines.some((line) => symbol.line <= line && line <= symbol.end_line);

function judgeEdge(symbol, { sites, targets }) {
  const matched = targets.filter((target) => matches(symbol, target));
  if (matched.length > 0) return matched.every(({ optional }) => optional) ? "optional" : "correct";
  const unanswered = sites.filter(({ answered }) => !answered);
  const isUnverifiable = unanswered.some(({ name }) => name === symbol?.name || unanswered.length === sites.length);
  return symbol && isUnverifiable ? "unverifiable" : "false";
}
