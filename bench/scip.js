/**
 * Compares `export --format scip` with another producer's index of the same folder, such as scip-typescript's:
 *
 *   node bench/scip.js ROOT OTHER.scip [--show]
 *
 * The two name symbols differently, so a symbol stands for the places at which it is defined. Locals, parameters, whole
 * modules and dependencies are left out on both sides. It needs the `scip` command, which also lints the export.
 */
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { printTable, spread } from "./support/figures.js";
import { inScratchFolder, run } from "./support/product.js";

const NO_SYMBOL = /^local |[)\]/]$/;
const scip = (...args) => execFileSync("scip", args, { maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "inherit"] });

/** The places of an index's definitions, and for the place of each reference those of what it means. */
function read(file) {
  const { documents } = JSON.parse(scip("print", "--json", file));
  const occurrences = documents.flatMap(({ relative_path: file, occurrences = [] }) =>
    occurrences
      .filter(({ symbol, range }) => !NO_SYMBOL.test(symbol) && range.length === 3 && range[2] > range[1])
      .map(({ symbol, range: [line, start, end], symbol_roles: roles }) => {
        return { file, symbol, place: `${file}:${line + 1}:${start}-${end}`, isDefinition: (roles & 1) === 1 };
      }),
  );
  const [definitions, references] = [new Map(), new Map()];
  const add = (map, key, values) => map.set(key, [...(map.get(key) ?? []), ...values]);
  for (const { symbol, place, isDefinition } of occurrences) if (isDefinition) add(definitions, symbol, [place]);
  for (const { symbol, place, isDefinition } of occurrences)
    if (!isDefinition && definitions.has(symbol)) add(references, place, definitions.get(symbol));
  const files = new Set(documents.map(({ relative_path: file }) => file));
  return { files, definitions: new Set([...definitions.values()].flat()), references };
}

function compare(ours, theirs, show) {
  const isShared = (place) => [ours, theirs].every(({ files }) => files.has(place.replace(/(:[\d-]+){2}$/, "")));
  const agree = (place) => ours.references.get(place)?.some((target) => theirs.references.get(place)?.includes(target));
  const share = (title, places, holds) => {
    const all = [...places].filter(isShared);
    const missed = all.filter((place) => !holds(place));
    for (const place of show ? spread(missed, 15) : [])
      console.log(`${title}: ${place}`, ours.references.get(place) ?? "", theirs.references.get(place) ?? "");
    return { measure: title, of: all.length, share: (1 - missed.length / all.length).toFixed(3) };
  };
  const placesIn = ({ references }, holds) =>
    [...references].flatMap(([place, targets]) => (holds(place, targets) ? place : []));
  return [
    share("Our definitions that are theirs too", ours.definitions, (place) => theirs.definitions.has(place)),
    share("Their definitions that are ours too", theirs.definitions, (place) => ours.definitions.has(place)),
    share(
      "References of both that agree",
      placesIn(ours, (place) => theirs.references.has(place)),
      agree,
    ),
    share(
      "Their references to shared definitions that we have",
      placesIn(theirs, (_, targets) => targets.some((target) => ours.definitions.has(target))),
      agree,
    ),
    share(
      "Our references to shared definitions that they have",
      placesIn(ours, (_, targets) => targets.some((target) => theirs.definitions.has(target))),
      agree,
    ),
  ];
}

const program = new Command().arguments("<root> <other>").option("--show", "print some of the differences").parse();
const [root, other] = program.args.map((each) => path.resolve(each));
await inScratchFolder(async (folder) => {
  const [db, file] = ["graph.db", "index.scip"].map((name) => path.join(folder, name));
  for (const args of [["reindex"], ["export", "--format", "scip", "--output", file]])
    run(...args, "--root", root, "--db", db);
  scip("lint", file);
  printTable(compare(read(file), read(other), program.opts().show));
  console.log(`Megabytes: ${[file, other].map((each) => (statSync(each).size / 1e6).toFixed(1)).join(", theirs ")}`);
});
