// Choosing among handlers that fit a request or a message equally well.
import { nearestTo } from "../../languages/parsed/meaning.js";
import { roleOf } from "../../languages/roles.js";
import { memoized } from "../../model/collections.js";
import { folderOf, nameOf } from "../../model/paths.js";
import { wordsOf } from "../../model/words.js";
import type { Handler } from "../places.js";

/** More than this many, and a guess is worth nothing. */
const MAX_GUESSES = 3;
const SAYS_NOTHING =
  /^(src|api|app|url|uri|base|host|addr|address|http|https|service|server|env|process|config|settings|endpoint|com|www|local|localhost|port|\d+)$/;

const MAX_KNOWN_PATHS = 20_000;

export const isTest = memoized((path: string) => roleOf(path, "") === "test", MAX_KNOWN_PATHS);

/** What a test sets up serves only that test, or those beside it. */
export function withinReach<Item extends { readonly handler: Handler }>(from: string, items: readonly Item[]): Item[] {
  const own = isTest(from) ? items.filter(({ handler }) => handler.path === from) : [];
  if (own.length > 0) return own;
  return items.filter(
    ({ handler }) => !isTest(handler.path) || (isTest(from) && folderOf(handler.path) === folderOf(from)),
  );
}

const tellingWordsOf = (text: string): string[] =>
  wordsOf(text).filter((word) => word.length > 2 && !SAYS_NOTHING.test(word));

/** Whether a hint holds a folder's name, as `BILLING_URL` does that of `services/billing-api`. */
export function namesFolder(hint: string, folder: string): boolean {
  const [words, name] = [tellingWordsOf(hint), tellingWordsOf(nameOf(folder))];
  return name.length > 0 && name.every((word) => words.includes(word));
}

/** Those in a folder that the hint names, such as a service's host name; or all, if none is. */
export function namedBy<Item extends { readonly handler: Handler }>(
  hint: string,
  items: readonly Item[],
): readonly Item[] {
  if (items.length < 2) return items;
  const words = tellingWordsOf(hint);
  const namedIn = (placeOf: (path: string) => string): readonly Item[] =>
    items.filter(({ handler }) =>
      wordsOf(placeOf(handler.path)).some((part) => words.some((word) => part === word || part === `${word}service`)),
    );
  // The folder `order-service` says more than a file `OrderController` in another.
  const inProject = namedIn((path) => path.match(/^(.*?)\/src\//)?.[1] ?? "");
  const named = inProject.length > 0 ? inProject : namedIn((path) => path);
  return named.length > 0 ? named : items;
}

/** A single handler is certain. Of several, the nearest are guesses, and of too many none is chosen. */
export function chosenAmong<Item extends { readonly handler: Handler }>(
  from: string,
  items: readonly Item[],
): { readonly chosen: readonly Item[]; readonly isGuess: boolean } {
  if (items.length < 2) return { chosen: items, isGuess: false };
  const distinct = [...new Map(items.toReversed().map((item) => [item.handler.id, item])).values()];
  const nearest = nearestTo(
    from,
    distinct.map((item) => ({ item, path: item.handler.path })),
  );
  return { chosen: nearest.length > MAX_GUESSES ? [] : nearest.map(({ item }) => item), isGuess: distinct.length > 1 };
}

/** Whether a host is named by the caller's path and not by the handler's, as `linear.app` is in `plugins/linear`. */
export function integrates(host: string, from: string, handler: string): boolean {
  const [own, other] = [wordsOf(from), wordsOf(handler)];
  return wordsOf(host).some(
    (word) => word.length > 3 && !SAYS_NOTHING.test(word) && own.includes(word) && !other.includes(word),
  );
}
