import { parsedSupport } from "../parsed/support.js";
import { conventions } from "./conventions.js";
import { ENGINE, findSdks } from "./sdks.js";

export const csharpSupport = parsedSupport({
  id: "csharp",
  extensions: { ".cs": "csharp" },
  configs: /\.(csproj|props|targets|projitems)$|(^|\/)packages\.config$/i,
  engines: [ENGINE],
  findEngine: findSdks,
  isEngineOptional: true,
  installHint: "Install the .NET SDK, 8 or later, from https://dotnet.microsoft.com/download",
  variables: ["DOTNET_ROOT", "CONDA_PREFIX", "NUGET_PACKAGES", "ProgramFiles"],
  conventions,
  flow: () => import("./flow/reader.js"),
  signatures: () => import("./signatures.js"),
  load: () => import("./dialect.js"),
});
