import { expect, test } from "vitest";
import { ManifestFiles } from "../../src/languages/packages/manifest-files.js";
import { ProjectPackages } from "../../src/languages/packages/project-packages.js";
import { LANGUAGE_SUPPORTS, supportFor } from "../../src/languages/registry.js";
import { filesIn, linesIn, Project } from "../support/project.js";

const readerOf = async (family) => (await LANGUAGE_SUPPORTS.find(({ id }) => id === family).packages()).packageReader;

test.each(
  linesIn(`
    typescript; ^1.2.0; 1.9.0; true
    typescript; ^1.2.0; 2.0.0; false
    typescript; ^1.2.0; 1.3.0-beta.1; true
    typescript; github:acme/cart#v1.2.0; 1.3.0; false
    typescript; github:acme/cart#1234567; 1.3.0; undefined
    typescript; github:acme/cart; 1.3.0; undefined
    typescript; workspace:*; 1.3.0; undefined
    go; v1.2.0; v1.3.0; false
    go; v2.0.0+incompatible; v2.0.0+3.g5d41402a; true
    go; v1.2.1-0.20240101000000-5d41402abc4b; v1.2.0+3.g5d41402a; true
    python; ~=1.4,!=1.5.0; 1.5; false
    python; >=3.1; 3.1.0.dev0; true
    python; ==1.2.0; v1.2.0+3.g5d41402a; true
    python; ^1.2; 2.0; false
    python; 1.2; 1.2.0; true
    rust; 1.2; 1.9.0; true
    rust; 0.3; 0.4.0; false
    rust; >= 1.2, < 1.5; 1.5.0; false
    rust; 1.2.*; 1.3.0; false
    php; ~1.2; v1.9.0; true
    php; ~1.2.0; 1.3.0; false
    php; ^1.9|^2.4@dev; 2.5.0; true
    php; dev-main; 2.5.0; undefined
    jvm; 1.2; 1.2.0; true
    jvm; 1.2; 1.2-SNAPSHOT; false
    jvm; [1.0,2.0); 2.0; false
    jvm; (,1.0],[1.2,); 1.3; true
    jvm; 1.+; 1.7.2; true
    csharp; [1.2.0]; 1.2.1; false`).map((line) => line.split("; ")),
)("%s: whether %s takes %s is %s", async (family, range, version, expected) => {
  expect(String((await readerOf(family)).accepts(range, version))).toBe(expected);
});

test("Python's requirements are read in each tool's spelling", async () => {
  const files = filesIn(`-- a/requirements-dev.txt --
\uFEFF-r requirements.txt\r
Acme_Cart[fast] (>=1.0) ; python_version > "3.9"\r
money==1.2 \\\r
    --hash=sha256:00\r
-e ../b
tax @ git+https://example.com/acme/taxes.git@v2.0.0
-e git+ssh://git@example.com/acme/x.git@main#egg=fee
-- b/setup.cfg --
[metadata]
name = b
version = attr: bee.VERSION
[options]
install_requires =
    one>=1
[options.extras_require]
fast = two
-- b/bee/__init__.py --
VERSION = "0.3"
-- c/setup.py --
NAME = "c"
REQUIRES = ["three[a]<4",  # "commented"
    'four']
setup(name=NAME, version="1", install_requires=REQUIRES, extras_require={"extra": ["five"]}, keywords=["six"])
-- d/pyproject.toml --
[tool.poetry]
name = "d"
version = "2"
group.dev.dependencies = { seven = { version = "^7" } }
-- d/poetry.lock --
[[package]]
name = "eight"
version = "8.0"
`);
  const manifests = (await readerOf("python")).read(new ManifestFiles(new Project(files).root, Object.keys(files)));
  const described = manifests.map(({ name = "-", version = "-", requirements }) =>
    [name, version, ...requirements.map((each) => each.folder ?? each.name + each.range)].join(" "),
  );
  expect(described.sort()).toEqual([
    "- - acme-cart>=1.0 money==1.2 b tax==2.0.0 fee",
    "b 0.3 one>=1 two",
    "c 1 three<4 four five",
    "d 2 seven^7 eight==8.0",
  ]);
});

test("a distribution with no list of its packages publishes what its build tool would take", async () => {
  const files = {
    "a/pyproject.toml": 'project = { name = "Acme.Cart" }',
    "b/setup.py": 'setup(name="acme-cart", packages=find_packages())',
  };
  for (const folder of ["a", "b"])
    for (const path of ["acme_cart/__init__.py", "utils/__init__.py", "tests/__init__.py", "config.py"])
      files[`${folder}/${path}`] = "";
  const manifests = (await readerOf("python")).read(new ManifestFiles(new Project(files).root, Object.keys(files)));
  expect(manifests.flatMap(({ published }) => published)).toEqual(["a/acme_cart", "b/acme_cart", "b/utils"]);
});

test("a file has its package, and an import that of its dependency, as installed or else as required", async () => {
  const files = filesIn(`-- package.json --
{ "name": "shop", "version": "1.0.0", "dependencies": { "@acme/cart": "^2.0.0", "pad": "~1.3.0" } }
-- node_modules/@acme/cart/package.json --
{ "name": "@acme/cart", "version": "2.4.0" }
-- .venv/lib/python3.12/site-packages/PyYAML-6.0.dist-info/RECORD --
yaml/__init__.py,,
-- requirements.txt --
-- Cargo.toml --
package = { name = "shop", version = "0.1.0" }
dependencies = { serde-json = "1" }
-- Cargo.lock --
name = "serde-json"
version = "1.0.9"
-- composer.json --
{ "name": "Acme/Shop" }
-- composer.lock --
{ "packages": [{ "name": "acme/cart", "version": "v1.1.0", "autoload": { "psr-4": { "Acme\\\\Cart\\\\": "src" } } }] }
-- build.gradle --
dependencies { api 'org.kit:kit-web:1.0'; api 'org.kit:kit-core:1.1' }
-- go.mod --
module example.com/shop
require example.com/cart v1.2.0
`);
  const packages = await ProjectPackages.open(new Project(files).root, Object.keys(files));
  const source = (path) => ({ path, family: supportFor(path).id });
  const shown = (id) => id && Object.values(id).join(" ").trim();
  expect(["a/b.ts", "a.rs", "a.php", "a.py"].map((path) => shown(packages.publisherOf(source(path))))).toEqual([
    "npm shop 1.0.0",
    "cargo shop 0.1.0",
    "composer acme/shop",
    undefined,
  ]);
  for (const [path, imported, expected] of [
    ["a.ts", "@acme/cart/tax", "npm @acme/cart 2.4.0"],
    ["a.ts", "pad", "npm pad 1.3.0"],
    ["a.ts", "node:fs", undefined],
    ["a.py", "yaml.nodes", "python pyyaml 6.0"],
    ["a.rs", "serde_json", "cargo serde-json 1.0.9"],
    ["a.php", "Acme\\Cart\\Tax", "composer acme/cart v1.1.0"],
    ["A.java", "org.kit.core", "maven org.kit:kit-core 1.1"],
    ["A.java", "org.kit.other", undefined],
    ["a.go", "example.com/cart/tax", "gomod example.com/cart v1.2.0"],
  ])
    expect(shown(packages.providerOf(imported, source(path))), imported).toBe(expected);
});
