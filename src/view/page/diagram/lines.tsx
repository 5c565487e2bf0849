import type { JSX } from "preact";
import type { Link } from "./model.js";

type Look = Omit<Link, "from" | "to">;

const HEADS = ["exact", "inferred", "exact boundary", "inferred boundary", "exact lit"];
const headOf = (kind: string): string => `head-${kind.replace(" ", "-")}`;

/** A guess is dashed and has a hollow head, and a link across a boundary is doubled, so that no colour is needed. */
export function Line({ link, path, isLit }: { link: Look; path: string; isLit?: boolean }): JSX.Element {
  const kind = `${link.inferred ? "inferred" : "exact"}${link.crosses ? " boundary" : isLit && !link.inferred ? " lit" : ""}`;
  const head = `url(#${headOf(kind)})`;
  return (
    <g class={`link ${kind} ${isLit ? "" : (link.look ?? "")}`} style={{ "--strength": link.strength ?? 0 }}>
      {link.title && <title>{link.title}</title>}
      <path
        class="stroke"
        d={path}
        marker-end={link.heads === "start" ? undefined : head}
        marker-start={link.heads ? head : undefined}
      />
      {link.crosses && <path class="core" d={path} />}
    </g>
  );
}

const KINDS: readonly (readonly [Look, string, string])[] = [
  [{}, "exact", "The compiler or the language's rules prove it"],
  [{ inferred: true }, "inferred", "A guess from names or addresses: read its line"],
  [{ crosses: true }, "across a boundary", "A request or a message"],
];

/** Also holds the arrowheads of the whole page. */
export function Legend({ meaning }: { meaning: string }): JSX.Element {
  return (
    <div class="legend">
      <svg class="heads" aria-hidden="true">
        {HEADS.map((kind) => (
          <marker
            key={kind}
            id={headOf(kind)}
            class={`link ${kind}`}
            orient="auto-start-reverse"
            markerUnits="userSpaceOnUse"
          >
            <path d={kind.includes("boundary") ? "M0-5 7.5 0 0 5z" : "M0-3.3 7.5 0 0 3.3z"} />
          </marker>
        ))}
      </svg>
      <ul aria-label="Legend">
        {KINDS.map(([link, label, title]) => (
          <li key={label} title={title}>
            <svg width="38" height="12" aria-hidden="true">
              <Line link={link} path="M1 6H29" />
            </svg>
            {label}
          </li>
        ))}
      </ul>
      <span>{meaning}</span>
    </div>
  );
}
