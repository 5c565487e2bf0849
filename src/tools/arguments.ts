import * as z from "zod";
import { describeIssues, UsageError } from "../model/errors.js";
import { clip } from "../model/words.js";

/** What every kind of tool shows of itself. */
export interface ToolDefinition<Input = unknown> {
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodType<Input> & Pick<z.ZodObject, "shape">;
}

export function parseArguments<Input>({ name, schema }: ToolDefinition<Input>, given: unknown): Input {
  const meant = Object.entries(given ?? {})
    .map(([key, value]) => [key, asMeant(value, Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined)])
    .filter(([, value]) => value !== undefined);
  const result = schema.safeParse(Object.fromEntries(meant));
  if (result.success) return result.data;

  throw new UsageError(
    `${clip(describeIssues(result.error.issues), 600)}. ${name} takes ${Object.keys(schema.shape).join(", ")}.`,
  );
}

/** Clients send null or "" for what they mean to leave out, and quote other values: `"5"`, `"true"`, `'["a"]'`. */
function asMeant(value: unknown, parameter: z.ZodType | undefined): unknown {
  if (value === null) return undefined;
  if (parameter === undefined || (typeof value !== "string" && typeof value !== "number")) return value;
  if (value === "" && parameter.safeParse(undefined).success) return undefined;
  const { type } = z.toJSONSchema(parameter, { io: "input", unrepresentable: "any" });
  if (typeof value === "number") return type === "string" ? String(value) : value;
  const unquoted = parseJson(type === "boolean" ? value.toLowerCase() : value);
  const unquotedType = Array.isArray(unquoted) ? "array" : typeof unquoted;
  return type !== "string" && unquotedType === (type === "integer" ? "number" : type) ? unquoted : value;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    // The schema then says what was expected.
    return undefined;
  }
}
