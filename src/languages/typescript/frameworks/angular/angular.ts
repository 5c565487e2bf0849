// An Angular template is code of its component, whether it stands in the decorator or in an HTML file.
import { createRequire } from "node:module";
import type { ParseTemplateOptions } from "@angular/compiler";
import { markMarkup } from "../../../../model/occurrences/markup.js";
import { declaredName, isStringLike } from "../../syntax/nodes.js";
import type { Framework, SourceFile } from "../framework.js";
import { type AngularClass, DECORATES, type DecoratedClass, decoratedClassesIn } from "./classes.js";
import type { Known } from "./scope.js";

let loaded: typeof import("./parser.js") | undefined;
/** Angular's parser is slow to load, so the build makes it a file of its own. */
const parser = (): typeof import("./parser.js") => (loaded ??= createRequire(import.meta.url)("./angular-parser.cjs"));

/** Keeps every place in the text where it is. */
const AS_WRITTEN: ParseTemplateOptions = {
  preserveWhitespaces: true,
  preserveLineEndings: true,
  leadingTriviaChars: [],
};

const classesOf = (file: SourceFile): DecoratedClass[] =>
  /\.[cm]?ts$/i.test(file.path) && DECORATES.test(file.text()) && file.text().includes("@angular/core")
    ? decoratedClassesIn(file)
    : [];

export const angular: Framework<AngularClass> = {
  name: "angular",

  offersOf: (file) =>
    classesOf(file).flatMap(({ facts }) =>
      parser()
        .keysOf(facts)
        .map((key) => [key, facts] as const),
    ),

  complete(file, find, additions) {
    const { path } = file;
    const write = (component: Known, text: string, options: ParseTemplateOptions = {}, at?: number): void => {
      const { parseTemplate, TemplateScope, TemplateWriter } = parser();
      const { nodes } = parseTemplate(text, path, { ...AS_WRITTEN, ...options });
      const owner = component.path === path ? component.name : undefined;
      const scope = new TemplateScope(component, find);
      new TemplateWriter({ path, additions, scope, owner, offsetOf: (parsed) => at ?? parsed }).writeMethod(
        component,
        nodes,
      );
    };
    if (/\.html$/i.test(path))
      for (const component of find(`template ${path}`))
        if (component.exportedAs !== undefined) write(component, file.text());

    for (const { facts, template, host } of classesOf(file)) {
      const component = { ...facts, path };
      const { templatePath } = facts;
      if (templatePath !== undefined && file.repository.projectOf.has(templatePath))
        additions.addImport("", additions.specifierOf(templatePath), Math.max(0, file.text().indexOf("templateUrl")));
      if (template) {
        const [startPos, endPos] = [template.getStart() + 1, template.end - 1];
        write(component, file.text(), { range: { startPos, endPos, startLine: 0, startCol: 0 }, escapedString: true });
        additions.writer.accounts.push((account) => void markMarkup(account, startPos, endPos));
      }
      // `host: { "(click)": "toggle()" }` binds as an attribute of the component's own element would.
      for (const { name, initializer } of host?.properties ?? []) {
        const key = declaredName(name) ?? "";
        if (!initializer || !isStringLike(initializer) || !/^[([][^\s"'<>=]+$/.test(key)) continue;
        write(
          component,
          `<ng-container ${key}="${initializer.text?.replaceAll('"', "&quot;")}" />`,
          {},
          initializer.getStart(),
        );
      }
    }
  },
};
