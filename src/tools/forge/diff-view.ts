import type { PullRequestFile } from "../../forge/github/pull-requests.js";
import { UserError } from "../../model/errors.js";
import { hasSecretName, isKeyFile, maskExcerpt, SECRET } from "../../workspace/credentials.js";
import { linesOf } from "../../workspace/text.js";
import { excerpt, fairLength, forgeHeading, leading, oneLine } from "../reply.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import type { Reply, View } from "./forge-tool.js";

/** Less than this of a patch tells nothing, so the file is left for the next page. */
const MIN_PATCH = 200;

function patchOf({ filename, previous_filename, patch, changes }: PullRequestFile): string {
  if (hasSecretName(filename) || hasSecretName(previous_filename ?? "") || isKeyFile(filename, patch ?? ""))
    return `(not shown: it ${SECRET})`;
  if (patch !== undefined) return maskExcerpt(patch);
  return changes > 0 ? "(GitHub gives no patch for a change this large)" : "(binary, or no line changed)";
}

function headingOf({ filename, previous_filename, status, additions, deletions }: PullRequestFile): string {
  const from = previous_filename ? ` from ${oneLine(previous_filename, 500)}` : "";
  return `=== ${oneLine(filename, 500)} (${status}${from}, +${additions} -${deletions})`;
}

export function diffView(all: readonly PullRequestFile[], offset: number, room: number): Reply {
  const shown = leading(
    all.slice(offset - 1),
    room,
    (file) => headingOf(file).length + Math.min(patchOf(file).length, MIN_PATCH),
  );
  const headings = shown.map(headingOf);
  const length = fairLength(shown.map(patchOf), room - headings.join("\n").length);
  const files = shown.map((file) => {
    const { filename, previous_filename, status, additions, deletions } = file;
    return { filename, previous_filename, status, additions, deletions, patch: excerpt(patchOf(file), length) };
  });
  const isCut = Number.isFinite(length);
  return {
    data: { files, files_total: all.length, truncated: isCut || files.length < all.length },
    lines: [
      `${forgeHeading("changed files", files.length, all.length, offset)}${isCut ? " pass file for one that is truncated" : ""}`,
      ...untrustedBlock(
        "diff",
        files.flatMap(({ patch }, at) => [headings[at] ?? "", patch]),
      ),
    ],
  };
}

export function fileDiffView(all: readonly PullRequestFile[], path: string, offset: number): View {
  const file = all.find(({ filename, previous_filename }) => filename === path || previous_filename === path);
  if (!file)
    throw new UserError(`The pull request does not change ${path}. Leave file out to list those that it does.`);
  const lines = linesOf(patchOf(file));
  return (room) => {
    const patch = leading(lines.slice(offset - 1), room, ({ length }) => length).map((line) => excerpt(line, room));
    return {
      data: {
        filename: file.filename,
        patch: patch.join("\n"),
        total_lines: lines.length,
        truncated: patch.join("\n") !== lines.join("\n"),
        ...untrustedFields("patch"),
      },
      lines: [
        forgeHeading("lines", patch.length, lines.length, offset),
        ...untrustedBlock("diff", [headingOf(file), ...patch]),
      ],
    };
  };
}
