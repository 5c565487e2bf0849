import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GitProject } from "../git/repository.js";
import { serve } from "../support/server.js";

// Gemini's function declarations take the least: a part of OpenAPI 3.0, with one type for each value. One other
// keyword in one tool fails every request of a conversation. Claude and OpenAI also want a plain object at the top.
const KEYWORDS = {
  object: ["properties", "required"],
  array: ["items", "minItems", "maxItems"],
  string: ["enum", "pattern", "minLength", "maxLength"],
  integer: ["minimum", "maximum"],
  number: ["minimum", "maximum"],
  boolean: [],
};
const NAME = /^[a-z_]\w{0,63}$/i;

function faultsOf(schema, place) {
  const { type, description: _, default: __, ...rest } = schema;
  if (typeof type !== "string" || !KEYWORDS[type]) return [`${place} has no single type`];
  const properties = Object.entries(schema.properties ?? {});
  return [
    ...Object.keys(rest).flatMap((keyword) => (KEYWORDS[type].includes(keyword) ? [] : `${place} has ${keyword}`)),
    ...(type === "object" && properties.length === 0 ? [`${place} has no properties`] : []),
    ...(schema.enum?.includes("") ? [`${place} has an empty choice`] : []),
    ...(schema.required ?? []).flatMap((name) => (name in schema.properties ? [] : `${place} lacks ${name}`)),
    ...(type === "array" ? faultsOf(schema.items ?? {}, `${place}[]`) : []),
    ...properties.flatMap(([name, inner]) =>
      NAME.test(name) ? faultsOf(inner, `${place}.${name}`) : `${place}.${name} is no plain name`,
    ),
  ];
}

test.each([
  ["git", ["search", "impact", "recommend_reviewers"]],
  ["git,forge", ["search", "impact", "recommend_reviewers", "trigger_workflow", "merge_pr"]],
])("every tool of --toolsets %s is within what the main clients accept", async (toolsets, some) => {
  const project = new GitProject({ "a.ts": "" });
  const policy = join(project.scratch, "policy.json");
  writeFileSync(policy, JSON.stringify({ level: "merge", repos: ["acme/shop"] }));
  const server = await serve(project, ["--toolsets", toolsets, ...(toolsets === "git" ? [] : ["--policy", policy])]);
  const { tools } = await server.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(some));
  expect(tools.flatMap(({ name, inputSchema }) => faultsOf(inputSchema, name))).toEqual([]);
  for (const { name, description } of tools) {
    expect(`mcp__truegraph__${name}`).toMatch(NAME);
    expect(description.length, name).toBeLessThanOrEqual(1024);
  }
});
