import type { Framework } from "../framework.js";

const FACADES = "(Illuminate.Support.Facades.)?";
const job = (selector: string) => ({
  sends: { topic: selector, handler: `${selector}.handle|${selector}.__invoke` },
});

export const laravelJobs: readonly Framework[] = [
  {
    name: "Laravel's jobs",
    family: "php",
    role: { name: "job", isCall: true, namesFunctions: true },
    cue: /\bdispatch\w*\(|\b(Queue|Schedule)::\w+\(|->job\(|\bIlluminate\\Foundation\\(Bus|Queue)\\/,
    types: {
      job: "Illuminate.Foundation.(Bus.Dispatchable|Queue.Queueable)",
      bus: "Illuminate.(Contracts.)?Bus.Dispatcher|Illuminate.Foundation.Bus.DispatchesJobs|Illuminate.Console.Scheduling.Schedule",
    },
    rules: [
      { on: "job", call: "dispatch(Sync|Now|If|Unless|AfterResponse)?", ...job("receiver") },
      { on: "bus", call: "dispatch(Sync|Now)?|job", ...job("0") },
      { call: `dispatch(_sync|_now)?|${FACADES}(Bus.dispatch\\w*|Queue.push|Schedule.job)`, ...job("0") },
    ],
  },
  {
    name: "Laravel's events",
    family: "php",
    // Any method named `handle` might be taken for a listener.
    role: { name: "laravel-event", staysInProcess: true, needsBothEnds: true },
    cue: /\bevent\(|::dispatch\w*\(|\bEvent::|\$listen\b|\\Events\\|\\Listeners\b/,
    types: {
      event: "Illuminate.Foundation.Events.Dispatchable",
      events: "Illuminate.(Contracts.)?Events.Dispatcher",
    },
    shared: { events: `${FACADES}Event` },
    rules: [
      { call: "event", sends: { signal: "0" } },
      { on: "event", call: "dispatch(If|Unless)?", sends: { signal: "receiver" } },
      { on: "events", call: "dispatch|until", sends: { signal: "0" } },
      { on: "events", call: "listen", receives: { signal: "0", handler: "1|0", method: "handle" } },
      { assigns: "listen", receives: { pairs: "0", method: "handle" } },
      // Laravel finds a listener by the type of its parameter.
      { assigns: "handle\\w*|__invoke", receives: { signal: "0", handler: "0" } },
    ],
  },
];
