import { expectLinks } from "./links.js";
import { linesIn } from "./project.js";

/** Makes each request of the lines `METHOD PATH -> TO [LABEL]` from a client. One without an arrow must reach nothing. */
export function expectRoutes(files, table) {
  const requests = linesIn(table).map((line) => {
    const [request, reached] = line.split(" -> ");
    const [method, path] = request.split(" ");
    return { name: request.replace(/\W+/g, "_"), method, path, reached };
  });
  const client = requests.map(
    ({ name, method, path }) => `export function ${name}() { return fetch("${path}", { method: "${method}" }); }\n`,
  );
  const links = requests.flatMap(({ name, reached }) => (reached ? `caller.ts#${name} -> ${reached}` : []));
  return expectLinks(`-- caller.ts --\n${client.join("")}${files}`, links.join("\n"));
}
