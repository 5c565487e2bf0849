import { beforeAll, describe, expect, test } from "vitest";
import { OFFICE, projectWithModel, testWithModel } from "../support/model.js";
import { Project } from "../support/project.js";
import { eventually, serve } from "../support/server.js";

const project = projectWithModel(OFFICE);
const plain = new Project(OFFICE);
const servers = {};
const namesIn = (nodes) => nodes.map((node) => node.name);
const found = async (server, query, rest = {}) => namesIn((await server.json("search", { query, ...rest })).nodes);
beforeAll(async () => {
  await project.json("reindex");
  servers.model = await serve(project);
  servers.plain = await serve(plain);
  await Promise.all([servers.model.settled(), servers.plain.settled()]);
});

describe("with the model", () => {
  testWithModel.each([
    ["shrink a photo", "makeThumbnail"],
    ["where do we collect money by Visa", "chargeCard"],
    ["cryptography", "hashSecret"],
  ])("%s finds %s, with which it shares no word", async (query, name) => {
    expect((await found(servers.model, query))[0]).toBe(name);
    expect(await found(servers.plain, query)).toEqual([]);
  });

  // A command waits only so long for the model to load, and on a busy machine may answer without it.
  testWithModel("the shell answers by meaning too", () =>
    eventually(async () =>
      expect(await project.text("search", "shrink a photo")).toMatch(
        /^symbols \d+:\nsrc\/thumbnails.ts\n #makeThumbnail L/,
      ),
    ),
  );

  testWithModel("an identifier that is nowhere has no matches, only suggestions", async () => {
    const reply = await servers.model.json("search", { query: "shrinkPhoto" });
    expect(reply).toMatchObject({ nodes: [], count: 0 });
    expect(reply.suggestions[0].name).toBe("makeThumbnail");
  });

  testWithModel("a question about something else matches nothing", async () => {
    expect(await found(servers.model, "volcanoes erupting near penguin colonies")).toEqual([]);
  });

  testWithModel("pages add up to the whole list, and a glob is applied before the cut", async () => {
    const query = "change the pixels of an image";
    const whole = await servers.model.json("search", { query });
    const pages = [];
    for (let offset = 1; offset <= whole.nodes_total; offset += 2)
      pages.push(...(await found(servers.model, query, { limit: 2, offset })));
    expect(pages.length).toBeGreaterThan(2);
    expect(pages).toEqual(namesIn(whole.nodes));
    expect(await found(servers.model, query, { path_glob: "tests/*" })).toEqual(["testMakeThumbnail"]);
  });

  testWithModel.each(["a.*b", "(x OR y)", '"quoted" NEAR/2', "温度 计"])("%s is taken as text", async (query) => {
    expect((await servers.model.json("search", { query })).text_matches).toMatchObject([{ file_path: "notes.md" }]);
  });

  testWithModel.each([
    'image" OR "tax',
    "tax NOT image*",
    "{text}: ^tax",
    "\0 \ud800",
    "tax_s7 _",
    "счёт ".repeat(400),
  ])("%j is no operator and no error", async (query) =>
    expect((await servers.model.json("search", { query })).text_matches).toEqual([]),
  );

  describe("a cut list of relations", () => {
    const kept = async (server, rest) => {
      const reply = await server.json("relations", { limit: 1, kinds: ["callers"], symbol: "record", ...rest });
      expect(reply).toMatchObject({ callers_total: 3, truncated: true });
      return namesIn(reply.callers);
    };

    testWithModel("keeps what is nearest to the query", async () => {
      expect(await kept(servers.model, { query: "shrink a photo" })).toEqual(["makeThumbnail"]);
      expect(await kept(servers.model, { query: "money owed" })).toEqual(["issueInvoice"]);
      expect(await kept(servers.plain, { query: "money owed" })).toEqual(
        await kept(servers.plain, { query: "shrink a photo" }),
      );
    });

    testWithModel("without a query, keeps what is nearest to the symbol", async () => {
      const files = {
        "brew.ts": "/** Brews coffee. */\nexport function brewCoffee() {}",
        "users.ts": `import { brewCoffee } from "./brew";
          export function parseCompilerFlags() { brewCoffee(); }
          export function serveEspresso() { brewCoffee(); }`,
      };
      const callersIn = async (each) => {
        await each.json("reindex");
        return namesIn((await each.json("relations", "brewCoffee", "--limit", "1")).callers);
      };
      expect(await callersIn(projectWithModel(files))).toEqual(["serveEspresso"]);
      expect(await callersIn(new Project(files))).toEqual(["parseCompilerFlags"]);
    });
  });

  testWithModel("code that is not parsed has vectors too", async () => {
    project.write({ "garden.sh": "water_plants() { :; }\n" });
    await eventually(async () => expect((await found(servers.model, "irrigation of flowers"))[0]).toBe("water_plants"));
  });

  testWithModel("a query sees the meaning of the edit just before it", async () => {
    project.write({ "src/mail.ts": "export function sendEmail() {}" });
    expect((await found(servers.model, "deliver a letter to an inbox"))[0]).toBe("sendEmail");
    project.write({ "src/mail.ts": null });
    expect(await found(servers.model, "deliver a letter to an inbox")).not.toContain("sendEmail");
  });
});

describe("by words alone", () => {
  test.each([
    ["where are images resized", "makeThumbnail"],
    ["how do we check the creds of a user", "signIn"],
    ["hashing passwords", "hashSecret"],
    ["pwd salting", "hashSecret"],
    ["tests for resizing an image", "testMakeThumbnail"],
  ])("%s finds %s first", async (query, name) => expect((await found(servers.plain, query))[0]).toBe(name));

  test("an exact name comes first, even in a test, and results are spread over files", async () => {
    const many = Array.from(
      { length: 12 },
      (_, at) => `/** Retry the upload. */\nexport function retryUpload${at}() {}\n`,
    );
    const other = new Project({
      "src/a.ts": many.join(""),
      "src/b.ts": "export function again() { return 'upload retry'; }",
      "tests/c.ts": "export function retryUpload() {}",
    });
    expect((await other.json("search", "retryUpload")).nodes[0].id).toBe("tests/c.ts#retryUpload");
    const { nodes } = await other.json("search", "where do we retry failed uploads", "--limit", "8");
    expect(nodes[0].file_path).toBe("src/a.ts");
    expect(namesIn(nodes)).toContain("again");
  });

  test("words follow an edit of a body", async () => {
    plain.write({ "src/tax.ts": "export function vatOf(net: number) { /* rounds the duty */ return net / 5; }" });
    expect(await found(servers.plain, "rounding duties")).toEqual(["vatOf"]);
    expect(await found(servers.plain, "sales prices")).toEqual([]);
  });
});
