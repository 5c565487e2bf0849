// Proxies that change a request's path on its way, as their configs in the project say.

export interface ProxyRewrite {
  readonly from: string;
  readonly to: string;
  /** Where it sends the request, if the config says. */
  readonly host: string;
}

export const PROXY_CONFIGS = [
  "*.conf",
  "*.conf.template",
  "*nginx*",
  "*vite.config.*",
  "*vue.config.*",
  "*webpack*.[cmjt]*",
  "*next.config.*",
  "*proxy.conf*",
  "*setupProxy.*",
];

const FORMS = [
  /\blocation\s+(?:\^~\s*)?(?<from>\/[\w/.-]*)\s*\{(?:[^{}]|\$\{\w+\})*?proxy_pass\s+\w+:\/\/(?<host>[^/;\s]+)(?<to>\/[\w/.-]*)\s*;/g,
  /\.replace\(\s*\/\^(?<from>(?:\\\/[\w.-]*)+)\/\w*,\s*["'`](?<to>[\w/.-]*)["'`]/g,
  /pathRewrite["']?\s*:\s*\{\s*["']\^(?<from>[\w/.-]+)["']\s*:\s*["'](?<to>[\w/.-]*)["']/g,
  /source:\s*["'`](?<from>[\w/.-]+)\/:\w+\*["'`],\s*destination:\s*["'`](?<host>\w+:\/\/[^/]+|\$\{[^}]*\})(?<to>[\w/.-]*)\/:\w+\*/g,
];

export function proxiesIn(text: string): ProxyRewrite[] {
  const tidy = (path = ""): string => path.replaceAll("\\", "").replace(/\/$/, "");
  return FORMS.flatMap((form) => [...text.matchAll(form)])
    .map(({ groups }) => ({ from: tidy(groups?.from), to: tidy(groups?.to), host: groups?.host ?? "" }))
    .filter(({ from, to }) => from !== to);
}
