import { angular } from "./angular/angular.js";
import type { Framework } from "./framework.js";
import { nuxt } from "./nuxt.js";
import { vue } from "./vue.js";

export const FRAMEWORKS: readonly Framework<object>[] = [vue, nuxt, angular];
