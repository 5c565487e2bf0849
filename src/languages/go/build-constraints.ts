// Which files the go command builds here by default. For any other, gopls loads the workspace again.
import { nameOf } from "../../model/paths.js";
import { wordSet } from "../parsed/meaning.js";

const SYSTEMS = wordSet(
  "aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos",
);
const PROCESSORS = wordSet(
  "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm",
);
const GO_NAMES: Readonly<Record<string, string>> = { win32: "windows", sunos: "solaris", x64: "amd64", ia32: "386" };
const OWN_TAGS: ReadonlySet<string> = new Set([
  ...[process.platform, process.arch].map((name) => GO_NAMES[name] ?? name),
  ...(process.platform === "win32" ? ["gc"] : ["gc", "unix"]),
]);

export function isInDefaultBuild(path: string, text: string): boolean {
  if (/(^|\/)(testdata\/|[._])/.test(path) || /^(import\s+|\t)"C"$/m.test(text)) return false;
  const words = nameOf(path)
    .replace(/(_test)?\.go$/i, "")
    .split("_")
    .slice(1);
  const processor = PROCESSORS.has(words.at(-1) ?? "") ? words.splice(-1) : [];
  const system = words.slice(-1).filter((word) => SYSTEMS.has(word));
  const constraint = text.slice(0, text.search(/^package\s/m)).match(/^\/\/go:build (.*)/m)?.[1];
  return [...system, ...processor].every((tag) => OWN_TAGS.has(tag)) && (constraint === undefined || holds(constraint));
}

/** Works from the innermost parentheses outwards, with 1 for true and 0 for false. */
function holds(constraint: string): boolean {
  const truthOf = (plain: string): string =>
    plain.split("||").some((all) => all.split("&&").every((one) => /^(1|!0)$/.test(one.replaceAll("!!", ""))))
      ? "1"
      : "0";
  let rest = constraint
    .replace(/[\w.]+/g, (tag) => (OWN_TAGS.has(tag) || /^go1\./.test(tag) ? "1" : "0"))
    .replace(/\s/g, "");
  for (let before = ""; rest !== before; )
    [before, rest] = [rest, rest.replace(/\(([^()]*)\)/g, (_, inner: string) => truthOf(inner))];
  return truthOf(rest) === "1";
}
