import { fitsSource, sourceOfGlob } from "../../topics.js";
import { type Framework, forEachFamily, type Rule } from "../framework.js";
import type { Protocol } from "../message-rules.js";

const EVENT: Protocol = {
  name: "event",
  staysInProcess: true,
  guessesHoles: true,
  // EventEmitter2's wildcards: `order.*` takes one more word, and `order.**` any number.
  fits: (pattern, topic) =>
    pattern.includes("*") &&
    fitsSource(sourceOfGlob(pattern.replaceAll("**", "#"), { "*": "[^.]+", "#": ".+" }), topic),
};

const NODE =
  "(events|eventemitter3|tseep)(.EventEmitter)?|mitt(.Emitter)?|emittery|tiny-(typed-)?emitter(.(Tiny|Typed)Emitter)?";
const LISTENS = "on|once|addListener|prepend(Once)?Listener";
const SENDS: Rule = { on: "emitter|wildcards", call: "emit(Async|Serial)?", sends: { topic: "0", isOwn: true } };
const NEST = { scope: "=nest" };

export const emitters = forEachFamily("Event emitters", EVENT, {
  typescript: {
    cue: /["']((node:)?events|eventemitter[23]|tseep|mitt|emittery|nanoevents|tiny-(typed-)?emitter|@nestjs\/event-emitter)["']/,
    // A Nest application has one emitter, which it injects wherever this type is asked for.
    types: { nest: "@nestjs/event-emitter.EventEmitter2" },
    rules: [
      { call: `${NODE}|nanoevents.(createNanoEvents|Emitter)`, makes: "emitter" },
      { call: "eventemitter2(.EventEmitter2)?", makes: "wildcards" },
      SENDS,
      { on: "emitter", call: LISTENS, gives: "this", receives: { topic: "0", handler: "1", isOwn: true } },
      {
        on: "wildcards",
        call: LISTENS,
        gives: "this",
        receives: { topic: "0", handler: "1", isOwn: true, isPattern: true },
      },
      { on: "emitter|wildcards", call: "setMaxListeners", gives: "this" },
      { on: "nest", call: "emit(Async)?", sends: { topic: "0", ...NEST } },
      { on: "nest", call: LISTENS, receives: { topic: "0", handler: "1", isPattern: true, ...NEST } },
      {
        call: "@nestjs/event-emitter.OnEvent",
        receives: { topic: "0", handler: "decorated", isPattern: true, ...NEST },
      },
    ],
  },
  python: {
    cue: /\b(import|from) pyee\b/,
    rules: [
      { call: "pyee(.\\w+)?.\\w*EventEmitter", makes: "emitter" },
      SENDS,
      {
        on: "emitter",
        call: "on|once|add_listener|listens_to",
        receives: { topic: "0|event", handler: "1|f|decorated", isOwn: true },
      },
    ],
  },
});

export const domEvents: Framework = {
  name: "EventTarget",
  family: "typescript",
  // Most listeners wait for what the browser sends.
  role: { name: "dom-event", needsBothEnds: true },
  // The browser's own events are single lower-case words.
  cue: /\bdispatchEvent\((?!\s*new (?!Custom)\w*Event\(\s*["'][a-z]+["'])|\b(window|document|globalThis)\b[^;\n]{0,20}\.dispatchEvent\(|\b(new|extends) EventTarget\b|\b(window|document)\.addEventListener\(\s*(?!\s|["'][a-z]+["'])/,
  shared: { window: "window|globalThis", document: "document" },
  rules: [
    { call: "EventTarget", makes: "target" },
    { call: "(Custom)?Event", makes: "event", sets: { type: "0" } },
    { on: "target", call: "dispatchEvent", sends: { topic: "0.@type", isOwn: true } },
    { on: "target", call: "addEventListener", receives: { topic: "0", handler: "1", isOwn: true } },
    ...["window", "document"].flatMap((on) => [
      { on, call: "dispatchEvent", sends: { topic: "0.@type", scope: `=${on}` } },
      { on, call: "addEventListener", receives: { topic: "0", handler: "1", scope: `=${on}` } },
    ]),
  ],
};
