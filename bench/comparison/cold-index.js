import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { runWatched } from "../support/watched-process.js";
import { makeCold } from "./place.js";

export async function indexCold(place, { language }) {
  const { contender, program, root, env, limitSeconds } = place;
  makeCold(place);
  const options = { cwd: root, env, limitSeconds };
  const { milliseconds, megabytes, output } = await runWatched(program, contender.indexArguments, options);
  contender.checkIndexing?.(output, language);
  const folder = path.join(root, contender.indexFolder);
  const files = readdirSync(folder, { recursive: true }).map((file) => statSync(path.join(folder, file)));
  const bytes = files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
  return { indexSeconds: milliseconds / 1000, peakMegabytes: megabytes, indexMegabytes: bytes / 1e6 };
}
