import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod";
import { describeIssues, UserError } from "../model/errors.js";
import { joinPaths } from "../model/paths.js";

export interface Settings {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly maxFileSize: number;
  /** The paths of SCIP indexes, from the folder of the settings. */
  readonly scip: readonly string[];
  readonly check: {
    readonly allowDegraded: readonly string[];
    readonly allowUnresolvedImports: readonly string[];
  };
}

const isInside = (path: string): boolean => !/^([\\/]|[a-z]:|\.\.(\/|$))/i.test(joinPaths(path.replaceAll("\\", "/")));

/** An empty file is an empty object. */
export function parseJsonWithComments(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return json === undefined ? {} : json;
  const line = text.slice(0, error.offset).split("\n").length;
  throw new UserError(`${file}:${line}: not valid JSON (${printParseErrorCode(error.error)}). Mend or delete it.`);
}

export function parseSettings(text: string, defaults: Settings, path: string): Settings {
  const patterns = z.array(z.string().min(1)).default([]);
  const result = z
    .strictObject({
      $schema: z.string().optional(),
      include: patterns,
      exclude: patterns,
      maxFileSize: z.int().positive().default(defaults.maxFileSize),
      scip: z.array(z.string().min(1).refine(isInside, "must be a path within the project")).default([]),
      check: z.strictObject({ allowDegraded: patterns, allowUnresolvedImports: patterns }).prefault({}),
    })
    .safeParse(parseJsonWithComments(text, path) ?? {});
  if (result.success) return result.data;

  throw new UserError(
    `${path}: ${describeIssues(result.error.issues)}. Its keys are include, exclude, maxFileSize (bytes), scip, check.allowDegraded and check.allowUnresolvedImports.`,
  );
}
