// GitHub's published OpenAPI description, as far as the stand-in needs it. Schemas are compiled when first used.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import addFormats from "ajv-formats";

// The package's own entry point would load every edition, which is 400 MB.
const file = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
const description = JSON.parse(readFileSync(file, "utf8"));

const ajv = addFormats(new Ajv({ strict: false, logger: false, validateSchema: false, code: { optimize: false } }));
const validators = new WeakMap();

function resolved(node) {
  if (!node?.$ref) return node;
  const keys = node.$ref.split("/").slice(1);
  return resolved(keys.reduce((parent, key) => parent[key], description));
}

/** Turns OpenAPI 3.0's dialect into JSON Schema. A named schema is registered once, and so compiled once. */
function jsonSchema(node) {
  if (Array.isArray(node)) return node.map(jsonSchema);
  if (typeof node !== "object" || node === null) return node;
  if (node.$ref) {
    const name = node.$ref.split("/").at(-1);
    if (!ajv.schemas[name]) ajv.addSchema(jsonSchema(resolved(node)), name);
    return { $ref: name };
  }
  const { nullable, discriminator: _, example: __, properties, ...rest } = node;
  const schema = mapValues(rest, jsonSchema);
  if (properties) schema.properties = mapValues(properties, jsonSchema);
  return nullable ? { anyOf: [schema, { type: "null" }] } : schema;
}

const mapValues = (object, map) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));

function faultsOf(schema, value, where) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(jsonSchema(schema)));
  const validate = validators.get(schema);
  return validate(value) ? [] : [`${where}: ${ajv.errorsText(validate.errors)}`];
}

const FILLERS = { uri: "https://example.com/", "date-time": "2020-01-01T00:00:00Z", email: "user@example.com" };

/** Adds to a value whatever its schema requires and the test does not care about. */
function completed(node, given) {
  const schema = resolved(node);
  if (given === null || (given === undefined && schema.nullable)) return null;
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) {
    const tries = choices.map((choice) => completed(choice, given));
    return tries.find((value, at) => faultsOf(choices[at], value, "").length === 0) ?? tries[0];
  }
  if (schema.allOf) return schema.allOf.reduce((value, part) => completed(part, value), given);
  if (schema.type === "array")
    return Array.isArray(given) ? given.map((item) => completed(schema.items, item)) : (given ?? []);
  if (schema.properties && (given === undefined || given.constructor === Object)) {
    const names = new Set([...(schema.required ?? []), ...Object.keys(given ?? {})]);
    return Object.fromEntries(
      [...names].map((name) => [name, completed(schema.properties[name] ?? {}, given?.[name])]),
    );
  }
  const blank = { string: FILLERS[schema.format] ?? "x", integer: 1, number: 1, boolean: false };
  return given ?? schema.enum?.[0] ?? blank[schema.type] ?? {};
}

/** One operation of the description, named as in `GET /repos/{owner}/{repo}`. */
export function describedOperation(route) {
  const [method, path] = route.split(" ");
  const operation = description.paths[path]?.[method.toLowerCase()];
  if (!operation) throw new Error(`GitHub's description has no ${route}`);
  const parameters = (operation.parameters ?? []).map(resolved);
  const replySchema = (status) => resolved(operation.responses[status])?.content?.["application/json"]?.schema;
  return {
    requestFaults(values, body) {
      const unknown = Object.keys(values).filter((name) => !parameters.some((known) => known.name === name));
      const bodySchema = operation.requestBody?.content["application/json"].schema;
      const unknownFields = Object.keys(body ?? {}).filter(
        (name) => bodySchema?.properties && !bodySchema.properties[name],
      );
      return [
        ...[...unknown, ...unknownFields].map((name) => `${route} takes no ${name}`),
        ...parameters.flatMap(({ name, required, schema }) => {
          const text = values[name];
          if (text === undefined) return required ? [`${route} needs ${name}`] : [];
          return faultsOf(schema, resolved(schema).type === "integer" ? Number(text) : text, `${route} ${name}`);
        }),
        ...(body === undefined && !operation.requestBody?.required
          ? []
          : faultsOf(bodySchema ?? { not: {} }, body, `${route} body`)),
      ];
    },
    complete: (status, body) => (replySchema(status) ? completed(replySchema(status), body) : body),
    replyFaults(status, body) {
      // Any request can meet these, though the description lists them for only some.
      const isGeneral = [401, 403, 404, 429].includes(status) || status >= 500;
      if (!operation.responses[status] && !isGeneral) return [`${route} never answers ${status}`];
      const schema = replySchema(status) ?? (status >= 400 ? description.components.schemas["basic-error"] : undefined);
      return schema ? faultsOf(schema, body, `${route} ${status}`) : [];
    },
  };
}
