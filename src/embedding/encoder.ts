import { rmSync } from "node:fs";
import { messageOf } from "../model/errors.js";
import { isOnDisk, type ModelChoice } from "./model-choice.js";
import { isStaticModel, loadStaticModel } from "./static-model.js";

/** Embeds one text. In a batch, a quantised model's answer for each text would depend on the others. */
export type Encoder = (text: string) => Promise<Float32Array>;

/** Downloads the model if need be. A copy of ours that does not work is deleted, if the next try can fetch it anew. */
export async function loadEncoder(model: ModelChoice, threads: number): Promise<Encoder> {
  const { folder, isFromHub } = model;
  const isOffline = /^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE?.trim() ?? "");
  if (!isOnDisk(model)) {
    if (!isFromHub) throw new Error("it is neither a name such as owner/model nor a folder with a model's weights");
    if (isOffline) throw new Error("it is not downloaded, and HF_HUB_OFFLINE forbids that");
    await (await import("./download.js")).download(model);
  }
  // This comes first, because a runtime that does not load on this system is no fault of the download.
  const runtime = await import("./transformer.js");
  try {
    const encode = isStaticModel(folder) ? loadStaticModel(folder) : await runtime.loadTransformer(folder, threads);
    await encode("warm up");
    return encode;
  } catch (error) {
    if (isFromHub && !isOffline) rmSync(folder, { recursive: true, force: true });
    throw new Error(`its files could not be loaded (${messageOf(error).split("\n")[0]})`);
  }
}
