// The one rule on credentials, for the graph, git and forge tools alike. A file that exists to hold them is withheld.
// In any other file they are masked as it is decoded, so no index, reply or diff ever has them.
import { nameOf } from "../model/paths.js";

export const SECRET = "may hold secrets";

const SECRET_PATHS = [
  /^\.env(rc)?$|^\.env[._-]|\.env$|^\.(dev\.vars|flaskenv|secrets?)$|^\.dev\.vars\./,
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(pem|key|ppk|p8|p12|pfx|jks|keystore|keytab|kdbx|ovpn)$/,
  /^([._]netrc|\.(npmrc|yarnrc|pypirc|git-credentials|pgpass|my\.cnf|htpasswd|dockercfg|s3cfg|boto|terraformrc))$/,
  /^(\.(vault[-_](token|pass\w*)|authinfo|sentryclirc)|pgpass\.conf|kubeconfig)$|\.kubeconfig$/,
  /\.tfstate(\.[\w.-]*(backup|bak|json|\d))?$|\.tfvars(\.json)?$/,
  /^\.?(credentials|secrets?)(\.\w+)?\.(json|ya?ml|toml|ini|properties|tfrc\.json)$|^client_secret.*\.json$/,
].map(({ source }) => new RegExp(source, "i"));
/** These names are ordinary anywhere else. */
const SECRET_PLACES = /(^|\/)(\.(aws|gem|cargo)\/credentials|\.docker\/config\.json|\.kube\/config|gh\/hosts\.yml)$/;
const SAMPLE = /[._-](example|sample|template|tmpl|tpl|dist|defaults|schema)(\.\w+)?$|^(example|sample|template)[._-]/i;

export function hasSecretName(path: string): boolean {
  const name = nameOf(path);
  return (SECRET_PATHS.some((pattern) => pattern.test(name)) && !SAMPLE.test(name)) || SECRET_PLACES.test(path);
}

/** Tokens that their issuers mark with a prefix. */
const TOKENS = [
  /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/,
  /AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{20,}/,
  /(?:xox[a-z]|xapp)-\d[\w-]{10,}/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{20,}|(?:sk|pypi)-[\w-]{40,}|dckr_pat_[\w-]{20,}/,
  /(?:npm|hf|whsec|dop_v1|shpat)_[A-Za-z0-9]{30,}/,
];
const TOKEN = new RegExp(String.raw`\b(?:${TOKENS.map(({ source }) => source).join("|")})`, "g");
/** `https://me:PASSWORD@host`, and `_authToken=…` or `npmAuthToken: …` in a package manager's settings. */
const PASSWORD =
  /(:\/\/[\w.%+-]{0,100}:)([\w.%+=!~-]{8,500})(?=@)|((?:_authToken|npmAuth(?:Token|Ident)|aws_secret_access_key) ?[:=] ?["']?)([\w+/=:-]{16,})/g;

/** From a key's first marker to its last, or else as far as a key can reach. */
const KEY_BLOCK =
  /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)((?:(?!-----(?:BEGIN|END) )[\s\S]){0,20000})/g;
/** What may lie between two lines of a key: breaks, escaped or not, a comment's or a diff's margin, and `" + "`. */
const KEY_GAP = String.raw`(?:\s|\\+[nr]|[#*>\\-]|["'\x60][\s,+.\\-]*b?["'\x60]|[A-Z][A-Za-z-]+: [\w ,.-]*)`;
const NEXT_KEY_LINE = new RegExp(String.raw`(${KEY_GAP}*)([\w+/=]*)`, "y");
const KEY_LINE = /(?<![\w+/\\])(\\n)?([A-Za-z0-9+/]{40,})/g;

const MASK = "xREDACTEDx";
/** Of the same length, so that positions hold, and a valid name, so that the code around it still parses. */
const masked = (secret: string): string => "".padEnd(secret.length, MASK);
export const isMasked = (text: string): boolean => text.includes(MASK.slice(0, 8));
const looksReal = (secret: string): boolean =>
  /\d/.test(secret) && /[a-z]/i.test(secret) && !/example|x{6}|0{8}|password|changeme/i.test(secret);

export function maskCredentials(text: string): string {
  return maskTokens(maskKeys(text)).replace(PASSWORD, (whole, ...groups: (string | undefined)[]) => {
    const secret = groups[1] ?? groups[3] ?? "";
    return looksReal(secret) ? `${groups[0] ?? groups[2]}${masked(secret)}` : whole;
  });
}

/** For a piece of a file, which may show the middle of a key without its first marker. */
export function maskExcerpt(text: string): string {
  return maskCredentials(text)
    .replace(/^(\W*?)([A-Za-z0-9+/]{64,77})(?=(?:\\n)?\W*$)/gm, (whole, margin: string, line: string) =>
      /[A-Z]/.test(line) && /[a-z]/.test(line) ? margin + masked(line) : whole,
    )
    .replace(/\b[A-Za-z0-9+/]{1,77}(?==*(?:\\n)?\W{0,80}-----END [A-Z0-9 ]*PRIVATE KEY)/g, masked);
}

/** Whether a file's text, as it was saved, must not be published. */
export const holdsKeyOrToken = (text: string): boolean => maskTokens(maskKeys(text)) !== text;

/** A data file that holds a private key, such as a service account's, has other credentials beside it. */
export function isKeyFile(path: string, text: string): boolean {
  if (!text.includes("PRIVATE KEY")) return false;
  const name = nameOf(path);
  const isData = /^[^.]*$|\.(json|ya?ml|toml|ini|cfg|conf|properties|xml|txt|asc)$/i.test(name) && !SAMPLE.test(name);
  return [...text.matchAll(KEY_BLOCK)].some(({ index, 2: body = "" }) => index === 0 || (isData && isKey(body)));
}

const maskTokens = (text: string): string => text.replace(TOKEN, (token) => (looksReal(token) ? masked(token) : token));
const maskKeys = (text: string): string =>
  text.replace(KEY_BLOCK, (_, marker: string, body: string) => marker + maskKeyBody(body, masked));
const isKey = (body: string): boolean => maskKeyBody(body, () => "") !== body;

/** Code that only mentions the markers, as in `"-----BEGIN PRIVATE KEY-----\n" + body`, is left as it is. */
function maskKeyBody(body: string, mask: (secret: string) => string): string {
  let done = "";
  let at = 0;
  for (;;) {
    NEXT_KEY_LINE.lastIndex = at;
    const [whole = "", gap = "", line = ""] = NEXT_KEY_LINE.exec(body) ?? [];
    if (line === "" || (at === 0 && (line.length < 16 || /^your|[_.]here$/i.test(line)))) break;
    // A sign at the start is a diff's margin, or else costs the key six bits.
    done += gap + line.replace(/[^+].*/, mask);
    at += whole.length;
    // The last line is a short one, and only a checksum or the end marker follows it.
    if (line.length < 16 && !/^\+*$/.test(line)) break;
  }
  const rest = body
    .slice(at)
    .replace(KEY_LINE, (whole, start: string | undefined, line: string) =>
      /\d/.test(line) && /[A-Z]/.test(line) ? (start ?? "") + mask(line) : whole,
    );
  // Lines that each stand in a call or a comment end with a short one, which has the margin of the one before.
  const lastLine = new RegExp(`^((.{0,80}?)${MASK}.{0,120}\\n\\2)(?!${MASK})([A-Za-z0-9+/]+)`, "m");
  return done + rest.replace(lastLine, (_, before: string, __, line: string) => before + mask(line));
}
