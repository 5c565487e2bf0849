// The compiler's client blocks from a question until its answer, so the host and the compiler would only ever take
// turns. This gives the host work for that time. The channel's methods are those of the pinned version.
import type { API } from "typescript/sync";

interface Channel {
  writeTuple(...message: unknown[]): void;
  readTuple(): void;
}

export class Waiting {
  private chore: (() => void) | undefined;
  private isAnswerDue = false;

  constructor(api: API) {
    const { channel } = (api as unknown as { client: { channel: Channel } }).client;
    const [write, read] = [channel.writeTuple.bind(channel), channel.readTuple.bind(channel)];
    channel.writeTuple = (...message) => {
      if (this.isAnswerDue) throw new Error("the compiler was asked again before it had answered");
      write(...message);
    };
    channel.readTuple = () => {
      this.doChore();
      read();
    };
  }

  /** Does `chore`, which must not ask the compiler, while that answers the first question of `ask`, if there is one. */
  during<Answer>(ask: () => Answer, chore: () => void): Answer {
    this.chore = chore;
    try {
      return ask();
    } finally {
      this.chore = undefined;
    }
  }

  private doChore(): void {
    const { chore } = this;
    this.chore = undefined;
    this.isAnswerDue = true;
    try {
      chore?.();
    } catch {
      // A chore is work done early. Whoever needs it does it again, and meets this error where it belongs.
    }
    this.isAnswerDue = false;
  }
}
