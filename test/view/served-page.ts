import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll } from "vitest";
import { CLI } from "../support/project.js";

const children = [];
afterAll(() => {
  for (const child of children.splice(0)) child.kill();
});

/** Starts `truegraph view`, and gives the address that it prints. */
export async function view(project, env = {}, ...flags) {
  const child = spawn(process.execPath, [CLI, "view", "--root", project.root, ...flags], {
    env: { ...project.env, ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  children.push(child);
  const [line] = await once(child.stdout, "data");
  return { child, address: String(line).trim() };
}
