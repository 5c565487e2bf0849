// A Vue or Svelte component reaches the compiler as its scripts, on their true lines, and then an addendum: a default
// export that stands for the component, this marker, and what the template uses.

export const TEMPLATE_MARKER = ";/* template */";

export const isComponent = (path: string): boolean => /\.(vue|svelte)$/i.test(path);

/** Where the default export of the addendum ends. Other files can observe nothing after it. */
export function templateStartIn(path: string, code: string): number {
  return isComponent(path) ? code.lastIndexOf(TEMPLATE_MARKER) + 1 : Number.POSITIVE_INFINITY;
}
