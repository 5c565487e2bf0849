import { holeFor } from "../../facts.js";
import { combinations, isConcrete, type Lineage, nearestMarks, settingOf, withoutPatterns } from "../annotations.js";
import { type Framework, type Rule, UPPER_VERB } from "../framework.js";

const API = "(javax|jakarta).ws.rs";
const COMMON = { name: "JAX-RS", family: "jvm", role: "server" } as const;

export const RESOURCE_MARKS: readonly Rule[] = [
  { call: `${API}.Path`, makes: "path", sets: { path: "value" } },
  { call: `${API}.${UPPER_VERB}`, makes: "verb", sets: { method: "$method" } },
];

export const pathsIn = (lineage: Lineage): string[] =>
  settingOf(nearestMarks(lineage, "path"), "path").map(withoutPatterns);

const resources: Framework = {
  ...COMMON,
  cue: [/\.ws\.rs\./, /@(Path|GET|POST|PUT|PATCH|DELETE)\b/],
  basePath: ["http.root-path", "rest.path", "resteasy.path"].map((key) => `\${quarkus.${key}:}`).join("/"),
  beforeRoute: /@Path\(/,
  rules: RESOURCE_MARKS,
  annotations: {
    isMounted: true,
    counts: ({ lineage }) => isConcrete(lineage[0]),
    pathsOf({ lineage }, method) {
      // A class without a path is a sub-resource, which lies below the method that returns it.
      const prefixes = nearestMarks(lineage, "path").length > 0 ? pathsIn(lineage) : [holeFor("")];
      return nearestMarks(method, "verb").flatMap(({ methods }) => combinations(methods, prefixes, pathsIn(method)));
    },
  },
};

const application: Framework = {
  ...COMMON,
  cue: /@ApplicationPath\b/,
  rules: [{ call: `${API}.ApplicationPath`, mount: { prefix: "value" } }],
};

export const jaxRs = [resources, application];
