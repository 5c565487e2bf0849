// The props that a Vue or Svelte component requires, and the elements that leave one out.
import { nameOf, withoutExtension } from "../../../model/paths.js";
import type { Node } from "../../../syntax/tree/tree.js";
import { field, hasChild, type PropsReader, partsOf, type SourceText } from "../../signatures.js";
import { type Attribute, readMarkup } from "./markup.js";

/** `max-size`, `MaxSize` and `maxSize` are one name. */
const plain = (name: string): string => name.replaceAll("-", "").toLowerCase();
const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

/** Those of a type that is written in place or in the same file, and that no pattern gives a default. */
function requiredIn(written: Node | undefined, declarator: Node | undefined): string[] {
  const declaration = ["interface_declaration", "type_alias_declaration"]
    .flatMap((type) => written?.tree.rootNode.descendantsOfType(type) ?? [])
    .find((each) => field(each, "name")?.text === written?.text);
  const defaulted = partsOf(field(declarator, "name"))
    .filter(({ text }) => text.includes("="))
    .map(({ text }) => text.match(/\w+/)?.[0]);
  return partsOf(field(declaration, "body") ?? field(declaration, "value") ?? written)
    .filter((each) => each.type === "property_signature" && !hasChild(each, "?") && !/\bundefined\b/.test(each.text))
    .flatMap((each) => field(each, "name")?.text ?? [])
    .filter((name) => !defaulted.includes(name));
}

const keyOf = (entry: Node): string => (field(entry, "key") ?? entry).text;
const entryOf = (object: Node | undefined, key: string): Node | undefined =>
  field(
    partsOf(object).find((each) => keyOf(each) === key),
    "value",
  );

function requiredOfVue(script: Node): string[] {
  const call = script
    .descendantsOfType("call_expression")
    .find((each) => field(each, "function")?.text === "defineProps");
  const exported = script.parts.flatMap((each) => (each.type === "export_statement" && field(each, "value")) || [])[0];
  const options = partsOf(field(exported, "arguments"))[0] ?? exported;
  const declared = partsOf(partsOf(field(call, "arguments"))[0] ?? entryOf(options, "props"))
    .filter((each) => entryOf(field(each, "value"), "required")?.text === "true" && !/\bdefault\b/.test(each.text))
    .map(keyOf);
  // As in `withDefaults(defineProps<Props>(), { size: 1 })`.
  const defaults = call?.parent?.type === "arguments" ? call.parent.parts[1] : undefined;
  if (defaults && (defaults.type !== "object" || hasChild(defaults, "spread_element"))) return [];
  const typed = requiredIn(partsOf(field(call, "type_arguments"))[0], call?.parent ?? undefined);
  return [...declared, ...typed.filter((name) => !partsOf(defaults).map(keyOf).includes(name))];
}

function requiredOfSvelte(script: Node): string[] {
  return script.descendantsOfType("variable_declarator").flatMap((each) => {
    const [name, type, value] = ["name", "type", "value"].map((part) => field(each, part));
    if (value?.text === "$props()") return requiredIn(partsOf(type)[0], each);
    const isProp = each.parent?.parent?.text.startsWith("export let ");
    return name && isProp && !value && !/\bundefined\b/.test(each.text) ? name.text : [];
  });
}

/** `:size.once` and `bind:size` set `size`, and `@close` sets `onClose`. */
function propSetBy({ name }: Attribute): string {
  const written = name.text.replace(/\..*/, "");
  return plain(written === "v-model" ? "modelValue" : written.replace(/^(@|v-on:)/, "on").replace(/.*:/, ""));
}

function isLeftOut(prop: string, component: string, { path, text }: SourceText, line: number): boolean {
  if (!/\.(vue|svelte)$/.test(path)) return false;
  const isVue = path.endsWith(".vue");
  const { tags } = readMarkup(text, isVue ? "vue" : "svelte");
  const wanted = plain(withoutExtension(nameOf(component)));
  return tags.some(({ name, attributes }, at) => {
    if (plain(name.text) !== wanted || lineAt(text, name.offset) !== line) return false;
    // Vue hands a component's spare attributes to its root, which may be any branch of a `v-if`.
    const indentOf = (offset: number): number => offset - text.lastIndexOf("\n", offset);
    const mayBeRoot = isVue && (at === 1 || indentOf(name.offset) === indentOf(tags[1]?.name.offset ?? 0));
    const upToNext = text.slice(name.offset, tags[at + 1]?.name.offset);
    const mayBeHidden =
      /\bv-bind=|:\[|\{\s*\.\.\./.test(upToNext) || new RegExp(`(\\{|#snippet )\\s*${prop}\\b`).test(isVue ? "" : text);
    return !mayBeRoot && !mayBeHidden && !attributes.some((each) => propSetBy(each) === plain(prop));
  });
}

export const propsReader: PropsReader = {
  requiredBy({ path, text }, script) {
    // What a Svelte file's module script exports is no prop.
    const isSvelte = path.endsWith(".svelte") && !/<script[^>]*\bmodule\b[^<]*\bexport let\b/.test(text);
    const names = path.endsWith(".vue") ? requiredOfVue(script) : isSvelte ? requiredOfSvelte(script) : [];
    return names.filter((name) => /^\w+$/.test(name) && name !== "children");
  },
  isLeftOut,
};
