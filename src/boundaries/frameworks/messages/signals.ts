import { hasHole } from "../../facts.js";
import type { Framework } from "../framework.js";
import type { Protocol } from "../message-rules.js";

const SIGNAL: Protocol = {
  name: "signal",
  staysInProcess: true,
  topicOfImport: (path) => path.replace(/.*\./, ""),
  // A receiver that names a sender hears only that one.
  reaches: ({ group: sender = "" }, { group: wanted }) =>
    wanted === undefined ||
    (hasHole(sender + wanted) ? "maybe" : sender.replace(/.*\./, "") === wanted.replace(/.*\./, "")),
};

/** A dependency's signal, such as `django.db.models.signals.post_save`. */
const FOREIGN =
  "(?<signal>[\\w.]*\\bsignals.\\w+|django.contrib.auth.user_\\w+|flask.(request_\\w+|template_rendered|got_request_exception))";
const SEND = "a?send(_robust|_async)?";
const SENDER = "0|sender";
const RECEIVER = { handler: "0|receiver|decorated", group: "1|sender" };

export const signals: Framework = {
  name: "Django's signals and blinker",
  family: "python",
  role: SIGNAL,
  cue: /\bdjango\.dispatch\b|\b(import|from) blinker\b|\bfrom django import dispatch\b|\bsignals (import|as)\b|\bsignals\.\w+\.(connect|a?send)/,
  rules: [
    {
      call: "django.dispatch(.dispatcher)?.Signal|django.db.models.signals.ModelSignal|blinker.(Named)?Signal",
      makes: "signal",
    },
    { call: "blinker.signal", makes: "signal", sets: { name: "0|name" } },
    { call: "(blinker|flask.signals).Namespace", makes: "namespace" },
    { on: "namespace", call: "signal", makes: "signal" },
    { on: "signal", call: SEND, sends: { signal: "this", group: SENDER } },
    { on: "signal", call: "connect", receives: { signal: "this", ...RECEIVER } },
    { on: "signal", call: "connect_via", receives: { signal: "this", handler: "decorated", group: SENDER } },
    {
      call: "django.dispatch(.dispatcher)?.receiver",
      receives: { signal: "0|signal", handler: "decorated", group: "sender" },
    },
    { call: `${FOREIGN}.${SEND}`, sends: { signal: "$signal", group: SENDER } },
    { call: `${FOREIGN}.connect`, receives: { signal: "$signal", ...RECEIVER } },
  ],
};
