// Turns words into search terms: stems, with short forms spelled out, so that `cfg` finds `configuration`.
import { stemmer } from "stemmer";
import { memoized } from "./collections.js";
import { hashOfWord } from "./occurrences/packing.js";
import { wordsOf } from "./words.js";

const FILLERS: ReadonlySet<string> = new Set(
  `a about an and any are as at be been being but by can could did do does doing done each for from had has have here how
  i if in into is it its me my of on onto or our should so some such than that the their them then there these they this
  those to us was we were what when where whether which while who whose why will with would you your
  self const let var func fn def pub mut nil`.split(/\s+/),
);

const SHORT_FORMS: Readonly<Record<string, string>> = {
  address: "addr",
  application: "app",
  argument: "arg argv",
  asynchronous: "async",
  attribute: "attr",
  authentication: "auth authn",
  boolean: "bool",
  buffer: "buf",
  calculate: "calc",
  callback: "cb",
  certificate: "cert",
  character: "char",
  command: "cmd",
  configuration: "config cfg conf",
  connection: "conn",
  context: "ctx",
  convert: "conv conversion",
  database: "db",
  declaration: "decl",
  dependency: "dep",
  description: "desc",
  destination: "dest dst",
  development: "dev",
  dictionary: "dict",
  directory: "dir folder",
  document: "doc",
  element: "elem",
  environment: "env environ",
  error: "err",
  evaluate: "eval",
  execute: "exec",
  expression: "expr",
  extension: "ext",
  format: "fmt",
  generate: "gen",
  implementation: "impl",
  index: "idx indices",
  information: "info",
  initialize: "init",
  integer: "int",
  language: "lang",
  length: "len",
  library: "lib",
  maximum: "max",
  message: "msg",
  minimum: "min",
  number: "num",
  object: "obj",
  option: "opt",
  package: "pkg",
  parameter: "param",
  password: "passwd pwd",
  previous: "prev",
  property: "prop",
  reference: "ref",
  regex: "regexp",
  register: "registration",
  repository: "repo",
  request: "req",
  resolve: "resolution",
  response: "resp res",
  source: "src",
  specification: "spec",
  string: "str",
  subscribe: "subscription",
  synchronous: "sync",
  temporary: "tmp temp",
  transaction: "tx txn",
  utility: "util",
  value: "val",
  variable: "vars",
  websocket: "ws",
};

const SPELLED_OUT: ReadonlyMap<string, string> = new Map(
  Object.entries(SHORT_FORMS).flatMap(([word, forms]) =>
    forms.split(" ").map((form) => [stemmer(form), stemmer(word)]),
  ),
);
const BRITISH = /(?<=\w{4}[iy])s(?=(e[drs]?|ers|ing|ations?)$)/;
/** Anything longer is a hash or encoded data. */
const MAX_WORD_LENGTH = 32;
const MAX_REMEMBERED = 100_000;

/** The term for a lower-case word; empty for a stop word such as `the`. */
export function stemOf(word: string): string {
  if (word.length > MAX_WORD_LENGTH || FILLERS.has(word) || /^\w$/.test(word)) return "";
  const stem = stemmer(word.normalize().replace(BRITISH, "z"));
  return SPELLED_OUT.get(stem) ?? stem;
}

export const termOf = memoized(stemOf, MAX_REMEMBERED);

export function termsOf(text: string): string[] {
  return wordsOf(text).map(termOf).filter(Boolean);
}

/** A term for each two neighbouring words joined, so that `WebSocket` and `web socket` both match `websocket`. */
export function pairsOf(text: string): string[] {
  const words = wordsOf(text);
  return words
    .slice(1)
    .map((word, at) => termOf(`${words[at]}${word}`))
    .filter(Boolean);
}

/** The number that stands for a term in the index. Among 100,000 terms, about one pair has the same. */
export const keyOfTerm = (term: string): number => hashOfWord(term);
