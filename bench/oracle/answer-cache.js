import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ORACLES } from "./oracles.js";
import { isGitRoot, runGit } from "./repository-files.js";

export const loadExpectedCalls = (...request) => load("findExpectedCalls", ...request);

export const loadOutline = (language, root, cacheFolder) => load("findOutline", language, root, [], cacheFolder);

/** Returns the oracle's answers, from `cacheFolder` when they are known to be current. */
async function load(finder, language, root, listedFiles, cacheFolder) {
  const find = ORACLES[language][finder];
  // A commit identifies the sources only while the work tree is clean.
  if (!cacheFolder || !isGitRoot(root) || runGit(root, "status", "--porcelain") !== "") {
    return find(root, listedFiles);
  }
  const cacheFile = path.join(
    cacheFolder,
    `${path.basename(root)}-${language}-${finder}-${cacheKey(language, root)}.json`,
  );
  if (existsSync(cacheFile)) {
    const cached = JSON.parse(readFileSync(cacheFile, "utf8"));
    if (listedFiles.every((file) => file in cached)) return cached;
  }
  const answersByFile = await find(root, listedFiles);
  const unfinishedFile = `${cacheFile}.${process.pid}`;
  mkdirSync(cacheFolder, { recursive: true });
  writeFileSync(unfinishedFile, JSON.stringify(answersByFile));
  renameSync(unfinishedFile, cacheFile);
  return answersByFile;
}

/** Only the oracle's own sources count, so that work on one language keeps the answers for the others. */
function cacheKey(language, root) {
  const { engineVersion, SHARED_FOLDERS = [] } = ORACLES[language];
  const oracleFiles = [language, ...SHARED_FOLDERS].flatMap((folder) =>
    readdirSync(path.join(import.meta.dirname, folder), { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.join(folder, entry.name)),
  );
  const oracleSources = ["repository-files.js", "overrides-by-name.js", ...oracleFiles.sort()].map((file) =>
    readFileSync(path.join(import.meta.dirname, file), "utf8"),
  );
  const inputs = [root, runGit(root, "rev-parse", "HEAD"), engineVersion(), oracleSources];
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex").slice(0, 16);
}
