/**
 * Compares `relations` with `git grep -w` on a sample of an application's symbols. Each line that grep finds is either
 * in the uncut reply or left out, and two judges that share no code with the indexer look at the reply:
 *
 * - the language's oracle, for calls: a line on which it finds a call of the symbol must be in the reply, and among
 *   the callers or references if the reply is certain;
 * - a pattern, for files that are no source and no document: `.name`, `name(`, `|name` and `{% name` may be uses, so
 *   such a line must be in the reply, and the reply must not be certain.
 *
 * `--show` prints what they object to, and a sample of the other lines that were left out, for reading.
 */
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { loadExpectedCalls } from "./oracle/answer-cache.js";
import { commonestLanguage, ORACLES } from "./oracle/oracles.js";
import { millisecondsOf, percentile, printTable, spread } from "./support/figures.js";
import { exportedRows, inScratchFolder, run, serve } from "./support/product.js";

const NO_CODE = /\.(md|rst|txt|pot?|xlf|svg|s?css|less|lock|map|csv)$|lock\.\w+$|\/(lang|locales?|messages)\/|\.min\./;

const TEST = /(^|\/)(tests?|e2e|cypress)\/|[._](test|spec)\.\w+$/;

const shareCertain = (results) => `${results.filter(({ isCertain }) => isCertain).length} of ${results.length}`;

function grep(root, name) {
  const options = { cwd: root, encoding: "utf8", maxBuffer: 1 << 30 };
  const { stdout } = spawnSync("git", ["grep", "-z", "-I", "-n", "-w", "-F", "-e", name], options);
  return [...stdout.matchAll(/([^\0\n]+)\0(\d+)\0(.*)/g)].map(([, file, line, text]) => ({
    file,
    line: Number(line),
    text,
    place: `${file}:${line}`,
  }));
}

/** The places of a reply's edges, and of all else that it lists. */
async function uncutReply(server, id) {
  const [sites, others] = [new Set(), new Set()];
  for (let offset = 1; ; offset += 1000) {
    const reply = await server.ask("relations", { symbol: id, limit: 1000, offset });
    for (const node of ["callers", "references", "implementors"].flatMap((list) => reply[list] ?? []))
      for (const line of node.lines) sites.add(`${node.file_path}:${line}`);
    for (const { file_path, line } of reply.mentions ?? []) others.add(`${file_path}:${line}`);
    for (const place of reply.imported_at ?? []) others.add(place);
    if (!reply.truncated) return { sites, others, isCertain: reply.callers_certain, note: reply.note };
  }
}

function judge(symbol, hits, reply, { calls, sources, namesakeLines }) {
  const { name, file_path, line, end_line } = symbol;
  const isCall = (hit) =>
    (calls[hit.file] ?? []).some(
      (site) =>
        site.line === hit.line &&
        site.targets.some(
          (target) =>
            !target.optional &&
            target.file === file_path &&
            target.name === name &&
            target.lines.some((at) => at >= line && at <= end_line),
        ),
    );
  const usage = new RegExp(`[.|]${name}\\b(?![\\w-])|(?<![\\w-])${name}\\(|\\{% *${name}\\b`);
  const looksLikeUse = ({ file, text }) => !sources.has(file) && !NO_CODE.test(file) && usage.test(text);
  const unlinked = hits.filter(({ place }) => !reply.sites.has(place));
  const uses = unlinked.filter((hit) => isCall(hit) || (!symbol.isLocal && looksLikeUse(hit)));
  const leftOut = unlinked.filter(({ place }) => !reply.others.has(place));
  return {
    lacking: leftOut.filter((hit) => uses.includes(hit)),
    despiteCertainty: reply.isCertain ? uses : [],
    otherwiseLeftOut: leftOut.filter((hit) => !uses.includes(hit) && !namesakeLines.has(`${name} ${hit.place}`)),
  };
}

