import { availableParallelism } from "node:os";
import { tooDeepAt } from "../../model/nesting.js";
import { type Grammar, loadGrammar, type SyntaxRules } from "../../syntax/grammar.js";
import { type Matched, type Parse, readParse, readWithoutSites, type Syntax, syntaxOf } from "../../syntax/parse.js";
import { ParseThread } from "../../syntax/parse-thread.js";
import type { ParsedFile } from "../../syntax/parsed-file.js";
import { type PackedTree, packTree, unpackTree } from "../../syntax/tree/packed-tree.js";
import { Tree } from "../../syntax/tree/tree.js";
import type { SourceTexts } from "../hosting/source-texts.js";

/**
 * Sites are kept for their file's analysis while there is room for them, and the more files, the less there is. Past
 * that a file's tree is kept, which is a tenth of their size, and read again.
 */
const ROOM = { sites: 900_000, sitesPerFile: 120 };
/** A tree has about this many nodes for each site. */
const NODES_PER_SITE = 8;
/** For fewer files, a thread costs more to start than it saves. */
const FILES_WORTH_A_THREAD = 100;

interface KeptTree {
  readonly text: string;
  readonly parsedText: string;
  readonly packed: PackedTree;
}

interface Job {
  readonly path: string;
  readonly text: string;
}

/** Parses each of a family's files once, and keeps what its analysis will need until that comes. */
export class FileParser {
  private readonly grammars = new Map<SyntaxRules, Grammar>();
  private readonly parses = new Map<string, Parse>();
  private keptSites = 0;
  private readonly trees = new Map<string, KeptTree>();
  /** The files that wait for `readNext`, and the job that each is for the thread, if it is one. */
  private readonly waiting = new Map<string, Job | undefined>();
  /** The thread takes files from the front of this, and we from the back. It may list some that wait no longer. */
  private readonly queue: string[] = [];
  private given = 0;
  private thread: ParseThread<Job> | undefined;

  constructor(
    private readonly rulesOf: (path: string) => SyntaxRules,
    private readonly texts: SourceTexts,
  ) {}

  /** Must come before any file is read. Grammars load asynchronously, and resolving does not. */
  async loadGrammars(paths: Iterable<string>): Promise<void> {
    for (const path of paths) {
      const rules = this.rulesOf(path);
      if (!this.grammars.has(rules)) this.grammars.set(rules, await loadGrammar(rules));
    }
  }

  forget(path: string): void {
    this.keptSites -= this.parses.get(path)?.sites.length ?? 0;
    this.parses.delete(path);
    this.trees.delete(path);
    this.waiting.delete(path);
  }

  enqueue(path: string): void {
    this.waiting.set(path, undefined);
    this.queue.push(path);
  }

  get waitingCount(): number {
    return this.waiting.size;
  }

  /** Gives another core some of the waiting files to parse, if they are many. */
  workAhead(): void {
    if (!this.thread && this.waiting.size >= FILES_WORTH_A_THREAD && availableParallelism() > 1)
      this.thread = new ParseThread();
    while (this.thread?.hasRoom && this.given < this.queue.length) {
      const path = this.queue[this.given++] as string;
      if (!this.waiting.has(path)) continue;
      const job = { path, text: this.texts.read(path) };
      this.waiting.set(path, job);
      this.thread.give(job, this.rulesOf(path));
    }
  }

  /** Reads one of the waiting files: one that the thread has done, or else the one that it would come to last. */
  readNext(): ParsedFile | undefined {
    this.workAhead();
    for (let done = this.thread?.take(); done; done = this.thread?.take()) {
      const { job, matched } = done;
      if (this.waiting.get(job.path) === job) return this.readWaiting(job.path, job.text, matched);
    }
    for (let path = this.queue.pop(); path !== undefined; path = this.queue.pop()) {
      this.given = Math.min(this.given, this.queue.length);
      if (this.waiting.has(path)) return this.readWaiting(path, this.texts.read(path));
    }
    this.thread?.stop();
    this.thread = undefined;
    this.given = 0;
    return undefined;
  }

  /** Reads a file that another's analysis asks about. Its own may never come. */
  read(path: string): ParsedFile {
    const read = (syntax: Syntax): ParsedFile => this.keepingTree(path, syntax);
    return this.guarded(path, read, () => syntaxOf(this.grammarOf(path), this.texts.read(path)));
  }

  /** Reads a text that is not the file's present one, and keeps nothing of it. */
  readOther(path: string, text: string): ParsedFile {
    const grammar = this.grammarOf(path);
    return readWithoutSites(grammar, path, syntaxOf(grammar, text));
  }

  /** Gives a file with its sites. That may be another object than before, since sites refer to its scopes. */
  take(path: string): Parse {
    const [parse, kept] = [this.parses.get(path), this.trees.get(path)];
    this.forget(path);
    if (parse) return parse;
    const grammar = this.grammarOf(path);
    const read = (syntax: Syntax): Parse => readParse(grammar, path, syntax);
    return this.guarded(path, read, () => {
      if (!kept) return syntaxOf(grammar, this.texts.read(path));
      return { text: kept.text, tree: new Tree(grammar.parser.vocabulary, kept.parsedText, unpackTree(kept.packed)) };
    });
  }

  /** An estimate, or nothing for a file that is yet to be parsed. */
  siteCount(path: string): number | undefined {
    const kept = this.trees.get(path);
    return kept ? kept.packed.size / NODES_PER_SITE : this.parses.get(path)?.sites.length;
  }

  private readWaiting(path: string, text: string, matched?: Matched): ParsedFile {
    this.forget(path);
    const fileCount = this.waiting.size + this.parses.size + this.trees.size;
    const hasRoom = this.keptSites + fileCount * ROOM.sitesPerFile < ROOM.sites;
    const read = (syntax: Syntax): ParsedFile =>
      hasRoom ? this.keepingSites(path, syntax) : this.keepingTree(path, syntax);
    return this.guarded(path, read, () => syntaxOf(this.grammarOf(path), text, matched));
  }

  private keepingSites(path: string, syntax: Syntax): ParsedFile {
    const parse = readParse(this.grammarOf(path), path, syntax);
    this.parses.set(path, parse);
    this.keptSites += parse.sites.length;
    return parse.file;
  }

  private keepingTree(path: string, syntax: Syntax): ParsedFile {
    const file = readWithoutSites(this.grammarOf(path), path, syntax);
    this.trees.set(path, { text: syntax.text, parsedText: syntax.tree.text, packed: packTree(syntax.tree) });
    return file;
  }

  /** A file that is nested too deeply reads as empty. */
  private guarded<Result>(path: string, read: (syntax: Syntax) => Result, syntax: () => Syntax): Result {
    try {
      return read(syntax());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.texts.refuse(path, tooDeepAt(1));
      return read(syntaxOf(this.grammarOf(path), ""));
    }
  }

  private grammarOf(path: string): Grammar {
    return this.grammars.get(this.rulesOf(path)) as Grammar;
  }
}
