import { extname } from "node:path";
import * as linguist from "linguist-languages";
import { languageOf } from "../../languages/registry.js";
import { memoized } from "../../model/collections.js";
import { nameOf } from "../../model/paths.js";

interface Language {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly extensions?: readonly string[];
  readonly filenames?: readonly string[];
}

const LANGUAGES: readonly Language[] = Object.values(linguist);
/** Linguist tells the other claimants of these apart by a file's content. */
const LIKELIEST = /^(Markdown|JSON|YAML|TOML|XML|HTML|SQL|Text|INI|Shell|Perl|R|Objective-C)$/;

/** The name that GitHub gives to a file's language, as far as the file's own name tells. */
export function languageNamer(): (path: string) => string | undefined {
  const byFileName = new Map(
    LANGUAGES.flatMap(({ name, filenames = [] }) => filenames.map((file) => [file, name] as const)),
  );
  const claimantOf = memoized((extension: string): string | undefined => {
    const indexed = languageOf(`file${extension}`);
    const claimants = LANGUAGES.filter(({ extensions }) => extensions?.includes(extension));
    const found =
      LANGUAGES.find(({ name, aliases = [] }) => [name.toLowerCase(), ...aliases].some((each) => each === indexed)) ??
      claimants.find(({ name }) => LIKELIEST.test(name)) ??
      claimants.find(({ extensions }) => extensions?.[0] === extension) ??
      claimants[0];
    return found?.name;
  });
  return (path) => byFileName.get(nameOf(path)) ?? claimantOf(extname(path).toLowerCase());
}
