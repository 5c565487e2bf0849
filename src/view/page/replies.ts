// Asks the server, and asks again whenever the index has changed.
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Replies } from "../api.js";
import { queryOf, type Values } from "./address.js";

export interface Asked<Reply> {
  /** The last reply stays while the next is on its way, so that nothing flickers. */
  readonly reply: Reply | undefined;
  readonly error: string | undefined;
  /** Whether that reply is to an earlier question, or there is none yet. */
  readonly isWaiting: boolean;
}

interface Outcome<Reply> {
  readonly url?: string;
  readonly body?: string;
  readonly reply?: Reply | undefined;
  readonly error?: string;
}

/** The same question would be refused again. */
const BAD_REQUEST = 400;
const UNREACHABLE = "The server does not answer. Start truegraph view again.";

export const Progress = createContext<Replies["progress"] | undefined>(undefined);

/** Without `values`, nothing is asked. With `everyMs`, it is asked again and again while the page can be seen. */
export function useReply<Name extends keyof Replies>(
  name: Name,
  values: Values | undefined,
  everyMs?: number,
): Asked<Replies[Name]> {
  const url = values && `api/${name}${queryOf(values)}`;
  const version = useContext(Progress)?.version;
  const [outcome, setOutcome] = useState<Outcome<Replies[Name]>>({});
  const poller = useRef<Poller>(undefined);
  useEffect(() => {
    if (!url) return undefined;
    const own = new Poller(url, everyMs, (answer) =>
      setOutcome((last) => {
        // The bar tells of a server that has gone, and what is on the screen stays.
        if (!answer) return last.url === url && name !== "progress" ? last : { url, error: UNREACHABLE };
        if (last.url === url && last.body === answer.body) return last;
        return answer.status === 200
          ? { url, body: answer.body, reply: JSON.parse(answer.body) }
          : { url, error: answer.body };
      }),
    );
    poller.current = own;
    return () => own.stop();
  }, [url, everyMs]);
  const asked = useRef({ url, version });
  useEffect(() => {
    if (asked.current.url === url && asked.current.version !== version) void poller.current?.ask();
    asked.current = { url, version };
  }, [url, version]);
  const isWaiting = url !== undefined && outcome.url !== url;
  return { reply: url ? outcome.reply : undefined, error: url && !isWaiting ? outcome.error : undefined, isWaiting };
}

/** Has one request under way at most, so that a slow answer still arrives while edits keep coming. */
class Poller {
  private readonly stopped = new AbortController();
  private state: "idle" | "asking" | "outdated" = "idle";
  private timer: number | undefined;

  constructor(
    private readonly url: string,
    private readonly everyMs: number | undefined,
    private readonly onAnswer: (answer: { readonly status: number; readonly body: string } | undefined) => void,
  ) {
    const { signal } = this.stopped;
    if (everyMs) document.addEventListener("visibilitychange", () => document.hidden || this.ask(), { signal });
    void this.ask();
  }

  async ask(): Promise<void> {
    const { signal } = this.stopped;
    const isBusy = this.state !== "idle";
    this.state = isBusy ? "outdated" : "asking";
    if (isBusy) return;
    clearTimeout(this.timer);
    const answer = await fetch(this.url, { signal })
      .then(async (response) => ({ status: response.status, body: await response.text() }))
      .catch(() => undefined);
    if (signal.aborted) return;
    this.onAnswer(answer);
    const isOutdated = this.state === "outdated";
    this.state = "idle";
    if (isOutdated) void this.ask();
    else if (this.everyMs && !document.hidden && answer?.status !== BAD_REQUEST)
      this.timer = window.setTimeout(() => this.ask(), this.everyMs);
  }

  stop(): void {
    this.stopped.abort();
    clearTimeout(this.timer);
  }
}
