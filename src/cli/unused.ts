import { groupBy } from "../model/collections.js";
import { shownPath } from "../model/paths.js";
import { counted } from "../model/words.js";
import type { QueryContext } from "../query/context.js";
import { unusedSymbols } from "../query/unused/unused.js";
import type { Location } from "../workspace/location.js";
import { EXIT, type ExitStatus, print } from "./output.js";
import { withGraph } from "./shell-call.js";

interface UnusedOptions {
  readonly pathGlob?: string;
  readonly json?: boolean;
}

/** It waits for the whole index, since any file that is left may hold a use. */
export function unused(location: Location, { pathGlob, json }: UnusedOptions): Promise<ExitStatus> {
  return withGraph(location, undefined, async (graph) => {
    const { nodes, note } = await (await graph()).read(Promise.resolve(), (context) => ({
      nodes: unusedSymbols(context, pathGlob),
      note: notJudged(context),
    }));
    if (json) print(JSON.stringify({ nodes, nodes_total: nodes.length, note }));
    else {
      const files = [...groupBy(nodes, ({ file_path }) => file_path)].flatMap(([path, inFile]) => [
        shownPath(path),
        ...inFile.map(({ id, kind, line, end_line }) => ` ${id.slice(path.length)} ${kind} L${line}-${end_line}`),
      ]);
      const title = nodes.length > 0 ? `unused ${nodes.length}:` : "Nothing is certain to be unused.";
      print([title, ...files, ...(note ? [`note: ${note}`] : [])]);
    }
    return EXIT.done;
  });
}

function notJudged({ catalog }: QueryContext): string | undefined {
  const faults = (["no engine", "outdated", "engine", "syntax"] as const).flatMap((cause) => catalog.faultsOf(cause));
  const counts = [...groupBy(faults, ({ language }) => language)].map(([language, files]) =>
    counted(files.length, `${language} file`),
  );
  return counts.length > 0
    ? `Not judged, as no engine read them in full: ${counts.join(", ")}. See truegraph status.`
    : undefined;
}
