import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";

const LOADING_LIMIT_MS = 300_000;
const CONTENT_MODIFIED = -32801;

/**
 * Runs `work` once `isLoaded(method, parameters)` has accepted a notification, because an engine that is still
 * loading gives empty answers. An engine that fails makes the oracle fail, rather than leave sites unanswered.
 */
export async function withLanguageServer({ command, folder, env, capabilities, settings, isLoaded }, work) {
  const engine = spawn(command, [], { cwd: folder, env, stdio: ["pipe", "pipe", "ignore"] });
  const reader = new StreamMessageReader(engine.stdout);
  // Otherwise an engine that is ended in mid-message leaves a timer that keeps Node alive for good.
  reader.partialMessageTimeout = 0;
  const connection = createMessageConnection(reader, new StreamMessageWriter(engine.stdin));
  const exited = once(engine, "exit");
  const crashed = exited.then(() => Promise.reject(new Error(`${command} ended early.`)));
  const loaded = new Promise((resolve, reject) => {
    const hear = (method, parameters) => isLoaded(method, parameters) && resolve();
    connection.onNotification(hear);
    // The library keeps progress from the handler of all notifications.
    connection.onNotification("$/progress", (progress) => hear("$/progress", progress));
    setTimeout(() => reject(new Error(`${command} did not finish loading.`)), LOADING_LIMIT_MS).unref();
  });
  connection.onRequest(() => null);
  connection.listen();

  async function converse() {
    await connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: pathToFileURL(folder).href,
      capabilities: {
        ...capabilities,
        textDocument: { ...capabilities.textDocument, definition: { linkSupport: true } },
      },
      initializationOptions: settings,
    });
    await connection.sendNotification("initialized", {});
    await loaded;
    return work(createClient(connection));
  }
  try {
    return await Promise.race([converse(), crashed]);
  } finally {
    connection.dispose();
    engine.kill();
    await exited;
  }
}

function createClient(connection) {
  const documentAt = (file) => ({ uri: pathToFileURL(file).href });

  /** Positions are tree-sitter's `{ row, column }`. Both sides count UTF-16 units. */
  async function definitions(file, { row, column }) {
    const request = { textDocument: documentAt(file), position: { line: row, character: column } };
    try {
      const answer = await connection.sendRequest("textDocument/definition", request);
      return [answer ?? []].flat().map(toPlace);
    } catch (error) {
      if (error.code === CONTENT_MODIFIED) return definitions(file, { row, column });
      throw new Error(`No definition at ${file}:${row + 1}: ${error.message}`);
    }
  }
  return {
    definitions,
    open: (file, languageId, text) =>
      connection.sendNotification("textDocument/didOpen", {
        textDocument: { ...documentAt(file), languageId, version: 1, text },
      }),
    close: (file) => connection.sendNotification("textDocument/didClose", { textDocument: documentAt(file) }),
  };
}

function toPlace(location) {
  const uri = location.targetUri ?? location.uri;
  const { line, character } = (location.targetSelectionRange ?? location.range).start;
  return { path: uri.startsWith("file:") ? fileURLToPath(uri) : uri, position: { row: line, column: character } };
}
