// React Native's bundler takes `button.ios.tsx`, `button.native.tsx` or `button.tsx` for `./button`, by the platform.

const PLATFORMS = ["ios", "android", "native", "web", "macos", "windows"];
const ENDING = new RegExp(String.raw`(?:\.(${PLATFORMS.join("|")}))?(?:(?:\.d)?\.[cm]?[jt]sx?)?$`);

/** For a path or a specifier. */
export const platformOf = (path: string): string | undefined => path.match(ENDING)?.[1];

/** What all the platforms' files of one module have in common. */
export const platformStemOf = (path: string): string => path.replace(ENDING, "");

/** Of the files of one module, those that an importer can get. One for a single platform gets only the best. */
export function variantsFor(importer: string, variants: readonly string[]): readonly string[] {
  const own = platformOf(importer);
  if (own === undefined) return variants;
  const platforms = own === "native" ? ["ios", "android"] : [own];
  const best = platforms.flatMap((platform) => {
    const order = platform === "web" ? [platform, undefined] : [platform, "native", undefined];
    return order.flatMap((wanted) => variants.filter((path) => platformOf(path) === wanted)).slice(0, 1);
  });
  return best.length > 0 ? [...new Set(best)] : variants;
}
