// Drupal calls `tides_cron` by joining a module's name and a hook's, and any module can invent a hook.
import type { Described } from "../conventions.js";

const HOOK_FILES =
  /\.(module|inc|install|theme|profile|engine|(post_update|deploy)\.php)$|(^|\/)(template|theme-settings)\.php$/i;
/** A leading underscore marks a helper, though a form's handlers are still found by the form's name. */
const HOOK_NAMES = /^[a-z][a-z\d]*_|_(validate|submit)$/i;

export const isHook = ({ kind, path, name }: Described): boolean =>
  kind === "function" && HOOK_FILES.test(path) && HOOK_NAMES.test(name);
