/** Edits that are likely to break a project. They are made with regular expressions alone, and a compiler judges them. */
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const MODIFIED = String.raw`^[ \t]+(?:public|protected|internal)(?: [\w<>,.?\[\]]+)* (?<name>\w+)\(`;

const WITH_MODIFIERS = {
  field: /^[ \t]+(?:public|protected|private)(?: [\w<>,.?[\]]+)+ (?<name>\w+)(?=;| =| \{ get)/gm,
  constant: /^[ \t]+(?<name>[A-Z]\w+)(?=,$)|\b(?:const|static final) \w+ (?<name2>\w+)/gm,
  open: /(?<=^[ \t]+)public (?=(?!override|virtual|abstract)(?:[\w<>,.?[\]]+ )+(?<name>\w+)\()/gm,
  closed: "private ",
  typesFirst: true,
  parameter: "int seeded",
};

/** Each pattern ends with the bracket that opens a parameter list, or a type's body. */
export const LANGUAGES = {
  typescript: {
    files: /(?<!\.d)\.tsx?$/,
    function: /^export (?:async )?function (?<name>\w+)\(|^export const (?<name2>\w+) = (?:async )?\(/gm,
    method:
      /^ {2}(?:(?:public|private|protected|static|async) )*(?!if|for|while|switch|constructor)(?<name>\w+)\((?=.*\{$)/gm,
    type: /^export (?:abstract )?(?:class|interface|type|enum) (?<name>\w+)/gm,
    field: /^ {2}(?:readonly )?(?<name>\w+)\??: [\w[\]]+;$/gm,
    contract: /^export interface (?<name>\w+)[^{\n]*\{$/gm,
    isImplemented: (name) => new RegExp(`implements [^{]*\\b${name}\\b`),
    constant: /^export const (?<name>[A-Z_]+)\b|^ {2}(?<name2>[A-Z]\w+)(?: = .*)?,$/gm,
    open: /^export (?=(?:async )?(?:function|const|class|interface|type) (?<name>\w+))/gm,
    closed: "",
    record: /^(?:export )?(?:interface (?<name>\w+)[^{\n]*|type (?<name2>\w+) = )\{$/gm,
    requiredField: "  seeded: number;",
    parameter: "seeded: number",
    member: "  seeded(): void;",
  },
  python: {
    files: /\.py$/,
    function: /^(?:async )?def (?<name>(?!test)\w+)\(/gm,
    method: /^ {4}(?:async )?def (?<name>(?!test|__)\w+)\((?:self|cls)(?:, )?/gm,
    type: /^class (?<name>\w+)/gm,
    field: /^ {4}(?<name>[a-z]\w+)(?:: \w+)? = [\w.]+(?:\(.*\))?$/gm,
    contract: /^class (?<name>\w+)\(.*\bABC\w*\):$/gm,
    isImplemented: (name) => new RegExp(`class \\w+\\([^)]*\\b${name}\\b`),
    constant: /^(?: {4})?(?<name>[A-Z_]{3,}) = /gm,
    record: /^@dataclass.*\nclass (?<name>\w+):$/gm,
    requiredField: "    seeded: int",
    parameter: "seeded",
    member: "    @abstractmethod\n    def seeded(self): ...",
  },
  go: {
    files: /\.go$/,
    function: /^func (?<name>(?!Test|main|init)\w+)\(/gm,
    method: /^func \([^)]*\) (?<name>(?!Test)\w+)\(/gm,
    type: /^type (?<name>\w+)/gm,
    field: /^\t(?<name>[A-Z]\w+) +[\w*.[\]]+( +`.*`)?$/gm,
    contract: /^type (?<name>\w+) interface \{$/gm,
    isImplemented: (name) => new RegExp(`[ *.]${name}[,)]`),
    constant: /^(?:\t|const |var )(?<name>[A-Z]\w+) +(?:\w+ )?= /gm,
    parameter: "seeded int",
    member: "\tSeeded()",
  },
  rust: {
    files: /\.rs$/,
    function: /^(?:pub(?:\(\w+\))? )?fn (?<name>(?!main|test)\w+)\(/gm,
    method: /^ {4}(?:pub(?:\(\w+\))? )?fn (?<name>\w+)\(&(?:mut )?self(?:, )?/gm,
    type: /^pub(?:\(\w+\))? (?:struct|enum|trait|type) (?<name>\w+)/gm,
    field: /^ {4}pub (?<name>\w+): .*,$/gm,
    contract: /^pub(?:\(\w+\))? trait (?<name>\w+).*\{$/gm,
    isImplemented: (name) => new RegExp(`\\b${name}\\b.* for `),
    constant: /^(?:pub )?const (?<name>\w+)|^ {4}(?<name2>[A-Z]\w+),$/gm,
    open: /(?<=^ *)pub (?=(?:fn|struct|enum) (?<name>\w+))/gm,
    closed: "",
    record: /^pub struct (?<name>\w+).*\{$/gm,
    requiredField: "    pub seeded: u8,",
    parameter: "seeded: u8",
    member: "    fn seeded(&self);",
  },
  php: {
    files: /\.php$/,
    function: /^ {4}public static function (?<name>\w+)\(/gm,
    method: /^ {4}(?:public|protected|private) function (?<name>(?!test|__)\w+)\(/gm,
    type: /^(?:final |abstract )?(?:class|interface|trait) (?<name>\w+)/gm,
    contract: /^interface (?<name>\w+).*\n\{$/gm,
    isImplemented: (name) => new RegExp(`implements [^{]*\\b${name}\\b`),
    field: /^ {4}(?:public|protected|private) [?\w]+ \$(?<name>\w+).*;$/gm,
    constant: /^ {4}(?:public |private )?(?:const|case) (?<name>\w+)/gm,
    open: /(?<=^ {4})public (?=function (?<name>(?!__)\w+))/gm,
    closed: "private ",
    typesFirst: true,
    parameter: "int $seeded",
    member: "    public function seeded();",
  },
  java: {
    files: /\.java$/,
    method: new RegExp(MODIFIED, "gm"),
    type: /^public (?:final |abstract )?(?:class|interface|enum|record) (?<name>\w+)/gm,
    contract: /^public interface (?<name>\w+).*\{$/gm,
    isImplemented: (name) => new RegExp(`implements [^{]*\\b${name}\\b`),
    ...WITH_MODIFIERS,
    member: "    void seeded();",
  },
  csharp: {
    files: /\.cs$/,
    method: new RegExp(MODIFIED, "gm"),
    type: /^\s*public (?:\w+ )*(?:class|interface|enum|record) (?<name>\w+)/gm,
    contract: /^\s*public interface (?<name>\w+)[^{]*\{$/gm,
    isImplemented: (name) => new RegExp(`class [^{]*:[^{]*\\b${name}\\b`),
    ...WITH_MODIFIERS,
    member: "    void Seeded();",
  },
  c: {
    files: /\.(c|cc|cpp|h|hpp)$/,
    function: /^(?:static |inline |const )*[\w:<>]+[ *&]+(?:\w+::)?(?<name>(?!main)\w+)\((?!void\))/gm,
    method: /^ {2}(?:virtual |static |const )*(?!return|else)[\w:<>]+[ *&]+(?<name>\w+)\((?=.*(?: const)?;$)/gm,
    type: /^(?:class|struct|enum) (?:[A-Z_]+ )?(?<name>\w+)(?=.*\{$)|^\} (?<name2>\w+);/gm,
    field: /^(?:\t| {2})(?!return)[\w:]+[ *]+(?<name>\w+);$/gm,
    constant: /^#define (?<name>\w+)(?= \S)/gm,
    typesFirst: true,
    parameter: "int seeded",
  },
};

const rename = ({ text, start, end, name }) =>
  text.slice(0, start) +
  text.slice(start, end).replace(new RegExp(`\\b${name}\\b(?!.*\\b${name}\\b)`), "$&Seeded") +
  text.slice(end);

/** From its decorators to the end of what is indented under it. */
function remove({ text, start }) {
  const lines = text.split("\n");
  const own = text.slice(0, start).split("\n").length - 1;
  const indent = lines[own].match(/^\s*/)[0];
  let [first, last] = [own, own];
  while (/^\s*(@|#\[|\/\/\/|\[\w)/.test(lines[first - 1] ?? "")) first--;
  const goesOn = (line) => line.trim() === "" || new RegExp(`^${indent}(\\s|[{}()\\]]|where\\b)`).test(line);
  while (last + 1 < lines.length && goesOn(lines[last + 1])) last++;
  return lines.toSpliced(first, last - first + 1).join("\n");
}

function addParameter({ text, end }, { parameter }) {
  const isLast = /^\s*\)/.test(text.slice(end));
  const follows = /(self|cls)$/.test(text.slice(0, end));
  return `${text.slice(0, end)}${follows ? ", " : ""}${parameter}${isLast || follows ? "" : ", "}${text.slice(end)}`;
}

function dropParameter({ text, end }) {
  const [first] = text.slice(end).match(/^[\w$&*: .]+(, |(?=\)))/) ?? [];
  return first && text.slice(0, end) + text.slice(end + first.length);
}

function swapParameters({ text, end }) {
  const [both, first, second] = text.slice(end).match(/^([\w$&*: .[\]]+), ([\w$&*: .[\]]+)(?=[,)])/) ?? [];
  return both && `${text.slice(0, end)}${second}, ${first}${text.slice(end + both.length)}`;
}

function renameParameter({ text, end }, { typesFirst }) {
  const [start] = text.slice(end).match(typesFirst ? /^[\w$&*:. ]* [$&*]*\w+(?=[,)])/ : /^(mut )?\w+(?=[:,) ])/) ?? [];
  return start && `${text.slice(0, end)}${start}Seeded${text.slice(end + start.length)}`;
}

const addLine = ({ text, end }, line) => `${text.slice(0, end)}\n${line}${text.slice(end)}`;
const close = ({ text, start, end }, { closed }) => text.slice(0, start) + closed + text.slice(end);

const KINDS = {
  "rename a function": ["function", rename],
  "rename a method": ["method", rename],
  "rename a type": ["type", rename],
  "rename a field": ["field", rename],
  "remove a function": ["function", remove],
  "remove a method": ["method", remove],
  "add a function's parameter": ["function", addParameter],
  "add a method's parameter": ["method", addParameter],
  "drop a parameter": ["function", dropParameter],
  "drop a method's parameter": ["method", dropParameter],
  "swap two parameters": ["callable", swapParameters],
  "rename a parameter": ["callable", renameParameter],
  "rename a constant": ["constant", rename],
  "make private": ["open", close],
  "add a required field": ["record", (seed, { requiredField }) => addLine(seed, requiredField)],
  "add an abstract member": ["contract", (seed, { member }) => addLine(seed, member)],
};

/** For each kind, the edits that can be made. Only a name that is written twice can be missed. */
export function seedsIn(root, files, language) {
  const texts = new Map(
    files
      .filter((file) => language.files.test(file))
      .map((file) => [file, readFileSync(path.join(root, file), "utf8")]),
  );
  const everything = [...texts.values()].join("\n");
  const counts = new Map();
  for (const word of everything.match(/\w+/g) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  const own = [...texts].filter(([file]) => !/test|spec|example|migration/i.test(file));
  const patternsOf = (sort) =>
    (sort === "callable" ? ["function", "method"] : [sort]).flatMap((each) => language[each] ?? []);
  const edits = Object.entries(KINDS).map(([kind, [sort, edit]]) => {
    const seeds = own.flatMap(([file, text]) =>
      patternsOf(sort)
        .flatMap((pattern) => [...text.matchAll(pattern)])
        .flatMap((match) => {
          const name = match.groups.name ?? match.groups.name2;
          const isUsed = sort === "contract" ? language.isImplemented(name).test(everything) : counts.get(name) > 1;
          const start = match.index + match[0].match(/^\n*/)[0].length;
          const edited = isUsed && edit({ text, name, start, end: match.index + match[0].length }, language);
          return edited
            ? { file, title: `${file} ${name}`, plant: () => writeFileSync(path.join(root, file), edited) }
            : [];
        }),
    );
    return [kind, seeds];
  });
  const ofFiles = (act) => own.map(([file]) => ({ file, title: file, plant: () => act(path.join(root, file)) }));
  const move = (file) => {
    mkdirSync(path.join(path.dirname(file), "seeded"));
    renameSync(file, path.join(path.dirname(file), "seeded", path.basename(file)));
  };
  return new Map([...edits, ["delete a file", ofFiles(rmSync)], ["move a file", ofFiles(move)]]);
}
