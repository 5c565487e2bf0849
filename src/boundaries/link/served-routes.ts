// The routes that the facts add up to, each with its whole path.
import type { Reach } from "../../model/siblings.js";
import type { Fact, RouteFact } from "../facts.js";
import { joinRoute, Mounts, pathAt } from "./mounts.js";
import type { ServedRoute } from "./route-table.js";
import { pathsFromTemplate } from "./route-templates.js";
import type { SpringSettings } from "./spring-settings.js";

export function routesIn(facts: readonly Fact[], settings: SpringSettings, reaches: Reach): ServedRoute[] {
  const mounts = new Mounts(
    facts.filter((fact) => fact.is === "mount"),
    reaches,
  );
  return facts.filter((fact) => fact.is === "route").flatMap((fact) => routesOf(fact, mounts, settings));
}

function routesOf(fact: RouteFact, mounts: Mounts, settings: SpringSettings): ServedRoute[] {
  const { on, file, path, method, handler, name, values, basePath = "" } = fact;
  const { servesSubtree = false, isOfFrontEnd = false, ignoresCase = false } = fact;
  return mounts.mountPointsOf(on, file).flatMap((place) =>
    (values ? pathsFromTemplate(place.path, values) : mounts.versioned(pathAt(place, path), fact)).map((written) => {
      const whole = joinRoute(settings.filled(basePath, file), settings.filled(written, file));
      const known = whole.replace(/^(\/?⟦[^⟧]*⟧)+/, "");
      return {
        method,
        path: joinRoute(known),
        hasUnknownPrefix: place.hasUnknownPrefix || known !== whole,
        servesSubtree,
        isOfFrontEnd,
        ignoresCase,
        handler,
        names: name ? place.namespaces.map((namespace) => namespace + name) : [],
        order: fact.isOrdered ? { file, at: fact.at } : undefined,
      };
    }),
  );
}
