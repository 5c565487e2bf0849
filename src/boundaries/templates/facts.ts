// What code says about templates. It is stored as JSON.
import type { NameSpace } from "../frameworks/templates/engine.js";
import type { EdgeOrigin, FactSource } from "../places.js";

export type TemplateFinding =
  /** It renders a template, or gives the address of a route. The name may have holes. */
  | {
      readonly does: "renders" | "links";
      readonly name: string;
      readonly origin: EdgeOrigin;
      readonly isGuess: boolean;
    }
  | {
      readonly does: "defines";
      readonly space: NameSpace;
      readonly name: string;
      readonly symbol: string;
      readonly isGuess: boolean;
      /** The file that makes the object which is given the name. */
      readonly library: string;
      readonly line: number;
      readonly isDecorator: boolean;
    }
  | { readonly does: "searches"; readonly folders: readonly string[]; readonly isLast: boolean }
  | { readonly does: "installs"; readonly modules: readonly string[] }
  /** Without a name, every template has the module loaded. */
  | { readonly does: "offers"; readonly module: string; readonly name: string | undefined };

export type TemplateFact = FactSource & { readonly is: "template"; readonly engine: string } & TemplateFinding;

export type FactThat<Does extends TemplateFact["does"]> = TemplateFact & { readonly does: Does };

export const factsThat = <Does extends TemplateFact["does"]>(
  facts: readonly TemplateFact[],
  does: Does,
): FactThat<Does>[] => facts.filter((fact): fact is FactThat<Does> => fact.does === does);
