import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../support/figures.js";
import { timedWay, withServer } from "./server.js";

const SETTLING_MS = 2000;

const ofKind = (questions, kind) => questions.map(({ asked }) => asked).filter((asked) => asked.kind === kind);

/** From the spawn to a reply that names a place, since a server may well say "not ready" at once. */
export function timeFirstAnswer(place, { questions }) {
  const started = performance.now();
  return withServer(place, async (ask) => {
    for (const asked of ofKind(questions, "definition")) {
      const { entries } = await ask(timedWay(place, "definition"), asked);
      if (entries.length > 0) return { firstAnswerMs: performance.now() - started };
    }
    throw new Error("it found no definition");
  });
}

/** Each question is timed the second time that it is asked, once the server has had time to check the disk. */
export function timeWarmQueries(place, { questions }) {
  return withServer(place, async (ask) => {
    const medianOf = async (kind) => {
      const times = [];
      for (const asked of ofKind(questions, kind)) times.push((await ask(timedWay(place, kind), asked)).milliseconds);
      return times.length > 0 ? median(times) : undefined;
    };
    const askAll = async () => ({ callersMs: await medianOf("callers"), definitionMs: await medianOf("definition") });
    await askAll();
    await sleep(SETTLING_MS);
    return askAll();
  });
}
