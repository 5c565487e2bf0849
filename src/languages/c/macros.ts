// The grammar expands no macro, and one in an odd place can cost it a whole class. Such macros are blanked out.
import { blank } from "../../syntax/source-text.js";

const MACRO = String.raw`_*[A-Z][A-Z\d]*_[A-Z_\d]*`;
const either = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "gm");

const MARKS = either(
  // class MILL_EXPORT Stone {
  String.raw`(?<=\b(?:class|struct) )[A-Z][A-Z_\d]+(?= \w+ *[:{]| \w+ final)`,
  // MILL_API Stone *make();
  String.raw`\b[A-Z_]*_(?:EXPORT|API|EXTERN|INLINE|CONSTEXPR|NOEXCEPT)_?\b(?= +\w)`,
  // int WINAPI turn(
  String.raw`(?<=\b(?:int|void|char|long|bool|double) \*?)[A-Z_]{3,}(?= \w+\()`,
  // int size GUARDED_BY(lock);
  String.raw`\b[A-Z](?<=[\w)]\s+.)[A-Z]*(?:_[A-Z]+)+_?\([^()\n]*\)(?=\s*[;{])`,
);

/** Each of these could be something else, and so counts only in a file that does not parse as it is. */
const LIKELY_MARKS = either(
  // MILL_NODISCARD static int turn();
  String.raw`\b${MACRO}(?= +(?:void|int|bool|char|static|inline|explicit|virtual|constexpr|auto|unsigned|class|struct)\b)`,
  // int size() const MILL_NOEXCEPT {
  String.raw`\b${MACRO}(?<=\) const +\w+|\) +\w+_(?:NOEXCEPT|NOTHROW|OVERRIDE|FINAL))(?=\s*[;{=:])`,
  // Stone *get() MILL_LIFETIME_BOUND {
  String.raw`\b${MACRO}(?<=[\w>\]]\([^()]*\)\s+\w+)(?=\s*[;{])`,
  // class MILL_EXPORT Stone, with its brace on the next line
  String.raw`\b${MACRO}(?<=\b(?:class|struct) \w+)(?= \w+\s*[:{])`,
  // Q_OBJECT, alone on its line and with no semicolon
  String.raw`^(?<=(?:^|[;{}:/]|\n|\n[ \t]*(?:#|//).*|\n[ \t]*${MACRO}(?:\(.*\))?)\n)[ \t]*${MACRO}(?:\([^;{}\n]*\))?[ \t]*$(?!\s*(?:[^\w\s#}/~]|[a-z]\w*\())`,
  // public slots:
  String.raw`\b(?:slots|Q_SLOTS)(?<=(?:public|protected|private) +\w+)(?= *:)|^[ \t]*(?:signals|Q_SIGNALS) *:`,
);

/** The grammar ends a macro's body at its first comment. */
export const COMMENT_IN_MACRO = /\/\*(?:[^*\n]|\*(?!\/)|\\\n)*\*\/(?=.*\\$)/gm;

export function withoutMarks(text: string, hasError: boolean): string {
  const unmark = (mark: string, at: number): string => (isCode(text, at) ? mark : blank(mark));
  const unmarked = text.replace(MARKS, unmark);
  if (!hasError) return unmarked;
  return unmarked
    .replace(LIKELY_MARKS, (mark, at: number) =>
      /^\s/.test(mark) || text[at - 1] === "\n" ? blank(mark) : unmark(mark, at),
    )
    .replace(COMMENT_IN_MACRO, (comment) => comment.replace(/\\\n|./g, (each) => (each.length > 1 ? each : " ")));
}

/** After `return`, `else` or a condition, and in a directive, such a macro is no mere mark. */
function isCode(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 200), at);
  return /\b(return|else|do|case)\s+$|\b(if|for|while)\s*\([^;{}]*\)\s*$|(^|\n)\s*#[^\n]*\n?\s*$/.test(before);
}
