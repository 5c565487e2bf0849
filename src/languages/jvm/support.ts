import { parsedSupport } from "../parsed/support.js";
import { BUILD_FILES, conventions } from "./conventions.js";
import { findJdks, OLDEST_JDK } from "./jdk.js";

export const jvmSupport = parsedSupport({
  id: "jvm",
  extensions: { ".java": "java", ".kt": "kotlin", ".kts": "kotlin" },
  configs: BUILD_FILES,
  engines: ["javac"],
  findEngine: findJdks,
  installHint: `Install a JDK ${OLDEST_JDK} or later: apt install default-jdk-headless, brew install openjdk, or from https://adoptium.net`,
  isEngineOptional: true,
  languagesWithoutEngine: ["kotlin"],
  variables: ["JAVA_HOME", "GRADLE_USER_HOME", "ProgramFiles"],
  conventions,
  flow: () => import("./flow/reader.js"),
  signatures: () => import("./signatures.js"),
  packages: () => import("./manifests.js"),
  load: () => import("./dialect.js"),
});
