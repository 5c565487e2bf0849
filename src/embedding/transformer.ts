import { existsSync } from "node:fs";
import { join } from "node:path";
import { AutoModel, AutoTokenizer, env, mean_pooling } from "@huggingface/transformers";
import { TRANSFORMER_WEIGHTS } from "./model-choice.js";

const MAX_TOKENS = 128;

/** Runs a sentence transformer's ONNX export, and averages its tokens. */
export async function loadTransformer(
  folder: string,
  threads: number,
): Promise<(text: string) => Promise<Float32Array>> {
  env.allowRemoteModels = false;
  env.useFSCache = false;
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  const model = await AutoModel.from_pretrained(folder, {
    dtype: existsSync(join(folder, TRANSFORMER_WEIGHTS.q8)) ? "q8" : "fp32",
    session_options: { intraOpNumThreads: threads, interOpNumThreads: 1 },
  });
  return async (text) => {
    const input = tokenizer(text, { truncation: true, max_length: MAX_TOKENS });
    const output = await model(input);
    return (output.sentence_embedding ?? mean_pooling(output.last_hidden_state, input.attention_mask)).data;
  };
}
