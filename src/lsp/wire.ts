// JSON-RPC messages on a pair of pipes. An index asks tens of thousands of small questions, and `vscode-jsonrpc` takes
// two writes and several turns of the event loop for each. Here all that is sent in one turn is one write.
import type { Readable, Writable } from "node:stream";

export interface Message {
  readonly id?: number | string;
  readonly method?: string;
  readonly params?: unknown;
  readonly result?: unknown;
  readonly error?: { readonly code: number; readonly message: string };
}

const HEADER_END = Buffer.from("\r\n\r\n");

export function messageWriter(output: Writable): (message: Message) => void {
  let unsent = "";
  const flush = (): void => {
    output.write(unsent);
    unsent = "";
  };
  return (message) => {
    if (unsent === "") setImmediate(flush);
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    unsent += `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
  };
}

/** Calls `onGarbage` for what is no message, after which nothing can be read. */
export function readMessages(input: Readable, onMessage: (message: Message) => void, onGarbage: () => void): void {
  let unread: Buffer = Buffer.alloc(0);
  input.on("data", (chunk: Buffer) => {
    const data = unread.length === 0 ? chunk : Buffer.concat([unread, chunk]);
    let at = 0;
    for (let blank = data.indexOf(HEADER_END); blank >= 0; blank = data.indexOf(HEADER_END, at)) {
      const start = blank + HEADER_END.length;
      const end = start + Number(/content-length: *(\d+)/i.exec(data.toString("latin1", at, blank))?.[1]);
      if (end > data.length) break;
      const message = parse(data.toString("utf8", start, end));
      if (!message) return onGarbage();
      onMessage(message);
      at = end;
    }
    unread = data.subarray(at);
  });
}

function parse(body: string): Message | undefined {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}
