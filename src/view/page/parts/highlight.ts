import { common, createLowlight } from "lowlight";

export interface Token {
  readonly text: string;
  readonly classes: string;
}

type Tree = ReturnType<typeof highlighter.highlight>;

const highlighter = createLowlight(common);
/** A grammar's patterns can take long on minified code. */
const MAX_LENGTH = 60_000;

/** Each line's tokens, by the grammar for a file's extension. Without one, a line is one token. */
export function highlight(lines: readonly string[], extension: string): Token[][] {
  const code = lines.join("\n");
  if (code.length > MAX_LENGTH || !highlighter.registered(extension))
    return lines.map((text) => [{ text, classes: "" }]);
  const rows: Token[][] = [[]];
  const visit = (node: Tree["children"][number], classes: string): void => {
    if (node.type === "element")
      for (const child of node.children) visit(child, [node.properties.className].flat().join(" "));
    if (node.type !== "text") return;
    node.value.split("\n").forEach((text, at) => {
      if (at > 0) rows.push([]);
      rows.at(-1)?.push({ text, classes });
    });
  };
  for (const node of highlighter.highlight(extension, code).children) visit(node, "");
  return lines.map((_, at) => rows[at] ?? []);
}
