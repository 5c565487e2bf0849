import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { expectLinks } from "../support/links.js";

test("Tauri's commands and events", () =>
  expectLinks(
    `-- Cargo.toml --
[package]
name = "notes"
-- src/main.rs --
use tauri::{command, AppHandle, Emitter, Manager};
#[command]
fn save(app: AppHandle) { app.emit("saved", ()).unwrap(); }
#[tauri::command(rename_all = "snake_case")]
async fn load(app: tauri::AppHandle) {
    if let Some(window) = app.get_webview_window("main") { window.emit_to("main", "loaded", ()); }
}
fn wipe(log: Log) { log.emit("saved"); }
fn quit() {}
fn main() {
    tauri::Builder::default().plugin(x()).setup(|app| { app.listen("quit", quit); Ok(()) });
}
-- web/notes.ts --
import { invoke } from "@tauri-apps/api/core";
import { emit, listen } from "@tauri-apps/api/event";
import { getCurrentWindow } from "@tauri-apps/api/window";
const call = (command: string) => invoke(command);
export const save = () => invoke<number>("save");
export const load = () => call("load");
export const wipe = () => invoke("wipe");
export const store = () => invoke("plugin:store|save");
export const leave = () => emit("quit");
export const confuse = () => emit("save");
listen("saved", () => {});
function show() {}
getCurrentWindow().listen("loaded", show);
`,
    `web/notes.ts#save -> src/main.rs#save [tauri save]
web/notes.ts#load -> src/main.rs#load [tauri load]
web/notes.ts#leave -> src/main.rs#quit [tauri-event quit]
src/main.rs#save -> web/notes.ts#listen saved [tauri-event saved]
src/main.rs#load -> web/notes.ts#show [tauri-event loaded]`,
  ));

test("Electron's channels, and what a preload script exposes", () =>
  expectLinks(
    `-- main.ts --
import { BrowserWindow, ipcMain } from "electron";
let window: BrowserWindow | null = null;
ipcMain.handle("save", async () => {});
ipcMain.handle("load", async () => {});
ipcMain.on("save", (event) => { event.reply("saved"); });
export function tick() { window?.webContents.send("tick"); }
export function all() { for (const each of BrowserWindow.getAllWindows()) each.webContents.send("saved"); }
-- preload.ts --
import { contextBridge, ipcRenderer } from "electron";
const files = { save: () => ipcRenderer.invoke("save") };
contextBridge.exposeInMainWorld("desk", {
  files,
  ask: (channel: string) => ipcRenderer.invoke(channel),
  hear(channel: string, listener) { ipcRenderer.on(channel, (_, value) => listener(value)); },
});
export function tell() { ipcRenderer.send("save"); }
ipcRenderer.on("saved", () => {});
-- global.d.ts --
interface Window { desk: { files: { save(): void }; ask(channel: string): void } }
-- page.test.ts --
export function mocked() { window.desk.ask("load"); }
-- page.ts --
export function save() { window.desk.files.save(); }
export function load() { window.desk.ask("load"); }
export function other() { window.shelf.ask("load"); }
export function raw() { window.electron.ipcRenderer.invoke("load"); }
function draw() {}
export function start() { window.desk.hear("tick", draw); }
`,
    `preload.ts#files.save -> main.ts#handle save [ipc save]
preload.ts#tell -> main.ts#on save [ipc save]
main.ts#on save -> preload.ts#on saved [ipc saved]
main.ts#all -> preload.ts#on saved [ipc saved]
main.ts#tick -> page.ts#draw [ipc tick]
page.ts#save -> preload.ts#files.save [bridge desk/files.save]
page.ts#load -> preload.ts#ask [bridge desk/ask]
page.ts#load -> main.ts#handle load [ipc load]
page.ts#raw -> main.ts#handle load [ipc load] ?
page.ts#start -> preload.ts#hear [bridge desk/hear]`,
  ));

test("a call on the window is an unlinked message only if a preload script exposes its object", async () => {
  const project = projectFor(
    "none",
    `-- preload.js --
require("electron").contextBridge.exposeInMainWorld("desk", { save() {} });
-- page.js --
window.desk.load();
window.analytics.track();
`,
  );
  await project.graph();
  const status = await project.text("status");
  expect(status).toContain("desk/load");
  expect(status).not.toContain("analytics");
});
