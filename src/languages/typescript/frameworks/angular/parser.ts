// All that needs Angular's own parser.
export { parseTemplate } from "@angular/compiler";
export { keysOf, TemplateScope } from "./scope.js";
export { TemplateWriter } from "./template.js";
