const TEST_FILE = /(^|\/)(tests?|e2e|__tests__)\/|[._](test|spec)\.\w+$|(^|\/)(test_[^/]*|tests\.py)$/;
/** A label names the line of the address, and an edge that of the callee. */
const LINES_OF_A_CALL = 12;

const placeOf = (text) => ({
  file: text.slice(0, text.lastIndexOf(":")),
  line: Number(text.slice(text.lastIndexOf(":") + 1)),
});

const protocolOf = (label) => (/^[A-Z]+ /.test(label) ? "http" : label.split(" ")[0]);

/**
 * Compares the rows of an export with labels. Only edges within the labels' `paths` and `protocols` count. A label's
 * `from` may list several places, such as a base class's method and its callers, and any of them will do.
 */
export function scoreLinks(rows, { paths, protocols, links }) {
  const symbols = new Map(rows.filter(({ type }) => type === "symbol").map((row) => [row.id, row]));
  const extentOf = (id) => symbols.get(id) ?? { file_path: id, line: 1, end_line: Number.POSITIVE_INFINITY };
  const isCovered = (file) => paths.some((prefix) => file.startsWith(prefix)) && !TEST_FILE.test(file);
  const edges = rows.filter(
    ({ kind, file_path, to, label }) =>
      kind === "communicates_with" &&
      (protocols?.includes(protocolOf(label)) ?? true) &&
      isCovered(file_path) &&
      isCovered(extentOf(to).file_path),
  );
  const holds = (id, { file, line }) => {
    const { file_path, line: first, end_line } = extentOf(id);
    return file_path === file && first <= line && line <= end_line;
  };
  const startsAt = (edge, place) => holds(edge.from, place) && Math.abs(edge.line - place.line) <= LINES_OF_A_CALL;
  const agree = (edge, { from, to }) =>
    holds(edge.to, placeOf(to)) && [from].flat().some((place) => startsAt(edge, placeOf(place)));
  return {
    edges,
    wrong: edges.filter((edge) => !links.some((link) => agree(edge, link))),
    missed: links.filter((link) => !edges.some((edge) => agree(edge, link))),
  };
}
