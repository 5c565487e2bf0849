import type { FileRole } from "../model/graph.js";
import { isTestPath } from "./conventions.js";
import { conventionsAt } from "./registry.js";

const GENERATED_PATH =
  /(^|\/)_*generated_*\/|[._](generated|gen|pb|pb2|pb2_grpc)\.[\w.]+$|[.-]lock\.\w+$|\.(lock|snap)$/;
const GENERATED_HEADER = /^\s*(\/\/|\/?\*|#).*(@generated|do not edit|auto-?generated (by|from|file))/im;

export function roleOf(path: string, text: string): FileRole {
  if (isTestPath(path, conventionsAt(path))) return "test";
  return GENERATED_PATH.test(path) || GENERATED_HEADER.test(text.slice(0, 500)) ? "generated" : "main";
}
