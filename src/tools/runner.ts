import { type Embedded, Embedder } from "../embedding/embedder.js";
import { chooseModel } from "../embedding/model-choice.js";
import type { Freshness, IndexKeeper } from "../indexer/freshness.js";
import { clip } from "../model/words.js";
import { QueryContext } from "../query/context.js";
import type { Finding, Paging, Status } from "../query/replies.js";
import { Connection, isDamage } from "../store/connection.js";
import { openIndex } from "../store/index-file.js";
import { backlogLevel } from "../store/work/backlog.js";
import { type IndexProgress, progressOf } from "../store/work/progress.js";
import type { Location } from "../workspace/location.js";
import { type Answer, answerTo, type Format } from "./answers.js";
import { refreshFor } from "./first-answer.js";
import { MAX_NOTE_LENGTH } from "./reply.js";
import type { Query, Tool } from "./tool.js";

export type { Answer, Format };

/** The part of a tool that finds its answer. */
export interface Inquiry<Input extends Paging, Body extends object>
  extends Pick<Tool<Input, Body>, "load" | "subjectOf"> {
  /** Whether it waits a moment for the vectors of an edit, even with no phrase of its own. */
  readonly awaitsVectors?: boolean;
}

interface Consulted<Input, Body> {
  readonly query: Query<Input, Body>;
  readonly context: QueryContext;
  ask(input: Input): Body & Status;
}

interface Stamped<Result> {
  readonly reply: Result;
  /** The state of the index that it holds for. */
  readonly state: string;
}

const CATCHING_UP = "The index is catching up, so this may be incomplete; ask again shortly.";
const ONLY_THE_SUBJECT =
  "The files that hold this name are resolved and current. Others are still being indexed, so callees, impact, links and uses that do not name it may be incomplete.";
const CURRENT: Freshness = { indexing: false, notes: [] };

/** Runs tools against a current index. */
export class ToolRunner {
  private connection: Connection | undefined;
  private readonly embedder: Embedder | undefined;

  constructor(
    private readonly location: Location,
    private readonly keeper: IndexKeeper,
  ) {
    const model = chooseModel(location.db);
    this.embedder = model && new Embedder(location, model);
  }

  run(tool: Tool, input: Paging, format: Format, signal?: AbortSignal): Promise<Answer> {
    return this.consult(tool, input, (asking) => answerTo(input, { ...asking, tool, format }), signal);
  }

  /** What a query finds, as data and with no bound on its length. */
  find<Input extends Paging, Body extends object>(
    inquiry: Inquiry<Input, Body>,
    input: Input,
    signal?: AbortSignal,
  ): Promise<Body & Status> {
    return this.consult(inquiry, input, ({ ask }) => ask(input), signal);
  }

  /** How far the index has come. Its version also changes when the vectors have followed. */
  async progress(): Promise<IndexProgress> {
    const progress = await this.mendingDamage(async () => progressOf(this.open()));
    const vectors = this.embedder?.space?.file;
    const covered = vectors?.unlessDamaged(() => vectors.connection.meta("covers")?.epoch, undefined);
    return { ...progress, version: `${progress.version} ${covered}` };
  }

  /** Reads one current state of the index. `preparing` is other work, which goes on while the index catches up. */
  async read<Prepared, Result>(
    preparing: Promise<Prepared>,
    work: (context: QueryContext, prepared: Prepared, freshness: Freshness) => Result,
    signal?: AbortSignal,
  ): Promise<Result> {
    return this.mendingDamage(async () => {
      const [prepared, freshness] = await Promise.all([preparing, this.keeper.refresh(signal)]);
      signal?.throwIfAborted();
      const connection = this.open();
      return connection.read(() =>
        work(new QueryContext(this.location.root, connection), prepared, withBacklog(freshness, connection)),
      );
    });
  }

  /** Has the vectors follow the graph, without waiting for them. */
  updateVectors(): void {
    this.embedder?.follow(this.open());
  }

  async close(): Promise<void> {
    this.connection?.close();
    await this.embedder?.close();
  }

