// What a file declares without a call: routes by where it lies, and the services of a .proto file.
import type { Evaluator } from "../evaluate/evaluator.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import { ROOT_PATH, type RouteFact } from "../facts.js";
import { type Framework, UPPER_VERB } from "../frameworks/framework.js";
import type { MessageFact } from "../message-facts.js";
import { handlerOf, handlersIn } from "./handlers.js";
import { patternFor } from "./rulebook.js";

export function fileRoutesOf(evaluator: Evaluator, frameworks: readonly Framework[], file: string): RouteFact[] {
  const { members, inputs } = evaluator;
  return frameworks.flatMap(({ files = [], cue }) =>
    files.flatMap(([pattern, exported]) => {
      const { path: place, method: inName } = file.match(pattern)?.groups ?? {};
      if (place === undefined || ![cue].flat().every((each) => each.test(inputs.text(file)))) return [];
      const names = members.namesIn({ is: "module", path: file }).filter((name) => exported.test(name));
      return names.flatMap((name, at): RouteFact[] => {
        const own = inputs.symbolsIn(file).filter(({ qualifiedName }) => qualifiedName === name);
        const found = evaluator.thoroughly(() => handlersIn(evaluator, members.exported(file, name)));
        const method = inName?.toUpperCase() ?? (patternFor(UPPER_VERB).test(name) ? name : "");
        const handlers = own.length > 0 && (name !== "default" || found.length === 0) ? own : found;
        const common = { is: "route", file, at, isAssumed: false, on: ROOT_PATH, method, isOfFrontEnd: true } as const;
        return (handlers.length > 0 ? handlers : [{ id: file, path: file, line: 1 }]).flatMap((handler) =>
          pathsOf(place).map((path) => ({ ...common, path, handler: handlerOf(handler) })),
        );
      });
    }),
  );
}

/** A folder in brackets groups routes, and one after an @ is a slot: neither is part of the path. `[[lang]]` may be. */
function pathsOf(place: string): string[] {
  const path = place.replace(/(^|\/)(\([^/]*\)|@[^/]*)(?=\/|$)/g, "").replace(/\/index$/, "");
  return [...new Set([path, path.replace(/\/\[\[[\w=.]+\]\]/g, "")].map((each) => each || "/"))];
}

export function servicesIn(inputs: ScanInputs, file: string): MessageFact[] {
  return inputs
    .symbolsIn(file)
    .filter(({ kind }) => kind === "method")
    .map(({ id, name, qualifiedName, line }) => ({
      is: "declares",
      file,
      at: line,
      isAssumed: false,
      protocol: "grpc",
      object: undefined,
      topic: qualifiedName.slice(0, -name.length - 1),
      key: name,
      origin: { symbol: id, path: file, line },
    }));
}
