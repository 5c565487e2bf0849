import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TEST_PATH } from "../answers/grading.js";
import { PROBES, probeIn } from "../support/edit-probes.js";
import { median } from "../support/figures.js";
import { timedWay, withServer } from "./server.js";

const POLLING_MS = 10;
const SETTLING_MS = 2000;
/** Longer than a peer's quiet time before it syncs, so that each edit stands alone. */
const PAUSE_MS = 700;

/**
 * Adds a function and its caller to a file under a running server, and asks for its callers until they show. The
 * session's first edit may have to start an engine, and is reported apart. Then each file is edited twice.
 */
export async function timeEdits(place, { questions, editedFiles }) {
  const files = filesToEdit(place, questions).slice(0, editedFiles);
  if (files.length === 0) throw new Error(`no ${Object.keys(PROBES).join(", ")} file to edit`);
  const originals = files.map((file) => readFileSync(path.join(place.root, file)));
  const probes = files.map((file) => ({ file, write: probeIn(place.root, file) }));
  try {
    return await withServer(place, async (ask) => {
      await ask(timedWay(place, "definition"), questions[0].asked);
      await sleep(SETTLING_MS);
      const times = [];
      for (const [index, { file, write }] of [probes[0], ...probes, ...probes].entries()) {
        const name = `benchProbe${index}x`;
        const asked = { kind: "callers", name, fullName: name, file };
        const started = performance.now();
        write(name, 0);
        for (;;) {
          const { text, entries } = await ask(timedWay(place, "callers"), asked);
          if (text.includes(`use${name}`) && entries.some((entry) => entry.file === file)) break;
          await sleep(POLLING_MS);
        }
        times.push(performance.now() - started);
        await sleep(PAUSE_MS);
      }
      return { firstEditMs: times[0], editMs: median(times.slice(1)) };
    });
  } finally {
    for (const [index, file] of files.entries()) writeFileSync(path.join(place.root, file), originals[index]);
  }
}

/** The build includes the files of called functions. One peer hides tests, and a link could lead out of the copy. */
function filesToEdit({ root }, questions) {
  const files = questions.filter(({ asked }) => asked.kind === "callers").map(({ asked }) => asked.file);
  return [...new Set(files)].filter((file) => {
    const absolute = path.join(root, file);
    const isOrdinary = path.extname(file) in PROBES && !file.endsWith(".d.ts") && !TEST_PATH.test(file);
    return isOrdinary && realpathSync(absolute) === absolute;
  });
}
