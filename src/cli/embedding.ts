import { launch } from "../embedding/launch.js";
import { chooseModel } from "../embedding/model-choice.js";
import { type EmbeddingState, embeddingState, hasJustFailed, isBeingComputed, isComplete } from "../embedding/state.js";
import { messageOf } from "../model/errors.js";
import { VectorFile } from "../store/vector-file.js";
import type { Location } from "../workspace/location.js";
import { readIndex } from "./indexing.js";
import { log } from "./output.js";
import { ProgressLine } from "./progress.js";

const PROGRESS_MS = 500;

/** Leaves missing vectors to a process that outlives the command, and says whether it started one. */
export async function embedInBackground(location: Location): Promise<boolean> {
  const model = chooseModel(location.db);
  if (!model || hasJustFailed(model)) return false;
  try {
    const vectors = VectorFile.open(model.vectorFile);
    const isDone = await readIndex(location, (index) => isComplete(model, vectors, index));
    vectors?.connection.close();
    if (isDone !== false || isBeingComputed(model)) return false;
  } catch (error) {
    log(`The vectors cannot be updated: ${messageOf(error)}`);
    return false;
  }
  launch(location, model, "detached")
    .on("error", (error) => log(`The vectors cannot be updated: ${error.message}`))
    .unref();
  return true;
}

/** Computes the missing vectors, with progress. A model that cannot be had is no failure of the command. */
export async function embedNow(location: Location): Promise<EmbeddingState | undefined> {
  const model = chooseModel(location.db);
  if (model) {
    const { Embedder } = await import("../embedding/embedder.js");
    const embedder = new Embedder(location, model, "foreground");
    const line = new ProgressLine(false);
    const timer = setInterval(() => {
      const file = embedder.space?.file;
      const progress = file?.unlessDamaged(() => file.connection.meta("progress"), undefined);
      line.say(progress ? `Embedding: ${progress.done}/${progress.total}` : `Loading ${model.name}`);
    }, PROGRESS_MS);
    await embedder.catchUp();
    clearInterval(timer);
    line.clear();
    await embedder.close();
  }
  return readIndex(location, (index) => embeddingState(model, index));
}

export const describeEmbeddings = ({ state, reason }: EmbeddingState): string => `Embeddings: ${state} (${reason})`;
