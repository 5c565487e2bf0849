// Model2Vec models, such as the potion family: a text's vector is the sum of a table's rows for its tokens.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { readText } from "../workspace/text.js";
import { STATIC_WEIGHTS } from "./model-choice.js";

interface TensorEntry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

const READERS: Readonly<Record<string, (bytes: ArrayBuffer) => ArrayLike<number>>> = {
  F64: (bytes) => new Float64Array(bytes),
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => {
    const halves = Float32Array.from({ length: 1 << 16 }, (_, bits) => fromHalf(bits));
    return new Float32Array(new Uint16Array(bytes)).map((bits) => halves[bits] ?? 0);
  },
  I64: (bytes) => Int32Array.from(new BigInt64Array(bytes), Number),
  I32: (bytes) => new Int32Array(bytes),
  I8: (bytes) => new Int8Array(bytes),
};

export function isStaticModel(folder: string): boolean {
  return /"(model2vec|StaticModel|apply_pca)"/.test(readText(join(folder, "config.json")));
}

export function loadStaticModel(folder: string): (text: string) => Promise<Float32Array> {
  const definition = JSON.parse(readText(join(folder, "tokenizer.json")));
  const tokenizer = new Tokenizer(definition, {});
  const unknown = definition.model.unk_id ?? tokenizer.token_to_id(definition.model.unk_token);
  const file = readFileSync(join(folder, STATIC_WEIGHTS));
  const start = 8 + Number(file.readBigUInt64LE());
  const entries: Readonly<Record<string, TensorEntry>> = JSON.parse(file.toString("utf8", 8, start));
  const [table, weights, mapping] = ["embeddings", "weights", "mapping"].map((name) => {
    const entry = entries[name];
    if (!entry) return undefined;
    const [from, to] = entry.data_offsets;
    if (start + to > file.length) throw new Error(`${STATIC_WEIGHTS} is cut short`);
    return READERS[entry.dtype]?.(new Uint8Array(file.subarray(start + from, start + to)).buffer);
  });
  const width = entries.embeddings?.shape[1];
  if (!table || !width) throw new Error(`${STATIC_WEIGHTS} has no table of embeddings`);
  return async (text) => {
    const sum = new Float32Array(width);
    for (const token of tokenizer.encode(text, { add_special_tokens: false }).ids) {
      const row = (mapping?.[token] ?? token) * width;
      const weight = token === unknown ? 0 : (weights?.[token] ?? 1);
      for (let at = 0; at < width; at++) sum[at] = (sum[at] ?? 0) + weight * (table[row + at] ?? 0);
    }
    return sum;
  };
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}
