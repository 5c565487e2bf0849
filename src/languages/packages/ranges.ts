// The ranges of most package managers come down to npm's.
import coerce from "semver/functions/coerce.js";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";

/** A branch on its way to a release, such as `2.1.0-dev`, counts as that release unless the range names a preview. */
export function acceptsSemver(range: string, version: string): boolean | undefined {
  const versions = [coerce(version, { includePrerelease: true }), coerce(version)].flatMap((each) => each ?? []);
  if (versions.length === 0 || validRange(range, { loose: true }) === null) return undefined;
  return versions.some((each) => satisfies(each, range, { loose: true }));
}

/** Maven's, Gradle's and NuGet's: `[1.0,2.0)`, `1.+`, `1.*`, or a version, which is the one that a build takes. */
export function acceptsInterval(range: string, version: string): boolean | undefined {
  const intervals = [...range.matchAll(/([[(\]]) *([^,[\]()]*?) *(?:(,) *([^,[\]()]*?) *)?([[)\]])/g)];
  if (intervals.length === 0 && /[*+]$/.test(range)) return acceptsSemver(range.replace(/\+$/, "*"), version);
  if (intervals.length === 0) return /^\d/.test(range) ? plain(range) === plain(version) : undefined;
  const bound = (sign: string, written = ""): string => (written ? sign + coerce(written) : "");
  const ranges = intervals.map(([, open, low, comma, high, close]) =>
    comma ? `${bound(open === "[" ? ">=" : ">", low)} ${bound(close === "]" ? "<=" : "<", high)}` : bound("=", low),
  );
  return acceptsSemver(ranges.join("||"), version);
}

/** `v1.2.0` and `1.2` are one version. */
const plain = (version: string): string => version.toLowerCase().replace(/^v|(\.0)+(?=$|-)/g, "");

/** Leaves out the items whose version is none. */
export function highestFirst<Item>(items: readonly Item[], versionOf: (item: Item) => string | undefined): Item[] {
  return items
    .flatMap((item) => {
      const version = coerce(versionOf(item), { includePrerelease: true });
      return version ? { item, version } : [];
    })
    .sort((a, b) => b.version.compare(a.version))
    .map(({ item }) => item);
}
