import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { projectFor, testWith } from "../../support/engines.js";
import { edgesIn, execute, linesIn } from "../../support/project.js";

function writeAll(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

const coordinates = (name, version = "") =>
  `<groupId>org.kit</groupId><artifactId>${name}</artifactId>${version && `<version>${version}</version>`}`;
const needs = (name, version, more = "") =>
  `<dependencies><dependency>${coordinates(name, version)}${more}</dependency></dependencies>`;
const child = (name, more = "") =>
  `<project><parent>${coordinates("top", "1")}</parent><artifactId>${name}</artifactId>${more}</project>`;
const property = (name) => `\${${name}}`;
const VERSION = property("project.version");
const TARIFF = "package fare; public class Tariff { public void price() {} }";
const rider = (name) => `import fare.Tariff; class ${name} { void go() { kit.Box.of(new Tariff()).price(); } }`;

/** A jar whose class hands a value back, and whose plugin and processor leave a mark if they are so much as loaded. */
async function install({ scratch, env }, mark) {
  const loud = `static { try { new java.io.File("${mark}").createNewFile(); } catch (Exception e) {} }`;
  const folder = join(scratch, "kit");
  writeAll(folder, {
    "Box.java": "package kit; public class Box { public static <T> T of(T one) { return one; } }",
    "Loud.java": `package kit; public class Loud { ${loud} }`,
    "out/META-INF/services/com.sun.source.util.Plugin": "kit.Loud",
    "out/META-INF/services/javax.annotation.processing.Processor": "kit.Loud",
  });
  const repository = join(env.HOME, ".m2/repository/org/kit");
  writeAll(repository, {
    "bom/2/bom-2.pom": `<project>${coordinates("bom", "2")}<dependencyManagement>${needs("starter", "2")}</dependencyManagement></project>`,
    "starter/2/starter-2.pom": `<project>${coordinates("starter", "2")}${needs("box", VERSION)}</project>`,
    "starter/3/starter-3.pom": "<project/>",
    "box/2/box-2.pom": "<project/>",
    "box/3/box-3.jar": "cut short",
  });
  const quick = "-J-XX:TieredStopAtLevel=1";
  await execute("javac", [quick, "-proc:none", "-d", "out", "Box.java", "Loud.java"], { cwd: folder });
  await execute("jar", [quick, "cf", join(repository, "box/2/box-2.jar"), "-C", "out", "."], { cwd: folder });
  const inGradle = join(env.HOME, ".gradle/caches/modules-2/files-2.1/org.kit/crate/1.5");
  writeAll(inGradle, { "0a1b/crate-1.5.pom": "<project/>" });
  cpSync(join(repository, "box/2/box-2.jar"), join(inGradle, "9f3c/crate-1.5.jar"));
}

testWith("javac")("Maven's and Gradle's files give each module its class path, and nothing of them runs", async () => {
  const project = projectFor(
    "javac",
    `-- maven/pom.xml --
<project>${coordinates("top", "1")}<properties><kit>2</kit></properties>
<dependencyManagement>${needs("bom", property("kit"), "<scope>import</scope>")}</dependencyManagement></project>
-- maven/bus/pom.xml --
${child("bus", "<build><sourceDirectory>code</sourceDirectory></build>")}
-- maven/bus/code/fare/Tariff.java --
${TARIFF}
-- maven/tram/pom.xml --
${child("tram", needs("starter"))}
-- maven/tram/src/main/java/fare/Tariff.java --
${TARIFF}
-- maven/bus/app/pom.xml --
${child("app", needs("tram", VERSION))}
-- maven/bus/app/src/main/java/ByTram.java --
${rider("ByTram")}
-- maven/bus/src/test/java/ByBus.java --
class ByBus { void go() { new fare.Tariff().price(); } }
-- maven/broken/pom.xml --
<project><artifactId>broken</project>
-- maven/broken/src/main/java/Broken.java --
class Broken { void go() { go(); } }
-- gradle/settings.gradle.kts --
include(":app", ":ferry",
  ":cable-car")
project(":cable-car").projectDir = file("lifts/cable")
-- gradle/gradle/libs.versions.toml --
versions.kit = "2"
libraries.kit-starter = { module = "org.kit:starter", version.ref = "kit" }
-- gradle/app/build.gradle --
dependencies {
  // implementation project(':ferry')
  implementation project(':cable-car')
}
-- gradle/lifts/cable/build.gradle.kts --
dependencies { api(libs.kit.starter) }
-- gradle/ferry/src/main/java/fare/Tariff.java --
${TARIFF}
-- gradle/lifts/cable/src/main/java/fare/Tariff.java --
${TARIFF}
-- gradle/app/src/main/java/ByCable.java --
${rider("ByCable")}
-- gradle/app/src/main/java/Mixed.java --
class Mixed { void go(Gondola gondola) { gondola.rise(); } }
-- gradle/app/src/main/kotlin/Gondola.kt --
class Gondola { fun rise() {} }
`,
  );
  const mark = join(project.scratch, "mark");
  project.write({ "gradle/build.gradle": `new File("${mark}").createNewFile()` });
  await install(project, mark);
  const rows = await project.graph();
  const edges = edgesIn(rows, "calls", "imports").filter((edge) => !/#Tariff$/.test(edge));
  expect(edges.map((edge) => edge.replace(/ \S+\/(?=\S+ ->)/, " ").replace(/\/(src|code)\/\S*\//, " ")).sort()).toEqual(
    linesIn(`
      calls Broken.java#Broken.go -> maven/broken Broken.java#Broken.go
      calls ByBus.java#ByBus.go -> maven/bus Tariff.java#Tariff.price
      calls ByCable.java#ByCable.go -> gradle/lifts/cable Tariff.java#Tariff.price
      calls ByTram.java#ByTram.go -> maven/tram Tariff.java#Tariff.price
      calls Mixed.java#Mixed.go -> gradle/app Gondola.kt#Gondola.rise ?
      imports ByBus.java -> maven/bus Tariff.java
      imports ByCable.java -> gradle/lifts/cable Tariff.java
      imports ByTram.java -> maven/tram Tariff.java
      imports Mixed.java -> gradle/app Gondola.kt ?`),
  );
  expect(await project.text("status")).toContain("maven/broken/pom.xml:1: ");
  expect(existsSync(mark)).toBe(false);

  project.write({ maven: null, "gradle/lifts/cable/build.gradle.kts": 'dependencies { api("org.kit:crate:1.5") }' });
  expect(edgesIn(await project.graph(), "calls").join("\n")).toMatch(/ByCable\.go -> \S+#Tariff\.price$/m);
});

test("without a JDK, Java is degraded, passes the check, and says what to install", async () => {
  const project = projectFor("javac", { "A.java": "class A { void idle() { idle(); } }" });
  project.env.TRUEGRAPH_ENGINE_JDK = project.scratch;
  await project.text("reindex", "--check");
  expect(await project.text("status")).toMatch(/java: degraded.*Install a JDK 17/s);
});
