import { parsedSupport } from "../parsed/support.js";
import { BUILD_FILES, conventions } from "./conventions.js";
import { ENGINE, findSdks } from "./sdks.js";

export const csharpSupport = parsedSupport({
  id: "csharp",
  extensions: { ".cs": "csharp" },
  configs: BUILD_FILES,
  engines: [ENGINE],
  findEngine: findSdks,
  isEngineOptional: true,
  installHint: "Install the .NET SDK, 8 or later, from https://dotnet.microsoft.com/download",
  variables: ["DOTNET_ROOT", "CONDA_PREFIX", "NUGET_PACKAGES", "ProgramFiles"],
  conventions,
  flow: () => import("./flow/reader.js"),
  signatures: () => import("./signatures.js"),
  packages: () => import("./manifests.js"),
  load: () => import("./dialect.js"),
});
