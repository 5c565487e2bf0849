// Tells "Could not save the order" from "orders.save", "{{ order.total }}" and "invoke build".

/** An ordinary word, with any punctuation around it. */
const PLAIN = /^[("'`“¿¡*]*\p{L}[\p{L}\p{M}'’-]*[)"'`”*.,:;!?…]*(\\n)*["',]*$/u;
/** Likewise any name. */
const BARE = /^[("'`“*]*[\p{L}\p{N}\p{M}_'’-]+[)"'`”*.,:;!?…]*(\\n)*["',]*$/u;
/** What commands and code seldom have: a small English word, a capital at the start, or an accent. */
const OF_PROSE =
  /^\W*(an?|the|to|of|is|are|was|be|been|that|with|you|your|it|its|on|by|has|have|will|can|must|should|no|please)\W*$|^\W*\p{Lu}\p{Ll}+[,:]?$|\P{ASCII}/u;
const REACH = 3;

/**
 * Calls `mark` with each run of non-spaces in one line that stands in a sentence. In a string, two words side by side
 * make one. A config or a script has its commands so too, and needs more.
 */
export function findSentenceWords(line: string, isString: boolean, mark: (start: number, end: number) => void): void {
  const chunks = line.split(" ");
  const plain = chunks.map((chunk) => chunk.length < 40 && PLAIN.test(chunk));
  let prose: boolean[] | undefined;
  const isProseAround = (at: number): boolean => {
    prose ??= chunks.map((chunk, each) => !!plain[each] && OF_PROSE.test(chunk));
    let [words, signs] = [0, 0];
    for (let near = Math.max(0, at - REACH); near <= at + REACH; near++) {
      if (near !== at && plain[near]) words++;
      if (near !== at && prose[near]) signs++;
    }
    return words >= 2 && signs > 0;
  };
  let [start, isInBraces] = [0, false];
  chunks.forEach((chunk, at) => {
    if (chunk.includes("{")) isInBraces = true;
    if (chunk !== "" && !isInBraces && (plain[at - 1] || plain[at + 1])) {
      const isBare = plain[at] || (chunk.length < 200 && BARE.test(chunk));
      if ((isBare && isString) || ((isBare || !/[<>=$@|]/.test(chunk)) && isProseAround(at)))
        mark(start, start + chunk.length);
    }
    if (chunk.includes("}")) isInBraces = chunk.lastIndexOf("{") > chunk.lastIndexOf("}");
    start += chunk.length + 1;
  });
}

export const isBareWord = (chunk: string): boolean => chunk.length < 200 && BARE.test(chunk);
