/** Measures `check` under a warm server: its alarms on real commits, and the seeded breaking edits that it catches. */
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import path from "node:path";
import { Command, Option } from "commander";
import { LANGUAGES, seedsIn } from "./check/seeds.js";
import { percentile, printTable } from "./support/figures.js";
import { CLI, ENVIRONMENT, inScratchFolder, serve } from "./support/product.js";

function cloneOf(repository, folder) {
  const root = path.join(folder, "clone");
  execFileSync("git", ["clone", "--quiet", "--shared", "--", repository, root]);
  const git = (...args) => execFileSync("git", ["-C", root, ...args], { encoding: "utf8", maxBuffer: 1 << 28 }).trim();
  return { root, git };
}

async function timedCheck(server, root, ...args) {
  await server.settle();
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, "check", "--json", "--root", root, ...args], {
    encoding: "utf8",
    env: ENVIRONMENT,
  });
  if (stdout === "") throw new Error(stderr);
  return { ...JSON.parse(stdout), milliseconds: Math.round(performance.now() - started) };
}

const inGroups = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

const show = (problems) =>
  problems
    .slice(0, 6)
    .map(({ file_path, line, message }) => `\n  ${file_path}:${line}: ${message}`)
    .join("");
const timesOf = (results) => {
  const times = results.map(({ milliseconds }) => milliseconds);
  return `median ${percentile(times, 0.5)} ms, nine in ten within ${percentile(times, 0.9)} ms`;
};

/** Code that is only added breaks little, so the commits are the latest that take at least five lines of it away. */
async function replay(repository, { commits, skip, together }, folder) {
  const { root, git } = cloneOf(repository, folder);
  const isSource = (file) =>
    /\.(m?jsx?|vue|svelte)$/.test(file) || Object.values(LANGUAGES).some(({ files }) => files.test(file));
  const chosen = git(
    "log",
    "--first-parent",
    "--diff-merges=first-parent",
    "--numstat",
    "--format=%x00%H",
    `-${10 * (commits + skip)}`,
  )
    .split("\0")
    .map((entry) => entry.split("\n").map((line) => line.split("\t")))
    .filter(
      (rows) => rows.reduce((sum, [, removed, file]) => sum + (file && isSource(file) ? Number(removed) : 0), 0) >= 5,
    )
    .map(([[hash]]) => hash)
    .slice(skip, skip + commits)
    .reverse();
  git("checkout", "--quiet", `${chosen[0]}^`);
  const server = await serve("--root", root);
  const results = [];
  for (const group of inGroups(chosen, together)) {
    const [base, commit] = [`${group[0]}^`, group.at(-1)];
    git("checkout", "--quiet", "--force", base);
    await server.settle();
    git("checkout", "--quiet", "--force", commit);
    const result = await timedCheck(server, root, "--base", base);
    console.log(
      `${commit.slice(0, 10)} ${result.changed_files} files, ${result.milliseconds} ms${show(result.problems)}`,
    );
    results.push(result);
  }
  await server.close();
  const alarms = results.filter(({ problems }) => problems.length > 0).length;
  console.log(`${alarms} alarms in ${results.length} checks of ${chosen.length} commits; ${timesOf(results)}.`);
}

/** A compiler's complaints, each without its place. A project may have some before any edit. */
function complaintsOf(compiler, root) {
  const { stdout, stderr } = spawnSync(compiler, { shell: true, cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
  const lines = `${stdout}${stderr}`
    .split("\n")
    .filter((line) => /\.\w+[:(]\[?\d+/.test(line) && !/\bwarning\b/.test(line));
  return lines.map((line) => line.replace(/^.*?\.\w+[:(][\d:,[\]]+\)?:?/, "").replace(/\d+/g, ""));
}

/** Each group has at most one edit for a file, so that a problem's cause tells which edit it is about. */
function apart(seeds, size) {
  const groups = [];
  for (const each of seeds) {
    const group = groups.find((others) => others.length < size && others.every(({ file }) => file !== each.file));
    if (group) group.push(each);
    else groups.push([each]);
  }
  return groups;
}

async function seed(repository, { language, compiler, edits, salt, together }, folder) {
  const { root, git } = cloneOf(repository, folder);
  const old = compiler ? complaintsOf(compiler, root) : [];
  const firstNewComplaint = () => {
    const left = [...old];
    return complaintsOf(compiler, root).find((line) => !left.includes(line) || !left.splice(left.indexOf(line), 1));
  };
  const server = await serve("--root", root);
  const withPlanted = async (seeds, look) => {
    await server.settle();
    for (const { plant } of seeds) plant();
    const result = await look();
    git("checkout", "--quiet", "--force", "HEAD");
    git("clean", "--quiet", "--force", "-d");
    return result;
  };
  const order = ({ title }, kind) => createHash("sha1").update(`${salt} ${kind} ${title}`).digest("hex");
  const drawn = [...seedsIn(root, git("ls-files", "-z").split("\0"), LANGUAGES[language])].flatMap(([kind, seeds]) =>
    seeds
      .toSorted((a, b) => order(a, kind).localeCompare(order(b, kind)))
      .slice(0, edits)
      .map((each) => ({ ...each, kind })),
  );
  const tally = { caught: 0, missed: 0, harmless: 0 };
  const note = (outcome, { kind, title }, detail = "") => {
    tally[outcome]++;
    console.log(`${outcome}: ${kind}, ${title}${detail}`);
  };
  for (const group of apart(drawn, together)) {
    const { problems = [] } = together > 1 ? await withPlanted(group, () => timedCheck(server, root)) : {};
    for (const each of group) {
      const own = problems.filter(({ cause }) => cause.split("#")[0] === each.file);
      if (own.length > 0) note("caught", each, show(own.slice(0, 1)));
      else
        await withPlanted([each], async () => {
          const complaint = compiler ? firstNewComplaint() : "not confirmed";
          if (!complaint) return note("harmless", each);
          const alone = (await timedCheck(server, root)).problems;
          note(alone.length > 0 ? "caught" : "missed", each, show(alone.slice(0, 1)) || `: ${complaint.slice(0, 200)}`);
        });
    }
  }
  await server.close();
  printTable([tally]);
}

const program = new Command("node bench/check.js");
program
  .command("commits <repository>")
  .option("--commits <count>", "how many commits to replay", Number, 25)
  .option("--together <count>", "how many of them to check as one change", Number, 1)
  .option("--skip <count>", "how many of the latest to leave out", Number, 0)
  .action((repository, options) => inScratchFolder((folder) => replay(repository, options, folder)));
program
  .command("seeds <repository>")
  .addOption(new Option("--language <id>").choices(Object.keys(LANGUAGES)).makeOptionMandatory())
  .option("--compiler <command>", "a shell command whose new errors confirm an edit as breaking")
  .option("--edits <count>", "how many edits to draw of each kind", Number, 3)
  .option(
    "--together <count>",
    "how many to plant at once; only those that go unreported are then tried alone",
    Number,
    1,
  )
  .option("--salt <text>", "draws other edits", "")
  .action((repository, options) => inScratchFolder((folder) => seed(repository, options, folder)));
await program.parseAsync();
