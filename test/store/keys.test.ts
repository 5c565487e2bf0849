import { expect, test } from "vitest";
import { Connection } from "../../src/store/connection.js";
import { KeyTable } from "../../src/store/work/key-table.js";

test("the files that depend on a key are found wherever their rows lie, until they no longer do", () => {
  const index = Connection.empty();
  const keys = new KeyTable(index, "go");
  const save = (id, provides, dependsOn) => {
    index.run(
      "INSERT OR IGNORE INTO files (id, path, stamp, hash, role, lacks_grams, family) VALUES (?, ?, '', '', 'main', 0, 'go')",
      id,
      `f${id}`,
    );
    keys.replace(id, { provides: new Map(Object.entries(provides)), dependsOn: new Map(Object.entries(dependsOn)) });
  };
  save(1, { "in cart": "", "name Total": "a" }, {});
  for (const id of [2, 511, 512, 4096]) save(id, {}, { "name Total": false, "in cart": id === 512 });
  expect(keys.dependingOn(["name Total"])).toEqual(["f2", "f511", "f512", "f4096"]);
  expect(keys.dependingOn(["in cart"])).toEqual(["f2", "f511", "f512", "f4096"]);
  expect(keys.dependingOn(["name total"])).toEqual([]);
  expect(keys.dependentsOf(["f1"])).toEqual(["f512"]);

  save(4096, {}, { "in cart": true });
  keys.replace(512);
  expect(keys.dependingOn(["name Total"])).toEqual(["f2", "f511"]);
  expect(keys.dependentsOf(["f1"])).toEqual(["f4096"]);
  expect(keys.currentlyProvided()).toEqual(new Map([["f1", ["in cart", "name Total"]]]));
  index.close();
});
