import type { Framework } from "../framework.js";

const ROUTE =
  "Symfony.Component.Routing.(Annotation|Attribute).Route|Sensio.Bundle.FrameworkExtraBundle.Configuration.Route";

export const symfony: Framework = {
  name: "Symfony",
  family: "php",
  role: "server",
  cue: /\\(Routing|FrameworkExtraBundle)\\(Annotation|Attribute|Configuration)\b/,
  rules: [
    {
      call: ROUTE,
      makes: "controller",
      isRoot: true,
      sets: { prefix: "0|path" },
      route: { path: "0|path", method: "methods", handler: "decorated", isInController: true },
    },
  ],
};
