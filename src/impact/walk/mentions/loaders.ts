// A module that nothing imports may be loaded by a name that is put together at run time: a plugin, a command, a job.
import { conventionsOf, settingsFamilyOf } from "../../../languages/registry.js";
import { memoized } from "../../../model/collections.js";
import { folderOf, nameOf, topicOf, withoutExtension } from "../../../model/paths.js";
import { escapeRegExp } from "../../../model/words.js";
import type { NodeRow } from "../../../store/graph-reader.js";
import { type Cause, further } from "../../trails/trails.js";
import { isForPeople } from "../prose-files.js";
import type { Mention } from "../sources.js";
import type { Walking } from "../walk.js";
import { FEW_FILES } from "./mentioners.js";
import type { Readers } from "./readers.js";

/** `"./" + name`, or a name such as `__dirname` or `__package__`. */
const RELATIVE = /["'`]\.|\b__\w/;

export class Loaders {
  /** The lines of a family that load a module whose name they do not show. */
  private readonly loadsIn = memoized((family: string): Mention[] => {
    const { literals = [], pattern = /$^/ } = conventionsOf({ family }).modules.computedLoad ?? {};
    return literals.flatMap((text) => this.walking.sources.mentions(text, pattern, (file) => file.family === family));
  });

  constructor(
    private readonly walking: Walking,
    private readonly readers: Readers,
  ) {}

  reachLoadersOf(row: NodeRow, cause: Cause): void {
    if (row.role === "test" || !conventionsOf(row).modules.computedLoad) return;
    this.walking.walk.trails.once(`loaders ${row.path}`, cause, (onward) => this.findLoaders(row, onward));
  }

  private findLoaders({ path, family }: NodeRow, cause: Cause): void {
    const { context, sources, walk } = this.walking;
    const imports = context.dependents.usesOf([context.graph.byId(path)?.ref ?? -1], ["imports"]);
    const importers = context.graph.byRefs(imports.map(({ source }) => source));
    if ([...importers.values()].some((importer) => importer.role !== "test")) return;
    const guess = further(cause, true);
    const name = topicOf(path);
    // In `plugins/csv/index.js`, the module is the folder.
    const home = name === withoutExtension(nameOf(path)) ? folderOf(path) : folderOf(folderOf(path));
    const folder = escapeRegExp(nameOf(home));
    const namesFolder = new RegExp(`["'\`/]([\\w.]*\\.)?${folder}([./]?["'\`]|[./][{$%])|\\b${folder}\\.__path__`);
    const knowsFolder = memoized((loader: string) => folder !== "" && namesFolder.test(sources.text(loader)));
    const mayLoadIt = ({ file, line }: Mention): boolean =>
      (folderOf(file.path) === home &&
        (topicOf(file.path) === nameOf(home) || RELATIVE.test(sources.line(file.path, line)))) ||
      knowsFolder(file.path);
    for (const load of this.loadsIn(family))
      if (load.file.path !== path && mayLoadIt(load)) walk.reachMention(load, guess);

    // The name is handed to a loader elsewhere, or to a dependency's, as in `call_command("send_alerts")`.
    const word = escapeRegExp(name);
    const whole = new RegExp(
      `(["'\`]|${folder || "\\."}[./]|(^\\s*-|[:=,[]) *)${word}(\\.\\w+)?(["'\`]|\\s*([,\\]]|$))`,
    );
    const quoted = new RegExp(`(["'\`]|["'\`][\\w./@-]*${folder || "\\."}[./])${word}(\\.\\w+)?["'\`]`);
    const mentions = sources
      .mentions(name, whole, (file) => file.path !== path && !isForPeople(file.path) && !settingsFamilyOf(file.path))
      .filter(({ file, line, isImport }) => !file.family || (!isImport && quoted.test(sources.line(file.path, line))));
    const isRare = new Set(mentions.map(({ file }) => file.path)).size <= FEW_FILES;
    // `"plugins.csv"`, or `load_plugin("csv")`.
    const besideFolder = new RegExp(`${folder.replace(/s$/, "") || "^$"}.*${word}`, "i");
    for (const mention of mentions) {
      const { file, line } = mention;
      // A wrong guess in a test costs that test, and one in other code all that depends on it.
      const isTelling = /[\W_]|.\p{Lu}/u.test(name) || (isRare && (!file.family || file.role === "test"));
      if (!isTelling && !besideFolder.test(sources.line(file.path, line))) continue;
      if (this.readers.meansAnother(path, mention)) continue;
      if (!file.family) this.readers.reachThrough(file.path, this.readers.browsers.causeAt(mention, guess), false);
      else if (file.family === family) walk.reachString(mention, guess);
    }
  }
}
