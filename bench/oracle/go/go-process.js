import path from "node:path";
import { exchangeJson, findEngine } from "../engines.js";
import { listSourceFiles } from "../repository-files.js";

export const isSourcePath = (file) => file.endsWith(".go");

const findGo = () => findEngine("go", ["version"]);

export const engineVersion = () => findGo().version;

export function askGoTypes(subject, root, listedFiles = []) {
  const request = {
    subject,
    root,
    files: listSourceFiles(root, isSourcePath, listedFiles),
    manifests: listSourceFiles(root, (file) => path.basename(file) === "go.mod"),
  };
  const env = { ...process.env, GOPROXY: "off", GOTOOLCHAIN: "local", GOWORK: "off", GOFLAGS: "" };
  return exchangeJson(findGo().command, ["run", "."], request, { cwd: import.meta.dirname, env });
}
