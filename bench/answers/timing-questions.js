// Questions for the measures that only take times. They come from truegraph's graph, since an oracle can take hours.
import { exportedRows } from "../support/product.js";
import { MOST_ANSWERS, shuffled } from "./questions.js";

/** Each is about a function or a method that another file calls. */
export function timingQuestions(root, { count, seed }) {
  const rows = exportedRows("--root", root);
  const callersOf = new Map();
  for (const { type, kind, to, file_path } of rows)
    if (type === "edge" && kind === "calls")
      callersOf.set(to, [...(callersOf.get(to) ?? []).slice(0, MOST_ANSWERS), file_path]);
  const subjects = rows.filter(({ type, kind, id, file_path }) => {
    const callers = callersOf.get(id) ?? [];
    const isPlain = type === "symbol" && /^(function|method)$/.test(kind) && /#[\w.]+$/.test(id);
    return isPlain && callers.length <= MOST_ANSWERS && callers.some((file) => file !== file_path);
  });
  return shuffled(
    subjects.map((row) => ({ ...row, key: row.id })),
    seed,
  )
    .slice(0, count)
    .flatMap(({ id, name, file_path }) => {
      const fullName = id.slice(file_path.length + 1);
      return [
        { asked: { kind: "callers", name, fullName, file: file_path } },
        { asked: { kind: "definition", name, fullName } },
      ];
    });
}
