import { extname } from "node:path";
import { goSupport } from "./go/support.js";
import type { LanguageSupport } from "./language.js";
import { phpSupport } from "./php/support.js";
import { protoSupport } from "./proto/support.js";
import { pythonSupport } from "./python/support.js";
import { rustSupport } from "./rust/support.js";
import { typescriptSupport } from "./typescript/support.js";
import { unaidedSupports } from "./unaided/supports.js";

export const LANGUAGE_SUPPORTS: readonly LanguageSupport[] = [
  typescriptSupport,
  pythonSupport,
  goSupport,
  rustSupport,
  phpSupport,
  protoSupport,
  ...unaidedSupports,
];

export function supportFor(path: string): LanguageSupport | undefined {
  const extension = extname(path).toLowerCase();
  return LANGUAGE_SUPPORTS.find((support) => extension in support.extensions);
}

export function languageOf(path: string): string | undefined {
  return supportFor(path)?.extensions[extname(path).toLowerCase()];
}

export function isConfig(path: string): boolean {
  return LANGUAGE_SUPPORTS.some((support) => support.isConfig(path));
}
