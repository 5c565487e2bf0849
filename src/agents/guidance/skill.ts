import { type Addition, hashText, type PriorContent } from "../addition.js";
import type { TextDraft } from "../editing/text-draft.js";
import type { AgentPath } from "../places.js";
import { adviceForOtherMachines, codeSpan, type ShellCommand } from "./shell-command.js";

const skillText = (command: ShellCommand): string => `---
name: truegraph
description: Navigate this project's code through its call graph. Use to find where a symbol is defined, who calls it, what it calls, what implements it, how a request gets from one place to another, what a change would break or did break, which tests to run and what is dead code, before reaching for grep or reading whole files.
---

# Navigating with truegraph

Use the truegraph MCP tools. Where they are not listed, run the same tools from a shell.

- Where is this name or text, or the code that does this? \`search\`, or ${codeSpan(command, "search Q")}.
- Who calls, uses or implements it? What does it call? What would break? \`relations\`, or ${codeSpan(command, "relations S")}.
- How does a request get from here to there? \`relations\` with \`to\`, or ${codeSpan(command, "relations S --to T")}.
- What do these symbols, files or folders hold? \`info\`, or ${codeSpan(command, "info T")}.

These are shell commands only:

- What did my edits break? ${codeSpan(command, "check")}. Run it after a rename, a move, a removal or a new signature, and before you finish. Mend each \`PATH:LINE\` that it lists.
- Which tests should I run? ${codeSpan(command, "impact --tests")} prints their paths, the nearest first. Before an edit, add \`--symbol S\`.
- What can be deleted? ${codeSpan(command, "unused")} lists what is certain to have no use.

${[...adviceForOtherMachines(command), "## Asking well"].join("\n")}

- If you know the name, go straight to \`relations\` or \`info\`: both take a name, \`Owner.name\`, \`PATH:LINE\` or an id.
- If you will read the code next, pass \`source: true\` (\`--source\`) to \`relations\` or \`search\`. To read several symbols, give \`info\` a list: \`["Cart.total", "withTax"]\`. A line such as \`… 12-40\` stands for lines that were left out.
- To explain a flow, ask once with \`to\` and \`source\`, and do not follow callees one by one. Either end may be a symbol, a class, a file, a route or a topic. Each hop comes with the line that makes it, across interfaces, callbacks and services.
- A reply lists a file path, and under it lines that start with \`#Owner.name\`. The id to pass back is the two joined: \`src/cart.ts#Cart.total\`. Quote it in a shell.
- An ambiguous name returns candidates. Ask again with the id of the one you mean.
- \`search\` takes a name, literal text, or a question in plain words, and never a regular expression. Narrow it with \`path_glob\`.
- \`depth\` on \`relations\` follows callers further. A long list gives its true total, and \`offset\` gives the rest.
- A route such as \`POST /v1/orders\`, or a topic, names its handler. \`remote\` lists the peers across HTTP, gRPC and queues.
- In a git worktree that the session did not start in, pass its folder to the tools as \`root\`.
- In a project that is new to you, start with \`info\` on \`.\` for a map.

## How far to trust a reply

- TypeScript, JavaScript, Python, Go, Rust, PHP, Java, C#, C and C++ have an exact graph where their toolchain is installed. Calls in Kotlin, Ruby and Swift are guesses. Other files are searched as text.
- A compiler, or the language's own rules, gave every relation that is not marked \`inferred\`, so there is no need to confirm it with grep.
- \`relations\` holds all that \`grep -w\` would find for the name and its aliases, less what is known to be something else, and gives each line's text. So skip grep for a rename, a removal or a change of signature.
- A *mention* is a place that holds the name and is no edge: code that could not be resolved, a template, a string, a config or a comment. Read each of the "mentions that may be uses" before you change the symbol. After a rename, ask for the old name to see what is left.
- "no callers" and "callers are complete" (\`callers_certain\`) are proved. Without them, the note says how the symbol may be reached without its name, which grep would not show either. Do not delete it on an empty list alone.
- "no known path" proves nothing. Its "open ends" are the calls that could not be followed: read those marked "may reach", and ask again from what they name. A hop marked "handed on" is a callback, which runs only if its receiver calls it.
- Search the text only for what is no whole name: a part of one, or one that code puts together.
- \`degraded\` or \`indexing: true\` means that a list may be incomplete: read the note, and ask again or search the text.
`;

/** The last line vouches for the rest, so that any version can tell an untouched skill from one the user edited. */
function seal(body: string): string {
  return `${body}\n<!-- Written by truegraph init, which leaves this file alone once it is edited. ${hashText(body).slice(0, 12)} -->\n`;
}

/** The navigation skill, a whole file. One that the user wrote or edited is never replaced or removed. */
export class Skill implements Addition {
  readonly part = "skill";

  constructor(readonly place: AgentPath) {}

  isPresent(text: string): boolean {
    // Git may have changed the line endings of a committed copy.
    const plain = text.replaceAll("\r\n", "\n");
    return plain === seal(plain.slice(0, plain.lastIndexOf("\n<!--")));
  }

  isUsersOwn(text: string): boolean {
    return text !== "" && !this.isPresent(text);
  }

  describeOrigin(text: string): PriorContent | undefined {
    return text === "" ? {} : undefined;
  }

  write(draft: TextDraft, command: ShellCommand): void {
    if (this.isUsersOwn(draft.text)) return;
    draft.splice(0, draft.text.length, seal(skillText(command)).replaceAll("\n", draft.lineEnding));
  }

  erase(draft: TextDraft): void {
    draft.splice(0, draft.text.length, "");
  }
}
