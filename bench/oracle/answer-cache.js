import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript5";
import { findExpectedCalls } from "./expected-calls.js";
import { isGitRoot, runGit } from "./repository-files.js";

/** Returns the oracle's answers, from `cacheFolder` when they are known to be current. */
export function loadExpectedCalls(root, listedFiles, cacheFolder) {
  // A commit identifies the sources only while the work tree is clean.
  if (!cacheFolder || !isGitRoot(root) || runGit(root, "status", "--porcelain") !== "") {
    return findExpectedCalls(root, listedFiles);
  }
  const cacheFile = path.join(cacheFolder, `${path.basename(root)}-${cacheKey(root)}.json`);
  if (existsSync(cacheFile)) {
    const cached = JSON.parse(readFileSync(cacheFile, "utf8"));
    if (listedFiles.every((file) => file in cached)) return cached;
  }
  const sitesByFile = findExpectedCalls(root, listedFiles);
  const unfinishedFile = `${cacheFile}.${process.pid}`;
  mkdirSync(cacheFolder, { recursive: true });
  writeFileSync(unfinishedFile, JSON.stringify(sitesByFile));
  renameSync(unfinishedFile, cacheFile);
  return sitesByFile;
}

function cacheKey(root) {
  const oracleSources = readdirSync(import.meta.dirname)
    .sort()
    .map((file) => readFileSync(path.join(import.meta.dirname, file), "utf8"));
  const inputs = [root, runGit(root, "rev-parse", "HEAD"), ts.version, oracleSources];
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex").slice(0, 16);
}
