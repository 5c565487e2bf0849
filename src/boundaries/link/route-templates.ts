// Routes by convention, such as `{controller=Home}/{action=Index}/{id?}`, which serve every action that fills them.

const PARAMETER = /^\{(\w+)(?::[^=}]*)?(?:=([^}]*))?\}$/;

/**
 * The paths at which a template serves some values: the whole one, and those that leave out defaults at its end. There
 * is none unless it has a parameter for each value that is not empty, and for no other.
 */
export function pathsFromTemplate(template: string, values: Readonly<Record<string, string>>): string[] {
  const segments = template
    .split("/")
    .filter(Boolean)
    .map((written) => {
      const [, name = "", usual] = written.match(PARAMETER) ?? [];
      const value = Object.hasOwn(values, name) ? values[name] : undefined;
      const isDefault = value !== undefined && usual?.toLowerCase() === value.toLowerCase();
      return { name, text: value ?? written, isDefault, isOptional: value === undefined && /[?=]/.test(written) };
    });
  const fits = Object.entries(values).every(([key, value]) => segments.some(({ name }) => name === key) === !!value);
  if (!fits) return [];
  const required = segments.findLastIndex(({ isDefault, isOptional }) => !isDefault && !isOptional) + 1;
  const lengths = segments.flatMap(({ isDefault }, at) => (at >= required && isDefault ? at : []));
  return [segments.length, ...lengths].map(
    (length) =>
      `/${segments
        .slice(0, length)
        .map(({ text }) => text)
        .join("/")}`,
  );
}