async function measure(root, db, { count, show, cache }) {
  const where = ["--root", root, "--db", db];
  run("sync", ...where);
  const rows = exportedRows(...where);
  const sources = new Set(rows.filter(({ type }) => type === "file").map(({ file_path }) => file_path));
  // An anonymous default export has no name to grep for.
  const symbols = rows.filter(({ type, name }) => type === "symbol" && /^\w+$/.test(name) && name !== "default");
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const namesakeLines = new Set([
    ...symbols.map(({ name, file_path, line }) => `${name} ${file_path}:${line}`),
    ...rows.flatMap(({ type, to, file_path, line }) =>
      type === "edge" && byId.has(to) ? `${byId.get(to).name} ${file_path}:${line}` : [],
    ),
  ]);
  const language = commonestLanguage([...sources]);
  const calls = await loadExpectedCalls(language, root, [...sources].filter(ORACLES[language].isSourcePath), cache);
  const declarations = new Map();
  for (const { name } of symbols) declarations.set(name, (declarations.get(name) ?? 0) + 1);
  const sample = spread(
    symbols.filter(({ kind }) => /^(function|method|class)$/.test(kind)),
    count,
  );

  const [json, text] = [await serve(...where), await serve(...where, "--format", "text")];
  const findings = { lacking: [], despiteCertainty: [], otherwiseLeftOut: [] };
  const results = [];
  for (const symbol of sample) {
    const hits = grep(root, symbol.name);
    const reply = await uncutReply(json, symbol.id);
    const owner = byId.get(symbol.id.slice(0, symbol.id.lastIndexOf(".")));
    const isLocal = symbol.kind !== "method" && /^(function|method)$/.test(owner?.kind);
    const verdict = judge({ ...symbol, isLocal }, hits, reply, { calls, sources, namesakeLines });
    for (const [kind, list] of Object.entries(verdict)) findings[kind].push(...list.map((hit) => ({ symbol, hit })));
    const grepLength = hits.reduce((sum, hit) => sum + hit.place.length + hit.text.length + 2, 0);
    results.push({ symbol, ...reply, grepLength, hasOwnName: declarations.get(symbol.name) === 1 });
  }
  await json.close();
  for (const result of results) {
    const ask = async () => (result.length = (await text.askForText("relations", { symbol: result.symbol.id })).length);
    result.milliseconds = await millisecondsOf(ask);
  }
  const common = ["get", "name", "id", "data", "value", "type"].flatMap(
    (name) => symbols.find((symbol) => symbol.name === name) ?? [],
  );
  const commonTimes = [];
  for (const { id } of common)
    commonTimes.push(await millisecondsOf(() => text.askForText("relations", { symbol: id })));
  await text.close();

  for (const [kind, list] of Object.entries(findings))
    for (const { symbol, hit } of spread(list, show))
      console.log(`${kind} ${symbol.id} ${hit.place}: ${hit.text.trim().slice(0, 120)}`);
  const named = results.filter(({ symbol, hasOwnName }) => hasOwnName && symbol.kind !== "method");
  for (const { symbol, note } of spread(
    named.filter(({ isCertain, symbol }) => !isCertain && !TEST.test(symbol.file_path)),
    show,
  ))
    console.log(`uncertain ${symbol.id}: ${note?.slice(0, 160)}`);
  const times = results.map(({ milliseconds }) => milliseconds);
  const mean = (key) => Math.round(results.reduce((sum, result) => sum + result[key], 0) / results.length);
  return {
    repository: path.basename(root),
    symbols: results.length,
    "falsely certain": new Set(findings.despiteCertainty.map(({ symbol }) => symbol)).size,
    "uses lacking": findings.lacking.length,
    "certain, of functions and classes with their own name": shareCertain(named),
    "outside tests": shareCertain(named.filter(({ symbol }) => !TEST.test(symbol.file_path))),
    "median, ms": percentile(times, 0.5),
    "95th percentile, ms": percentile(times, 0.95),
    "slowest common name, ms": common.length > 0 ? percentile(commonTimes, 1) : "-",
    "mean reply, characters": mean("length"),
    "mean grep, characters": mean("grepLength"),
  };
}

await new Command("node bench/certainty.js")
  .description("Compare relations with git grep -w on a sample of symbols")
  .argument("<repository...>")
  .option("--count <symbols>", "the size of the sample", Number, 300)
  .option("--show <count>", "list this many lines of each kind of finding", Number, 0)
  .option("--cache <folder>", "keep the oracle's answers and the indexes here between runs")
  .action(async (repositories, options) => {
    const table = [];
    for (const root of repositories.map((repository) => realpathSync(repository))) {
      const inFolder = (folder) => measure(root, path.join(folder, `${path.basename(root)}.db`), options);
      table.push(await (options.cache ? inFolder(path.resolve(options.cache)) : inScratchFolder(inFolder)));
    }
    printTable(table);
  })
  .parseAsync();
