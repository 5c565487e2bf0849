import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../model/errors.js";
import { type ModelChoice, STATIC_WEIGHTS, TRANSFORMER_WEIGHTS } from "./model-choice.js";
import { isStaticModel } from "./static-model.js";

/** Copies a model from the hub. Only its name is sent. */
export async function download(model: ModelChoice): Promise<void> {
  await fetchFirst(model, ["config.json"]);
  await fetchFirst(model, ["tokenizer.json"]);
  if (isStaticModel(model.folder)) return fetchFirst(model, [STATIC_WEIGHTS]);
  await fetchFirst(model, ["tokenizer_config.json"]);
  await fetchFirst(model, Object.values(TRANSFORMER_WEIGHTS));
}

async function fetchFirst({ name, folder }: ModelChoice, files: readonly string[]): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  let refusal = "";
  for (const file of files) {
    try {
      const response = await fetch(`${hub}/${name}/resolve/main/${file}`);
      refusal = `HTTP ${response.status} for ${file}`;
      if (!response.ok) continue;
      const bytes = Buffer.from(await response.arrayBuffer());
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      return await writeFileAtomic(join(folder, file), bytes);
    } catch (error) {
      refusal = messageOf(error instanceof Error && error.cause ? error.cause : error) || messageOf(error);
      break;
    }
  }
  throw new Error(`its download from ${hub.replace(/\/\/.*@/, "//")} failed (${refusal})`);
}
