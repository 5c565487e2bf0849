import { test } from "vitest";
import { expectLinks } from "../support/links.js";

const SERVER = `-- server/main.js --
const { Server } = require("socket.io");
const { tagHandlers } = require("./tags");
const io = new Server();
io.on("connection", (socket) => {
  socket.on("login", (data) => {
    socket.broadcast.emit("joined");
    data.emit("joined");
  });
  socket.on("joined", () => {});
  socket.on("disconnect", () => {});
  tagHandlers(socket);
});
io.of("/admin").on("connection", function admin(socket) {
  socket.on("login", function adminLogin() {});
});
function announce(event) {
  switch (event.name) {
    case "made":
    case "changed":
      return io.to("room").emit(event.name);
    case "gone":
      break;
  }
}
-- server/tags.js --
module.exports.tagHandlers = (socket) => {
  socket.on("addTag", async () => {});
};
`;

test("socket.io: each side reaches only the other's listeners, in its namespace", () =>
  expectLinks(
    `${SERVER}-- web/socket.ts --
import { io } from "socket.io-client";
export const socket = io("http://localhost:3000");
export const admin = io("/admin");
-- web/page.ts --
import { admin, socket } from "./socket";
export function logIn() { socket.emit("login"); }
export function logInAsAdmin() { admin.timeout(5).emitWithAck("login"); }
export function tag(other) { socket.emit("addTag"); other.emit("login"); }
socket.on("joined", () => {});
socket.on("login", () => {});
socket.on("made", () => {});
socket.on("changed", () => {});
socket.on("gone", () => {});
`,
    `web/page.ts#logIn -> server/main.js#on login [socket.io login]
web/page.ts#logInAsAdmin -> server/main.js#admin.adminLogin [socket.io login]
web/page.ts#tag -> server/tags.js#tagHandlers.on addTag [socket.io addTag]
server/main.js#on login -> web/page.ts#on joined [socket.io joined]
server/main.js#announce -> web/page.ts#on made [socket.io made]
server/main.js#announce -> web/page.ts#on changed [socket.io changed]`,
  ));

test("socket.io: Nest's gateways, and sockets in React's state", () =>
  expectLinks(
    `-- gateway.ts --
import { SubscribeMessage, WebSocketGateway, WebSocketServer } from "@nestjs/websockets";
import { Server } from "socket.io";
@WebSocketGateway()
export class Gateway {
  @WebSocketServer() server: Server;
  @SubscribeMessage("say") say() {}
}
@WebSocketGateway({ namespace: "admin" })
export class Admin {
  @SubscribeMessage("say") say() {}
}
-- news.ts --
import { Gateway } from "./gateway";
export class News {
  constructor(private gateway: Gateway) {}
  tell() { this.gateway.server.to("all").emit("news"); }
}
-- provider.jsx --
import { createContext, useContext, useRef, useState } from "react";
import { io } from "socket.io-client";
const Context = createContext(null);
export const useSocket = () => useContext(Context);
export function Provider({ children }) {
  const [socket, setSocket] = useState(null);
  const connect = () => setSocket(io());
  return <Context.Provider value={socket}>{children}</Context.Provider>;
}
export function Box() {
  const held = useRef(), other = useRef();
  held.current = io();
  const send = () => held.current.emit("say");
  const miss = () => other.current.emit("say");
}
-- chat.jsx --
import { useSocket } from "./provider";
export function Chat() {
  const socket = useSocket();
  socket.emit("say");
}
-- atom.ts --
import { atom } from "jotai";
import { Socket } from "socket.io-client";
export const socketAtom = atom<Socket | null>(null);
-- feed.ts --
import { useAtom } from "jotai";
import { socketAtom } from "./atom";
export function useFeed() {
  const [socket] = useAtom(socketAtom);
  const show = () => {};
  socket?.on("news", show);
}
`,
    `chat.jsx#Chat -> gateway.ts#Gateway.say [socket.io say]
provider.jsx#Box.send -> gateway.ts#Gateway.say [socket.io say]
news.ts#News.tell -> feed.ts#useFeed.show [socket.io news]`,
  ));

test("socket.io: Python's servers", () =>
  expectLinks(
    `-- app.py --
import socketio
sio = socketio.AsyncServer()
@sio.event
async def rename(sid): await sio.emit("renamed")
@sio.on("rename", namespace="/admin")
async def force(sid): ...
-- site.py --
from flask_socketio import Namespace, SocketIO, emit
io = SocketIO()
@io.on("vote")
def vote(): emit("renamed")
class Chat(Namespace):
    def on_say(self): ...
io.on_namespace(Chat("/chat"))
-- page.js --
import io from "socket.io-client";
const socket = io();
export function rename() { socket.emit("rename"); }
export function vote() { socket.emit("vote"); }
export function say() { io("/chat").emit("say"); }
socket.on("renamed", () => {});
`,
    `page.js#rename -> app.py#rename [socket.io rename]
page.js#vote -> site.py#vote [socket.io vote]
page.js#say -> site.py#Chat.on_say [socket.io say] ?
app.py#rename -> page.js#on renamed [socket.io renamed]
site.py#vote -> page.js#on renamed [socket.io renamed]`,
  ));

test("socket.io: sockets in Vue's data and refs, in typed props, and from a script tag", () =>
  expectLinks(
    `${SERVER}-- web/Options.vue --
<script>
import io from "socket.io-client";
export default {
  data() { return { socket: io(), late: null, other: make() }; },
  created() { this.late = io(); },
  methods: {
    early() { this.socket.emit("login"); },
    later() { this.late.emit("login"); },
    never() { this.other.emit("login"); },
  },
};
</script>
-- web/Setup.vue --
<script setup>
import { io } from "socket.io-client";
import { ref } from "vue";
const socket = ref(null);
function connect() { socket.value = io(); }
function send() { socket.value.emit("login"); }
</script>
-- web/props.tsx --
import type { Socket } from "socket.io-client";
interface Props { socket: Socket; other: Other }
type Typed = Socket<{}, {}> & { user: string };
export function Inline({ socket }: { socket: Socket }) { socket.emit("login"); }
export function Named({ socket }: Props) { socket.emit("login"); }
export function Unrelated({ other }: Props) { other.emit("login"); }
export function aliased(socket: Typed) { socket.emit("login"); }
-- web/plain.js --
const socket = io();
function tag() { socket.emit("addTag"); }
`,
    `web/Options.vue#default.methods.early -> server/main.js#on login [socket.io login]
web/Options.vue#default.methods.later -> server/main.js#on login [socket.io login]
web/Setup.vue#send -> server/main.js#on login [socket.io login]
web/props.tsx#Inline -> server/main.js#on login [socket.io login]
web/props.tsx#Named -> server/main.js#on login [socket.io login]
web/props.tsx#aliased -> server/main.js#on login [socket.io login]
web/props.tsx#Inline -> server/main.js#admin.adminLogin [socket.io login] ?
web/props.tsx#Named -> server/main.js#admin.adminLogin [socket.io login] ?
web/props.tsx#aliased -> server/main.js#admin.adminLogin [socket.io login] ?
web/plain.js#tag -> server/tags.js#tagHandlers.on addTag [socket.io addTag]`,
  ));
