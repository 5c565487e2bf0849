import { django } from "./django.js";
import type { TemplateEngine } from "./engine.js";
import { flask } from "./flask.js";
import { jinja } from "./jinja.js";
import { starlette } from "./starlette.js";

/** A folder of templates that nobody declares is the nearest engine's, and of equally near ones the first's. */
export const TEMPLATE_ENGINES: readonly TemplateEngine[] = [django, flask, starlette, jinja];
