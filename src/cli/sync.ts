import { counted } from "../model/words.js";
import type { Location } from "../workspace/location.js";
import { embedInBackground } from "./embedding.js";
import { updateIndex } from "./indexing.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";

export async function sync(
  location: Location,
  options: { readonly json?: boolean; readonly inBackground?: boolean },
): Promise<ExitStatus> {
  const started = performance.now();
  const isInBackground = options.inBackground ?? false;
  const { finished, changed, resolved, problems } = await updateIndex(location, {
    retryFailures: true,
    isInBackground,
  });
  if (!finished) return EXIT.done;
  const elapsed = Math.round(performance.now() - started);
  if (options.json) print(JSON.stringify({ changed_files: changed, resolved_files: resolved, duration_ms: elapsed }));
  else
    print(
      changed + resolved === 0
        ? "Up to date."
        : `${counted(changed, "file")} changed, ${resolved} resolved, in ${elapsed} ms.`,
    );
  await embedInBackground(location);
  for (const problem of problems) log(problem);
  return problems.length > 0 ? EXIT.failed : EXIT.done;
}
