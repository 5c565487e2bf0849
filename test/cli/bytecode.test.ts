import { chmodSync, existsSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyBuild, execute, scratchFolder, UNPRIVILEGED } from "../support/project.js";

test("bytecode is kept where it can be, used again, and replaced when it is damaged", async () => {
  const cli = copyBuild(scratchFolder());
  const [dist, folder] = [join(cli, ".."), join(cli, "../bytecode")];
  const { version } = JSON.parse(readFileSync(join(dist, "../package.json"), "utf8"));
  const [wrapper, ...flags] = UNPRIVILEGED;
  const expectToRun = async () =>
    expect(await execute(wrapper, [...flags, process.execPath, cli, "--version"])).toEqual({
      status: 0,
      stdout: `${version}\n`,
      stderr: "",
    });
  const kept = () =>
    readdirSync(folder, { recursive: true })
      .map((path) => ({ file: join(folder, path), stats: statSync(join(folder, path)) }))
      .filter(({ stats }) => stats.isFile())
      .map(({ file, stats: { size, mtimeMs } }) => ({ file, size, mtimeMs }));

  chmodSync(dist, 0o555);
  await expectToRun();
  expect(existsSync(folder)).toBe(false);
  chmodSync(dist, 0o755);

  await expectToRun();
  const first = kept();
  expect(first.length).toBeGreaterThan(0);
  await expectToRun();
  expect(kept()).toEqual(first);

  for (const { file, size } of first) truncateSync(file, size >> 1);
  await expectToRun();
  await expectToRun();
  expect(kept().map(({ size }) => size)).toEqual(first.map(({ size }) => size));
});
