// All that is kept of a compiler's command line. Anything else, such as `-fplugin` or `@file`, could run a program.

export interface Flags {
  /** Project paths, and absolute ones for folders outside the project. */
  readonly includeFolders: readonly string[];
  /** `-DNAME=VALUE` and `-UNAME`, in their order. */
  readonly defines: readonly string[];
  /** Such as `gnu11` or `c++20`. */
  readonly standard?: string | undefined;
}

const OPTION = /^(-isystem|-iquote|-idirafter|-I|-D|-U)(.*)$/s;
export const DEFINE = /^-[DU][A-Za-z_]\w*(\([\w, .]*\))?(=.*)?$/;

export function flagsIn(words: readonly string[], placeOf: (folder: string) => string): Flags {
  const isMicrosoft = /(^|[\\/-])cl(\.exe)?$/i.test(words[0] ?? "");
  const includeFolders = new Set<string>();
  const defines: string[] = [];
  let standard: string | undefined;
  for (let at = 0; at < words.length; at++) {
    const word = isMicrosoft ? (words[at] as string).replace(/^\//, "-") : (words[at] as string);
    standard = /^--?std[=:]((?:c|gnu)(?:\+\+)?\d[\da-z])$/.exec(word)?.[1] ?? standard;
    const [, option, attached] = OPTION.exec(word) ?? [];
    const value = option && (attached || words[++at]);
    if (!value) continue;
    if (/^-i/i.test(option)) includeFolders.add(placeOf(value));
    else if (DEFINE.test(option + value)) defines.push(option + value);
  }
  return { includeFolders: [...includeFolders], defines, standard };
}