  private async consult<Input extends Paging, Body extends object, Result>(
    inquiry: Inquiry<Input, Body>,
    input: Input,
    write: (asking: Consulted<Input, Body>) => Result,
    signal: AbortSignal | undefined,
  ): Promise<Result> {
    const answer = (
      query: Query<Input, Body>,
      { vector, notes = [] }: Embedded,
      freshness: Freshness,
    ): Stamped<Result> => {
      const connection = this.open();
      return connection.read(() => {
        const context = new QueryContext(this.location.root, connection, { space: this.embedder?.space, vector });
        const state = withBacklog(freshness, connection);
        const ask = (asked: Input): Body & Status => {
          const finding = query.ask(context, asked);
          return withStatus({ ...finding, notes: [...finding.notes, ...notes] }, state);
        };
        return { reply: write({ query, context, ask }), state: connection.state };
      });
    };
    const awaitsVectors = ({ vector }: Embedded): boolean => Boolean(vector ?? inquiry.awaitsVectors);
    const prepare = async (): Promise<[Query<Input, Body>, Embedded, Stamped<Result> | undefined]> => {
      const [query, embedded] = await Promise.all([inquiry.load(), this.embedPhrase(inquiry, input)]);
      return [
        query,
        embedded,
        awaitsVectors(embedded) ? undefined : this.inAdvance(() => answer(query, embedded, CURRENT)),
      ];
    };
    const graph = { root: this.location.root, keeper: this.keeper, open: () => this.open() };
    return this.mendingDamage(async () => {
      const [freshness, [query, embedded, early]] = await Promise.all([
        refreshFor(inquiry.subjectOf(input), graph, signal),
        prepare(),
      ]);
      signal?.throwIfAborted();
      if (early?.state === this.open().state && !freshness.indexing && freshness.notes.length === 0) return early.reply;
      if (awaitsVectors(embedded)) await this.embedder?.followEdits(this.open());
      return answer(query, embedded, freshness).reply;
    });
  }

  /** Most often nothing has changed, so the answer is worked out while another thread makes sure of that. */
  private inAdvance<Result>(work: () => Result): Result | undefined {
    try {
      return this.keeper.hasOwnThread && backlogLevel(this.open()) === "none" ? work() : undefined;
    } catch {
      // If the cause is still there once the index is current, the second attempt meets it.
      return undefined;
    }
  }

  /** Work that meets a damaged index is done once more, on a new one. */
  private async mendingDamage<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const identity = this.connection?.identity;
      if (!isDamage(error) || identity === undefined) throw error;
      this.keeper.discard(identity);
      return work();
    }
  }

  /** Runs beside the refresh, since the model needs nothing of the graph. */
  private async embedPhrase<Input extends Paging>(inquiry: Inquiry<Input, object>, input: Input): Promise<Embedded> {
    const { phraseOf } = await inquiry.load();
    if (!this.embedder || !phraseOf) return {};
    try {
      const phrase = phraseOf(new QueryContext(this.location.root, this.open()), input);
      return phrase ? await this.embedder.embed(phrase) : {};
    } catch (error) {
      // The query meets the same damage, and has it mended.
      if (!isDamage(error)) throw error;
      return {};
    }
  }

  private open(): Connection {
    if (this.connection?.isCurrent()) return this.connection;
    this.connection?.close();
    this.connection = undefined;
    this.connection = openIndex(this.location.db) ?? Connection.empty();
    return this.connection;
  }
}

function withBacklog(freshness: Freshness, connection: Connection): Freshness {
  return { ...freshness, indexing: freshness.indexing || backlogLevel(connection) !== "none" };
}

function withStatus<Body extends object>(
  { body, truncated, degraded, notes }: Finding<Body>,
  freshness: Freshness,
): Body & Status {
  const pending =
    freshness.indexing && freshness.notes.length === 0 ? [freshness.holdsSubject ? ONLY_THE_SUBJECT : CATCHING_UP] : [];
  const note = clip([...freshness.notes, ...pending, ...notes].join(" "), MAX_NOTE_LENGTH);
  return {
    ...body,
    // A file that is still waiting may hold a caller.
    ...(freshness.indexing && "callers_certain" in body ? { callers_certain: false } : {}),
    resolver_status: degraded ? "degraded" : "ok",
    indexing: freshness.indexing,
    truncated,
    ...(note ? { note } : {}),
  };
}
