import type * as z from "zod";
import { UsageError } from "../model/errors.js";
import { clip } from "../model/words.js";

interface Checked<Input> {
  readonly name: string;
  readonly schema: z.ZodType<Input> & Pick<z.ZodObject, "shape">;
}

export function parseArguments<Input>({ name, schema }: Checked<Input>, given: unknown): Input {
  // Models often send null for a parameter that they mean to leave out.
  const present = Object.entries(given ?? {}).filter(([, value]) => value !== null && value !== undefined);
  const result = schema.safeParse(Object.fromEntries(present));
  if (result.success) return result.data;
  const causes = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new UsageError(`${clip(causes.join("; "), 600)}. ${name} takes ${Object.keys(schema.shape).join(", ")}.`);
}
