// How libraries reach the properties of Java's objects by reflection, and which methods Lombok makes of a field.
import type { Described, Reflection } from "../conventions.js";

const ACCESSOR = /^(get|set|is)\p{Lu}/u;
/** Annotations of mapped classes and of the methods whose arguments and results are mapped, and calls that map. */
const MAPPING =
  /@(\w*Mapping|GET|POST|PUT|PATCH|DELETE|\w+Listener|ExceptionHandler|ModelAttribute|Param|Select|Insert|Update|Tool|Entity|Embeddable|MappedSuperclass|Document|Table\w*|ConfigurationProperties|SerializedName|(Json|Xml|Excel)\w+)\b|\b((write|read|convert)Value\w*|(to|from)J(son|SON)\w*|parse(Object|Array)|copyProperties|addAttribute|addObject|\w+For(Object|Entity)|bodyTo\w+|(un)?marshal|writeObject|getDeclared\w+)\(/;
const ALL_CONSTANTS = /\b(values\(\)|valueOf\(|EnumSet\.|getEnumConstants\()/;

export const reflection: Reflection = {
  isProperty({ kind, name, signature }) {
    if (kind === "enum_member" || name === "serialVersionUID") return true;
    if (/\bstatic\b/.test(signature)) return false;
    return kind === "field" || (kind === "method" && ACCESSOR.test(name) && !/\bprivate\b/.test(signature));
  },
  isKeptForLibraries: ({ kind, name, signature }) =>
    name === "serialVersionUID" || (kind === "method" && /\bpublic\b/.test(signature)),
  services: /@(\w*Controller\w*|Service|Repository|Component|Configuration|Stateless|Singleton|\w+Scoped)\b/,
  givesAway: ({ kind }, text) => MAPPING.test(text) || (kind === "enum_member" && ALL_CONSTANTS.test(text)),
};

export function accessorsOf({ kind, name }: Described): string[] {
  const stem = name.replace(/^is(?=\p{Lu})/u, "").replace(/^./, (first) => first.toUpperCase());
  return kind === "field" ? ["get", "set", "is", "with"].map((prefix) => prefix + stem) : [];
}
