export const NUXT_CONFIG = /(^|\/)nuxt\.config\.[cm]?[jt]s$/;
export const SVELTE_CONFIG = /(^|\/)svelte\.config\.[cm]?[jt]s$/;

/** These are sources too. */
export const isFrameworkConfig = (path: string): boolean => NUXT_CONFIG.test(path) || SVELTE_CONFIG.test(path);
