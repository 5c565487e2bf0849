// What a `CMakeLists.txt` says in so many words. Nothing is evaluated, so what rests on a variable is left out.
import { joinPaths } from "../../../model/paths.js";
import { DEFINE, type Flags } from "./flags.js";

const COMMAND = /^[ \t]*(\w+)[ \t]*\(((?:"[^"]*"|[^()"])*)/gm;
const KEYWORD = /^(PUBLIC|PRIVATE|INTERFACE|SYSTEM|BEFORE|AFTER)$/;

/** `projectFolder` is that of the nearest `project()` above. Defines count only outside any condition or function. */
export function readCMakeLists(text: string, folder: string, projectFolder: string): Flags {
  const includeFolders: string[] = [];
  const defines: string[] = [];
  const placeOf = (word: string): string | undefined => {
    const [, variable = "", rest = ""] = /^(?:\$\{(\w+)\}\/?)?([^$/][^$]*|)$/.exec(word) ?? [];
    if (variable === "") return rest ? joinPaths(folder, rest) : undefined;
    if (/^CMAKE_CURRENT_(SOURCE|LIST)_DIR$/.test(variable)) return joinPaths(folder, rest);
    if (variable === "CMAKE_SOURCE_DIR") return joinPaths(rest);
    return variable.endsWith("_SOURCE_DIR") ? joinPaths(projectFolder, rest) : undefined;
  };
  const code = text.replace(/("[^"\n]*")|#\[\[[\s\S]*?\]\]|#.*/g, "$1");
  let depth = 0;
  for (const [, written = "", list = ""] of code.matchAll(COMMAND)) {
    const command = written.toLowerCase();
    const words = [...list.matchAll(/"([^"]*)"|\S+/g)]
      .slice(command.startsWith("target_") ? 1 : 0)
      .map(([word, quoted]) => (quoted ?? word).replace(/^\$<BUILD_INTERFACE:(.*)>$/, "$1"))
      .filter((word) => !KEYWORD.test(word));
    if (/^(end)?(if|function|macro|foreach)$/.test(command)) depth += command.startsWith("end") ? -1 : 1;
    else if (command.endsWith("include_directories")) includeFolders.push(...words.flatMap((w) => placeOf(w) ?? []));
    else if (depth === 0 && /^(add|(add|target)_compile)_definitions$/.test(command))
      defines.push(...words.map((word) => word.replace(/^(-D)?/, "-D")).filter(isPlainDefine));
  }
  const year = /(?:CXX_STANDARD\s+"?|cxx_std_|std=(?:c|gnu)\+\+)(\d\d)\b/.exec(code)?.[1];
  // The year is only the least that the code needs, and its tests often ask for more.
  return { includeFolders, defines, standard: year && `gnu++${year.startsWith("2") ? year : 17}` };
}

const isPlainDefine = (word: string): boolean => DEFINE.test(word) && !/[$\\"]/.test(word);
