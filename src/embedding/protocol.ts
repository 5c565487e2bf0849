import type { Location } from "../workspace/location.js";
import type { ModelChoice } from "./model-choice.js";

export interface EmbedderSetup {
  readonly location: Location;
  readonly model: ModelChoice;
  readonly threads: number;
}

export type EmbedderRequest =
  | { readonly type: "catchUp" }
  | { readonly type: "followEdits"; readonly id: number }
  | { readonly type: "encode"; readonly id: number; readonly text: string };

export type EmbedderReply =
  | { readonly type: "done" }
  | { readonly type: "failed"; readonly message: string }
  | { readonly type: "answer"; readonly id: number; readonly vector?: Int8Array };
