export const REDACTED = "[REDACTED]";

const SECRET_WORD = String.raw`(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd|pat|key|auth|dsn)(?![a-z])|secret|token(?!s:|iz)|credential|(?:api|access|private|account|signing|encryption|license|master)key|\bauth(?![a-z])|\bpwd(?==[^/])|\bpass(?==)|\bkey(?==)|connection_?string)`;
const VALUE = String.raw`(?:\\"(?:(?!\\").)*\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\S+)`;

/** What a pattern's first group holds is kept, and the rest of its match goes. Each runs in linear time. */
const SECRETS: Readonly<Record<string, RegExp>> = {
  "private key":
    /()-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----BEGIN )[\s\S]){0,20000}?-----END [A-Z0-9 ]{0,40}-----|.*(?:\s*(?:[\w+/=]{16,}|[A-Z][\w-]+: .*)$)*)/gm,
  "password in a URL": /(:\/\/[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)/g,
  "token in a URL": /(:\/\/)[\w-]{20,500}(?=@)/g,
  "signed URL": /([?&](?:sig|signature|x-amz-signature|x-goog-signature)=)[^\s&"']+/gi,
  header: /(\b(?:authorization|cookie)\\?["']?[ \t]{0,20}[:=][ \t]{0,20})\S.*/gi,
  "bearer token": /(\bbearer )(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{8,}/gi,
  "key and value": new RegExp(
    String.raw`(${SECRET_WORD}[\w.-]{0,60}\\?["']?\]?[ \t]{0,20}(?::=|=>|=(?!=)|:(?!:|\d+[:)]))[ \t]{0,20})${VALUE}`,
    "gi",
  ),
  option: new RegExp(String.raw`(\s--[\w-]{0,30}(?:password|token|secret|api-?key|access-key) +)(?!-)${VALUE}`, "gi"),
  "curl's user": /(\s(?:-u|--user) ["']?[^\s:]{1,200}:)[^\s"']+/g,
  "docker's password": /(\blogin\b.{0,200}? -p +)\S+/g,
  GitHub: /()(?:gh[pousr]_[A-Za-z0-9_]{20,}|github_pat_\w{20,})/g,
  AWS: /()(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}/g,
  Google: /()\b(?:AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,})/g,
  Slack: /()(?:\b(?:xox[a-z]|xapp)-[\w-]{10,}|hooks\.slack\.com\/services\/[\w/]+)/g,
  "JSON web token": /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  "other prefixed tokens":
    /()\b(?:[sr]k_(?:live|test)_\w{10,}|(?:sk|glpat|pypi)-[\w-]{20,}|(?:npm|hf|whsec|dop_v1|shpat)_[A-Za-z0-9]{30,}|dckr_pat_[\w-]{20,}|(?:SG|hvs)\.[\w.-]{30,})/g,
};

/** Every line keeps its number. Redact a text before cutting it, or half a secret would pass for none. */
export function redactSecrets(text: string): string {
  const hide = (match: string, kept: string): string => `${kept}${REDACTED}${match.replace(/[^\n]+/g, "")}`;
  return Object.values(SECRETS).reduce((redacted, pattern) => redacted.replace(pattern, hide), text);
}

/** Hides one known secret, also in the form that HTTP's basic scheme gives it. */
export function concealing(token: string | undefined): (text: string) => string {
  // A shorter value is a placeholder, and hiding it would garble ordinary words.
  const forms = token && token.length >= 6 ? [token, ...[`x-access-token:${token}`, token].map(inBase64)] : [];
  return (text) => forms.reduce((concealed, form) => concealed.replaceAll(form, REDACTED), text);
}

function inBase64(text: string): string {
  return Buffer.from(text).toString("base64").replace(/=+$/, "");
}
