import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { vectorFolderOf } from "../store/index-file.js";
import { stampAt } from "../workspace/stamps.js";
import { hashOf } from "../workspace/text.js";

const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
const DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

export const STATIC_WEIGHTS = "model.safetensors";
export const TRANSFORMER_WEIGHTS = { q8: "onnx/model_quantized.onnx", fp32: "onnx/model.onnx" } as const;
const WEIGHTS = [STATIC_WEIGHTS, ...Object.values(TRANSFORMER_WEIGHTS)];

export interface ModelChoice {
  /** As the user gave it. */
  readonly name: string;
  /** Whether the folder is our own copy of a model on the hub, and not the user's. */
  readonly isFromHub: boolean;
  readonly folder: string;
  /** Where this project's vectors from this model are kept. */
  readonly vectorFile: string;
}

/** The model to use, or nothing if embeddings are off. A repository's settings have no say: they must name no host. */
export function chooseModel(db: string): ModelChoice | undefined {
  const { TRUEGRAPH_EMBEDDINGS = "", TRUEGRAPH_MODEL, XDG_CACHE_HOME } = process.env;
  if (/^(off|0|false|no)$/i.test(TRUEGRAPH_EMBEDDINGS.trim())) return undefined;
  const name = TRUEGRAPH_MODEL?.trim() || DEFAULT_MODEL;
  // The working folder is often the repository, which must not be able to stand in for the default model.
  const isFromHub = HUB_NAME.test(name) && (name === DEFAULT_MODEL || !existsSync(name));
  const folder = isFromHub
    ? resolve(XDG_CACHE_HOME || join(homedir(), ".cache"), "truegraph/models", name)
    : resolve(name.replace(/^~(?=[\\/])/, homedir()));
  const identity = isFromHub ? name : [folder, ...WEIGHTS.map((file) => stampAt(join(folder, file)))].join();
  return { name, isFromHub, folder, vectorFile: join(vectorFolderOf(db), `${hashOf(identity).slice(0, 12)}.db`) };
}

/** The default model is taken at the commit that was measured, whatever is published under its name later. */
export function revisionOf({ name }: ModelChoice): string {
  return name === DEFAULT_MODEL ? DEFAULT_REVISION : "main";
}

/** The weights are the last file of a download. */
export function isOnDisk({ folder }: ModelChoice): boolean {
  return WEIGHTS.some((file) => existsSync(join(folder, file)));
}
