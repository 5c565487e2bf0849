import { forEachFamily } from "../framework.js";
import type { Protocol } from "../message-rules.js";

const TEMPORAL: Protocol = { name: "temporal", isCall: true, namesFunctions: true, hasInterfaces: true };

export const temporal = forEachFamily("Temporal", TEMPORAL, {
  typescript: {
    cue: /["']@temporalio\/(workflow|worker)["']/,
    rules: [
      { call: "@temporalio/workflow.proxy(Local)?Activities", makes: "proxy", sets: { activities: "type" } },
      {
        on: "proxy",
        call: "(?<name>\\w+)(.executeWithOptions)?",
        sends: { topic: "$name", handler: "@activities.$name" },
      },
      { call: "@temporalio/worker.Worker.create", receives: { members: "0.activities" } },
    ],
  },
  python: {
    cue: [/\btemporalio\b/, /(execute|start)_(local_)?activity|activity(\.| import .*)defn/],
    rules: [
      {
        call: "temporalio.workflow.(execute|start)_(local_)?activity(_method|_class)?",
        sends: { topic: "0|activity", handler: "0|activity" },
      },
      { call: "temporalio.client.Client(.connect)?", makes: "client" },
      {
        on: "client",
        call: "(execute|start)_activity(_method|_class)?",
        sends: { topic: "0|activity", handler: "0|activity" },
      },
      { call: "temporalio.activity.defn", receives: { topic: "name|decorated", handler: "decorated" } },
    ],
  },
  go: {
    cue: /go\.temporal\.io\/sdk\/(workflow|worker)"/,
    rules: [
      { call: "go.temporal.io/sdk/workflow.Execute(Local)?Activity", sends: { topic: "1", handler: "1" } },
      { call: "go.temporal.io/sdk/worker.(New|Worker|(Activity)?Registry)", makes: "worker" },
      { on: "worker", call: "RegisterActivity", receives: { members: "0" } },
      { on: "worker", call: "RegisterActivityWithOptions", receives: { topic: "1.Name|0", handler: "0" } },
    ],
  },
});
