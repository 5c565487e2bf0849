// Reads codegraph's Markdown as an agent would.
const placesIn = (text, pattern) =>
  [...text.matchAll(pattern)].map(({ groups: { file, line } }) => ({ file, line: Number(line) }));

const isNamed = (written, { fullName }) => `.${written.replaceAll("::", ".")}`.endsWith(`.${fullName}`);

/** A name that fits several definitions gets a section for each, and the reader keeps to those that were meant. */
function sectionsAbout(text, asked, heading) {
  const [whole, ...parts] = text.split(heading);
  const meant = parts.filter((_, index) => index % 2 === 1 && isNamed(parts[index - 1], asked));
  return meant.length > 0 ? meant.join("\n") : [whole, ...parts].join("\n");
}

/** An entry that is labelled as an import or a reference may call as well, since only its first edge is named. */
export function readNodeList(text, asked) {
  const list = sectionsAbout(text, asked, /^\*\*(\S+)\*\* \(\w+\) — .*$/m);
  return [...list.matchAll(/^- .* \((\w+)\) - (.+?):(\d+)(.*)$/gm)].map(([, kind, file, line, label]) => ({
    file,
    line: kind === "file" ? 0 : Number(line),
    hedged: / — via (import|reference|callback)/.test(label),
  }));
}

export function readImpact(text, asked) {
  const list = sectionsAbout(text, asked, /^\*\*Impact: "(\S+) \(.*$/m);
  return [...list.matchAll(/^\*\*(.+):\*\*\n(.*)/gm)].flatMap(([, file, names]) =>
    [...names.matchAll(/([^\s,]+):(\d+)(?=, |$)/g)]
      .filter(([, name]) => !file.endsWith(name))
      .map(([, , line]) => ({ file, line: Number(line) })),
  );
}

export const readNode = (text) => placesIn(text, /^(?:\*\*Location:\*\*|- `.*` \(\w+\) —) (?<file>.+):(?<line>\d+)$/gm);

export const readSearch = (text) => placesIn(text, /^\*\*.*\*\* \(\w+\)\n(?<file>.+):(?<line>\d+)$/gm);

/**
 * `explore` gives source to read and no list of answers. Its reader is taken to be faultless: every answer whose
 * evidence is on the page is found, and none is wrong. Its F1 is therefore an upper bound.
 */
export function readExploration(text, { kind, name }) {
  const [summary, ...sections] = text.split(/^\*\*`(?=[^`]+`\*\*)/m);
  const shown = sections.flatMap((section) =>
    [...section.matchAll(/^(\d+)\t(.*)$/gm)]
      .filter(([, , source]) => kind !== "callers" || source.split(/[^\w$#]+/).includes(name))
      .map(([, line]) => ({ file: section.split("`")[0], line: Number(line) })),
  );
  // Further down, a symbol is named only as one that was left out, which tells where it is and nothing more.
  const named = placesIn(kind === "definition" ? text : summary, /\((?<file>[^\s()]+):(?<line>\d+)\)/g);
  const related = [...summary.matchAll(/^- (\S+) → (\S+)/gm)].filter(([, , to]) => to === name);
  return [...shown, ...named, ...related.map(([, from]) => ({ name: from }))].map((one) => ({ ...one, hedged: true }));
}
