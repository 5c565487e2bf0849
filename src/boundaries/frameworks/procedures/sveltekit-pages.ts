import type { Framework } from "../framework.js";
import type { PageFiles } from "../procedure-rules.js";

const pages: PageFiles = {
  path: /^(?<routes>(?:.*?\/)?routes)(?<route>(?:\/[^/]+)*)\/(?<kind>\+page|\+layout)(?:@(?<resets>[^/]*)(?=\.svelte$)|\.server)?\.(?:svelte|[jt]s)$/,
  layout: "+layout",
  ending: ".svelte",
  loaders: ["", ".server"],
  load: "load",
  actions: "actions",
};
const common = { family: "typescript", role: "load", pages, rules: [] } as const;

export const svelteKitPages: readonly Framework[] = [
  { ...common, name: "SvelteKit pages", paths: pages.path, cue: /^/ },
  { ...common, name: "SvelteKit forms", paths: /\.svelte$/, cue: /<form\b|\bformaction\b|\?\/\w/ },
];
