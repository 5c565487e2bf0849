// The build puts this in the place of onnxruntime-node's own loader. The runtime's binaries for six systems take
// 98 MB, so they are shipped compressed, and those for this system are unpacked when a model first runs.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { env } from "onnxruntime-common";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../model/errors.js";
import { packedNamesIn, readPacked } from "../workspace/runtime/packed.js";

const { platform, arch } = process;
const PACKED = `onnxruntime-node/bin/napi-v3/${platform}/${arch}`;
const FOLDER = resolve(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  `truegraph/onnxruntime-${env.versions.common}-${platform}-${arch}`,
);

for (const name of packedNamesIn(PACKED)) {
  const file = join(FOLDER, name);
  const bytes = readPacked(`${PACKED}/${name}`);
  if (existsSync(file) && readFileSync(file).equals(bytes)) continue;
  try {
    mkdirSync(FOLDER, { recursive: true });
    writeFileAtomic.sync(file, bytes);
  } catch (error) {
    throw new Error(
      `its runtime cannot be unpacked to ${FOLDER} (${messageOf(error)}); set XDG_CACHE_HOME to a folder that can be written`,
    );
  }
}

export const binding: unknown = createRequire(import.meta.url)(join(FOLDER, "onnxruntime_binding.node"));
