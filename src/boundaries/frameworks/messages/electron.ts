import { groupBy } from "../../../model/collections.js";
import type { MessageFact } from "../../message-facts.js";
import { isNamed } from "../../topics.js";
import type { Framework, Rule } from "../framework.js";
import type { Protocol } from "../message-rules.js";

/**
 * A preload script may expose `invoke: (channel) => ipcRenderer.invoke(channel)`. Then it is the page, in
 * `window.api.invoke("save")`, that names the channel.
 */
function throughBridge(facts: readonly MessageFact[]): MessageFact[] {
  const open = groupBy(
    facts.filter(({ protocol, topic }) => protocol === "ipc" && !isNamed(topic)),
    ({ origin }) => origin.symbol,
  );
  const exposed = groupBy(
    facts.filter(({ protocol, is }) => protocol === "bridge" && is === "receives"),
    ({ topic, key }) => `${topic}.${key}`,
  );
  return facts.flatMap(({ topic: api, key, forwarded, origin, file, at }) =>
    (exposed.get(`${api}.${key}`) ?? [])
      .flatMap(({ handler }) => open.get(handler?.id ?? "") ?? [])
      .flatMap((inner) => {
        const handler = inner.is === "receives" ? forwarded?.callbacks[0] : undefined;
        return (forwarded?.names ?? []).map((topic) => ({ ...inner, topic, origin, file, at, handler }));
      }),
  );
}

const IPC: Protocol = { name: "ipc", isHosted: true, guessesHoles: true, derive: throughBridge };

// Each of these reaches only its own kind of listener.
const INVOKED = { scope: "=invoked" };
const TO_MAIN = { scope: "=main" };
const TO_PAGE = { scope: "=page" };
const ELECTRON = "(electron(/main|/renderer)?|Electron|@electron/remote)";
const LISTENS = "on|once|addListener";

/** The page may keep an object of such a name in a variable. Any other is noticed only where it is called. */
const USUAL_NAME = "\\w*(api|Api|API|[eE]lectron|[bB]ridge|ipc)(?![A-Z_])|[eE]lectron";
const BUILT_IN =
  "location|document|history|navigator|\\w+Storage|performance|crypto|console|parent|top|opener|origin|indexedDB|dataLayer|URL|CSS";

const inPage = (on: string, isGuess?: true): Rule[] => [
  { on, call: "invoke", sends: { topic: "0", isGuess, ...INVOKED } },
  { on, call: "send(Sync)?|postMessage", sends: { topic: "0", isGuess, ...TO_MAIN } },
  { on, call: LISTENS, receives: { topic: "0", handler: "1", isGuess, ...TO_PAGE } },
];

export const electron: Framework[] = [
  {
    name: "Electron",
    family: "typescript",
    role: IPC,
    cue: [
      /["']electron(\/main|\/renderer)?["']|\bipcRenderer\b|\bElectron\./,
      /[iI]pc(Main|Renderer)|[wW]ebContents|BrowserWindow|WebFrameMain/,
    ],
    shared: {
      main: `${ELECTRON}.ipcMain`,
      page: `${ELECTRON}.ipcRenderer`,
      // Templates hand the whole of it to the page, from a package that cannot be read.
      exposed: "window(.\\w+)?.ipcRenderer",
    },
    types: {
      main: `${ELECTRON}.IpcMain`,
      page: `${ELECTRON}.IpcRenderer`,
      window: `${ELECTRON}.(BrowserWindow|BrowserView|WebContentsView|WebContents|WebFrameMain|IpcMain(Invoke)?Event)`,
    },
    rules: [
      {
        call: `${ELECTRON}.(BrowserWindow|BrowserView|WebContentsView|(BrowserWindow|webContents).(get|from)\\w+)`,
        makes: "window",
      },
      {
        on: "main",
        call: "handle(Once)?",
        derives: "window",
        enters: "1",
        receives: { topic: "0", handler: "1", ...INVOKED },
      },
      { on: "main", call: LISTENS, derives: "window", enters: "1", receives: { topic: "0", handler: "1", ...TO_MAIN } },
      { on: "window", call: "find|filter|at", gives: "this" },
      {
        on: "window",
        call: "(each.)?((webContents|sender|senderFrame).)?(send|postMessage)|reply",
        sends: { topic: "0", ...TO_PAGE },
      },
      ...inPage("page"),
      ...inPage("exposed", true),
    ],
  },
  {
    name: "Electron's context bridge",
    family: "typescript",
    role: { name: "bridge", isHosted: true, needsBothEnds: true, addressOf: ({ topic, key }) => `${topic}.${key}` },
    cue: new RegExp(
      `\\bexposeInMainWorld\\b|\\bwindow( as \\w+\\))?\\.(${USUAL_NAME}|(?!${BUILT_IN})\\w+\\??\\.\\w+\\()`,
    ),
    rules: [
      { call: `${ELECTRON}.contextBridge.exposeInMainWorld`, receives: { topic: "0", members: "1", depth: 3 } },
      {
        call: "(window|globalThis).(?<api>\\w+).(?<member>[\\w.]+)",
        sends: { topic: "$api", key: "$member", forwards: true },
      },
    ],
  },
];
