// Engines that are faster than the bundled ones, and that are downloaded only if the user agrees.
import { openTree } from "../indexer/changes.js";
import type { LanguageHealth } from "../indexer/health.js";
import type { FasterEngine, LanguageSupport } from "../languages/language.js";
import { LANGUAGE_SUPPORTS, supportFor } from "../languages/registry.js";
import { isAllowed } from "../lsp/programs.js";
import { messageOf, UserError } from "../model/errors.js";
import type { Location } from "../workspace/location.js";
import { findPrograms, ownProgramsFolder } from "../workspace/runtime/find-program.js";
import { log } from "./output.js";

type Offering = LanguageSupport & { readonly fasterEngine: FasterEngine };

const offersFor = (root: string): Offering[] =>
  LANGUAGE_SUPPORTS.filter((support): support is typeof support & Offering => {
    const name = support.fasterEngine?.name;
    return name !== undefined && isAllowed(name) && findPrograms(name, root).length === 0;
  });

/**
 * Installs the missing engines of the project's languages: all with `--install-engines`, and else those that a person at
 * a terminal accepts. Says whether none failed. The bundled engine does the work of one that did.
 */
export async function offerEngines(
  location: Location,
  { installEngines, yes }: { readonly installEngines?: boolean; readonly yes?: boolean },
): Promise<boolean> {
  const mayAsk = !yes && process.stdin.isTTY && process.stderr.isTTY;
  const offers = installEngines || mayAsk ? offersFor(location.root) : [];
  if (offers.length === 0) return true;
  const files = (await openTree(location)).walk().filter(({ skipped }) => !skipped);
  let isWell = true;
  for (const offer of offers) {
    if (!files.some(({ path }) => supportFor(path) === offer)) continue;
    if (!installEngines && !(await isAccepted(offer))) continue;
    const { name, version, install } = offer.fasterEngine;
    log(`Installing ${name} ${version} into ${ownProgramsFolder()}`);
    await install(location.root).catch((error: unknown) => {
      log(`${name} was not installed: ${messageOf(error)}\nTo try again, run: truegraph init --install-engines`);
      isWell = false;
    });
  }
  return isWell;
}

/** For `status`: a line for each language that could have a faster engine. */
export function describeOffers(root: string, languages: readonly LanguageHealth[]): string[] {
  return offersFor(root)
    .filter(({ extensions }) => languages.some(({ language }) => Object.values(extensions).includes(language)))
    .map(({ id, fasterEngine: { name } }) => `${name} indexes ${id} faster. Get it: truegraph init --install-engines`);
}

async function isAccepted({ id, fasterEngine: { name, version, download } }: Offering): Promise<boolean> {
  const { confirm, isCancel } = await import("@clack/prompts");
  const answer = await confirm({
    message: `${name} indexes ${id} faster. Install ${name} ${version} into truegraph's cache (${download})?`,
    output: process.stderr,
  });
  if (isCancel(answer)) throw new UserError("Cancelled: nothing was installed or indexed.");
  return answer;
}
