// The top-level statements that only hand names from file to file. The graph gives their sites to the file, as it does
// those of code that runs on loading, and only the text tells the two apart. One that is missed counts as code.

export interface LinkingStatement {
  readonly start: number;
  readonly end: number;
  /** All of it but the names, such as `import from ./cart`. */
  readonly frame: string;
  /** One for each name, such as `total as sum`. */
  readonly clauses: readonly string[];
}

const JVM_IMPORT = /^(?:global )?(?:import|using) +(?:static +)?(?:\w+\.)*(?<names>[\w*]+(?: as \w+)?);?/dgm;

const PATTERNS: Readonly<Record<string, readonly RegExp[]>> = {
  typescript: [
    /^[ \t]*(?:import|export)(?: type)?\b(?<names>[\w$ ,*]{0,200}(?:\{[^{}]*\})?)\s*from\s*["'][^"'\n]+["'];?/dgm,
    /^export(?: type)? *(?<names>\{[^{}]*\})(?!\s*from\b);?/dgm,
    /^(?:const|let|var) +(?<names>[\w$]+|\{[^{}]*\}) *= *require\(["'][^"'\n]+["']\)(?:\.[\w$]+)?;?$/dgm,
    /^(?:module\.exports *=|export default|export =) *(?<names>\{[\w$\s,:]*\}|[\w$]+);?$/dgm,
    /^(?:module\.)?exports\.(?<names>[\w$]+ *= *[\w$]+);?$/dgm,
  ],
  python: [/^[ \t]*(?:from +[\w.]+ +)?import +(?<names>\([^()]*\)|(?:[\w., *]|\\\n)+)/dgm],
  go: [/^import *(?<names>\([^()]*\)|[\w. ]*"[^"\n]+")/dgm],
  rust: [
    /^[ \t]*(?:pub(?:\([\w: ]*\))? +)?use +(?:\w*::)*(?<names>[\w\s:,*{}#]*);/dgm,
    /^[ \t]*(?:pub(?:\([\w: ]*\))? +)?mod +(?<names>\w+);/dgm,
  ],
  php: [/^use +(?:function +|const +)?(?:\w*\\)*(?<names>[\w\s\\,{}]*);/dgm],
  java: [JVM_IMPORT],
  kotlin: [JVM_IMPORT],
};

export function linkingStatements(text: string, family: string): LinkingStatement[] {
  const comment = family === "python" ? /#.*/g : /\/\/.*|\/\*.*?\*\//g;
  return (PATTERNS[family] ?? []).flatMap((pattern) =>
    [...text.matchAll(pattern)].map((match) => {
      const [start, end] = [match.index, match.index + match[0].length];
      const [from, to] = match.indices?.groups?.names ?? [end, end];
      const clauses = text
        .slice(from, to)
        .replace(comment, "")
        .split(family === "go" ? /[\n();]/ : /[,{}()]/)
        .map((clause) => clause.replace(/\\\n|\s+/g, " ").trim());
      const frame = `${text.slice(start, from)} ${text.slice(to, end)}`.replace(/["';\s]+/g, " ").trim();
      return { start, end, frame, clauses: clauses.filter(Boolean) };
    }),
  );
}

/** The text with those statements blanked, and every line where it was. */
export function withoutLinking(text: string, family: string): string {
  let [kept, at] = ["", 0];
  for (const { start, end } of linkingStatements(text, family).sort((a, b) => a.start - b.start)) {
    if (start < at) continue;
    kept += text.slice(at, start) + text.slice(start, end).replace(/[^\n]+/g, "");
    at = end;
  }
  return kept + text.slice(at);
}

/** Whether a line is blank, or a comment that no tool obeys. */
export function isRemark(line: string, family: string): boolean {
  if (/^\s*(\/\/(go:|\/ *<| *\+build)|#!)|@(jsx|(vitest|jest)-environment)/.test(line)) return false;
  if (family === "python" || family === "ruby") return /^\s*(#|$)/.test(line);
  return /^\s*($|\/\/|\/\*(?!.*\*\/\s*\S)|\*(\s|\/\s*$|$))/.test(line);
}
