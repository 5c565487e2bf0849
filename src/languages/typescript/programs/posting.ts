// The compiler's client blocks from a question until its answer, so the host and the compiler would only ever take
// turns. This sends a question and comes back for the answer later. The channel's methods are those of the pinned version.
import { getOrCreate } from "../../../model/collections.js";

export interface Channel {
  /** On Windows the answers come through a named pipe instead. */
  readonly child: { readonly stdout: { readonly _handle: { readStop(): void } } | null };
  requestSync(method: string, payload: string): string;
  writeTuple(type: number, method: Buffer, payload: string | Uint8Array): void;
}

const REQUEST = 1;
const BY_CHANNEL = new WeakMap<Channel, Posting>();

/**
 * Sends a request at once. The result waits for the answer, or throws the compiler's error. `chore` is done before anyone
 * waits for that answer, and must neither ask the compiler nor throw.
 */
export function post(channel: Channel, method: string, params: object, chore: () => void): () => unknown {
  return getOrCreate(BY_CHANNEL, channel, () => new Posting(channel)).post(method, JSON.stringify(params), chore);
}

/** The compiler answers in order, and one request at a time, so an answer that is due is read before the next is sent. */
class Posting {
  private readDue: (() => void) | undefined;
  private isSent = false;

  constructor(private readonly channel: Channel) {
    // The client reads the descriptor itself. Node's stream would swallow an answer that comes while the host is idle.
    channel.child.stdout?._handle.readStop();
    const write = channel.writeTuple.bind(channel);
    channel.writeTuple = (...message) => {
      if (this.isSent) return;
      this.readDue?.();
      write(...message);
    };
  }

  post(method: string, payload: string, chore: () => void): () => unknown {
    let outcome: { text: string } | { error: unknown } | undefined;
    const read = (): NonNullable<typeof outcome> => {
      chore();
      this.readDue = undefined;
      this.isSent = true;
      try {
        outcome = { text: this.channel.requestSync(method, "") };
      } catch (error) {
        // It is thrown at whoever asked, who need not be the one who is asking now.
        outcome = { error };
      }
      this.isSent = false;
      return outcome;
    };
    this.channel.writeTuple(REQUEST, Buffer.from(method), payload);
    this.readDue = read;
    return () => {
      const answer = outcome ?? read();
      if ("error" in answer) throw answer.error;
      return JSON.parse(answer.text);
    };
  }
}
