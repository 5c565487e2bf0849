// What a file declares without a call: routes by where it lies, and the services of a .proto file.
import type { Evaluator } from "../evaluate/evaluator.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import { ROOT_PATH, type RouteFact } from "../facts.js";
import type { Framework } from "../frameworks/framework.js";
import type { MessageFact } from "../message-facts.js";
import { handlerOf, handlersIn } from "./handlers.js";

export function fileRoutesOf(evaluator: Evaluator, frameworks: readonly Framework[], file: string): RouteFact[] {
  const { members, inputs } = evaluator;
  return frameworks
    .flatMap(({ files = [] }) => files)
    .flatMap(([pattern, exported]) => {
      const [isRouteFile, place = ""] = file.match(pattern) ?? [];
      // A folder in brackets groups routes, and one after an @ is a slot. Neither is part of the path.
      const path = place.replace(/(^|\/)(\([^/]*\)|@[^/]*)(?=\/|$)/g, "").replace(/\/index$/, "");
      const names = isRouteFile
        ? members.namesIn({ is: "module", path: file }).filter((name) => exported.test(name))
        : [];
      return names.flatMap((name, at): RouteFact[] => {
        const own = inputs.symbolsIn(file).filter(({ qualifiedName }) => qualifiedName === name);
        const found = evaluator.thoroughly(() => handlersIn(evaluator, members.exported(file, name)));
        const method = name === "default" ? "" : name;
        const handlers = own.length > 0 && (method !== "" || found.length === 0) ? own : found;
        return handlers.map((handler) => ({
          is: "route",
          file,
          at,
          isAssumed: false,
          on: ROOT_PATH,
          path: path || "/",
          method,
          handler: handlerOf(handler),
        }));
      });
    });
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
