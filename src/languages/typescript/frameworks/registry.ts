import { angular } from "./angular/angular.js";
import type { Framework } from "./framework.js";
import { nuxt } from "./nuxt.js";
import { vue } from "./vue.js";

/** The first that knows a tag has it. */
export const FRAMEWORKS: readonly Framework<object>[] = [nuxt, vue, angular];
