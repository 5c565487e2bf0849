import { hasHole } from "../../facts.js";
import type { MessageFact } from "../../message-facts.js";
import { forEachFamily, type Rule } from "../framework.js";
import type { Protocol } from "../message-rules.js";

/** The namespace is what a client's URL has after its host. It is not known of an object that only has a type. */
function namespaceOf({ group, isAssumed }: MessageFact): string | undefined {
  const path = (group ?? "").replace(/^([^/]*\/\/[^/]*|⟦[^⟧]*⟧)|\?.*/g, "").replace(/^\/|\/$/g, "");
  const isOpen = group === undefined ? isAssumed : hasHole(path) || (path === "" && hasHole(group));
  return isOpen ? undefined : path;
}

const SOCKET_IO: Protocol = {
  name: "socket.io",
  guessesHoles: true,
  namesFunctions: true,
  reaches(sent, receiver) {
    const [from, to] = [namespaceOf(sent), namespaceOf(receiver)];
    if (from !== undefined && to !== undefined) return from === to;
    return from || to ? "maybe" : true;
  },
};

/** The library emits these itself. */
const NOT_BUILT_IN = "(?!((dis)?connect(ion|ing|_error)?|reconnect(_\\w+)?|error)$)[^]*";
const TO_SERVER = { scope: "=server", group: "@namespace" };
const TO_CLIENT = { scope: "=client", group: "@namespace" };
const EMIT = "emit(WithAck)?";
/** Flags are members, as in `socket.broadcast.emit`. */
const FLAGS = "((broadcast|volatile|local|sockets|nsp|each).)*";

const listens = (to: typeof TO_SERVER): Partial<Rule> => ({
  call: "on|once",
  gives: "this",
  when: { 0: NOT_BUILT_IN },
  receives: { topic: "0", handler: "last", ...to },
});

/** A call that names no namespace may be made within any, so `this` stands for an unknown one. */
function inPython(on: string, own: string, other: string): Rule[] {
  const group = "namespace";
  const receives = (topic: string, handler: string): Partial<Rule> => ({
    when: { [topic]: NOT_BUILT_IN },
    receives: { topic, handler, scope: own, group },
  });
  return [
    { on, call: "on(_event)?", ...receives("0|event|message", "1|handler|decorated") },
    { on, call: "event", receives: { topic: "decorated", handler: "decorated", scope: own, group } },
    { on, call: "emit|call", sends: { topic: "0|event", scope: other, group: "namespace|this" } },
    { on, call: "send", sends: { topic: "=message", scope: other, group: "namespace|this" } },
    {
      on,
      call: "register_namespace|on_namespace",
      receives: { members: "0", prefix: "on_", scope: own, group: "this" },
    },
  ];
}

export const socketIo = forEachFamily("socket.io", SOCKET_IO, {
  typescript: {
    cue: /["'](socket\.io(-client)?|@socket\.io\/[\w-]+-emitter|@nestjs\/websockets|ngx-socket-io)["']|= io(\.connect)?\(/,
    types: {
      server: "socket.io.(Server|Namespace|BroadcastOperator)",
      peer: "socket.io.(Remote)?Socket",
      client: "(socket.io-client|ngx-socket-io).Socket",
    },
    rules: [
      { call: "socket.io(.Server|.listen)?|@socket.io/[\\w-]+-emitter.Emitter", makes: "server" },
      { on: "server", call: "", gives: "this" },
      { on: "server", call: "of", derives: "server", sets: { namespace: "0" } },
      { on: "server", call: `${FLAGS}(on|once)`, derives: "peer", enters: "after:connection|after:connect" },
      { on: "server", call: "use", derives: "peer", enters: "0" },
      { on: "server|peer", call: `${FLAGS}(to|in|except|timeout|compress|fetchSockets|get|values)`, derives: "peer" },
      { on: "server|peer", call: FLAGS + EMIT, sends: { topic: "0", ...TO_CLIENT } },
      { on: "server|peer", call: `${FLAGS}send`, sends: { topic: "=message", ...TO_CLIENT } },
      { on: "peer", ...listens(TO_SERVER) },
      { call: "@nestjs/websockets.WebSocketGateway", makes: "gateway", sets: { namespace: "last.namespace" } },
      { call: "@nestjs/websockets.SubscribeMessage", receives: { topic: "0", handler: "decorated", ...TO_SERVER } },

      // A page that loads the client with a script tag has it as the global `io`.
      { call: "(socket.io-client|(window.)?io)(.io|.connect)?", makes: "client", sets: { namespace: "0" } },
      { call: "socket.io-client.Manager", makes: "manager" },
      { on: "manager", call: "socket", makes: "client", sets: { namespace: "0" } },
      { on: "client", call: "(volatile.)?(timeout|compress|connect|open)", gives: "this" },
      { on: "client", call: `(volatile.)?${EMIT}`, sends: { topic: "0", ...TO_SERVER } },
      { on: "client", call: "send", sends: { topic: "=message", ...TO_SERVER } },
      { on: "client", call: "fromEvent", receives: { topic: "0", ...TO_CLIENT } },
      { on: "client", ...listens(TO_CLIENT) },
    ],
  },
  python: {
    cue: /\b(import|from) (flask_)?socketio\b/,
    shared: { server: "flask_socketio" },
    types: { server: "(flask_)?socketio.(Async)?Namespace", client: "socketio.(Async)?ClientNamespace" },
    rules: [
      { call: "socketio.(Async)?(Server|(Redis|Kombu|AioPika)Manager)|flask_socketio.SocketIO", makes: "server" },
      { call: "socketio.(Async)?(Simple)?Client", makes: "client" },
      ...inPython("server", "=server", "=client"),
      ...inPython("client", "=client", "=server"),
    ],
  },
});
