import { EXIT } from "./cli/output.js";
import { runCommandLine } from "./cli/program.js";

// If the command is left waiting for something that can no longer happen, Node ends with this status.
process.exitCode = EXIT.failed;
void runCommandLine(process.argv).then((status) => {
  process.exitCode = status;
});
