import { forEachFamily } from "../framework.js";
import type { Protocol } from "../message-rules.js";

const COMMAND: Protocol = {
  name: "tauri",
  isHosted: true,
  isCall: true,
  namesFunctions: true,
  addressOf: ({ topic }) => topic.replace(/.*\|/, ""),
  // `plugin:store|save` is the command of a plugin, whose code lies in a folder or a file of its name.
  reaches({ topic }, { handler }) {
    const [, plugin] = topic.match(/^plugin:(.*)\|/) ?? [];
    const names = handler.path
      .replaceAll("_", "-")
      .split(/[/.]/)
      .map((part) => part.replace(/^(tauri-)?plugin-/, ""));
    return plugin === undefined || (names.includes(plugin.replaceAll("_", "-")) && "maybe");
  },
};

const API = "(@tauri-apps/api[/.]?|(window.)?__TAURI(_INTERNALS)?__.)";
const TS_CUE = /["']@tauri-apps\/api\b|__TAURI/;
const WINDOW = `${API}(window|webview|webviewWindow)`;
const HANDLE = "app_handle|handle|get_(webview_)?(window|webview)|window|as_ref|borrow";

export const tauri = [
  ...forEachFamily("Tauri's commands", COMMAND, {
    typescript: { cue: TS_CUE, rules: [{ call: `${API}((core|tauri).)?invoke`, sends: { topic: "0" } }] },
    rust: {
      cue: [/\btauri::/, /#\[(tauri::)?command\b/],
      rules: [{ call: "tauri.command", receives: { topic: "rename|decorated", handler: "decorated" } }],
    },
  }),
  ...forEachFamily(
    "Tauri's events",
    { name: "tauri-event", isHosted: true },
    {
      typescript: {
        cue: TS_CUE,
        shared: { target: `${API}event|${WINDOW}.appWindow` },
        rules: [
          { call: `${WINDOW}.(getCurrent\\w*|(Webview)?Window|Webview)(.getByLabel)?`, makes: "target" },
          { on: "target", call: "listen|once", receives: { topic: "0", handler: "1" } },
          { on: "target", call: "emit", sends: { topic: "0" } },
          { on: "target", call: "emitTo", sends: { topic: "1" } },
        ],
      },
      rust: {
        cue: [/\btauri::/, /\.(emit|listen|once|trigger)(_\w+)?\(|\bEmitter\b/],
        types: { target: "tauri(.\\w+)?.(App(Handle)?|(Webview)?Window|Webview)" },
        rules: [
          { call: "tauri.Builder(.new)?", makes: "builder" },
          { on: "builder", call: "setup", derives: "builder", enters: "0" },
          { on: "target|builder", call: HANDLE, derives: "target" },
          { on: "target|builder", call: "emit(_all|_filter|_str)?|trigger(_global)?", sends: { topic: "0" } },
          { on: "target|builder", call: "emit(_str)?_to", sends: { topic: "1" } },
          { on: "target|builder", call: "(listen|once)(_any|_global)?", receives: { topic: "0", handler: "1" } },
          { on: "builder", call: "plugin|manage|invoke_handler|menu|system_tray|on_\\w+", gives: "this" },
        ],
      },
    },
  ),
];
