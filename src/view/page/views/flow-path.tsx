import type { JSX } from "preact";
import type { Hop } from "../../../query/flows/flows.js";
import type { HopKind } from "../../../query/flows/steps.js";
import { linkToNode } from "../address.js";
import { Diagram } from "../diagram/diagram.js";
import type { Card, Link } from "../diagram/model.js";
import { NodeCard } from "../diagram/node-card.js";
import { Inferred, Mark, Name, PlaceOf, titleOf } from "../parts/names.js";
import { nameIn } from "../words.js";

type Path = readonly Hop[];

const SHOWN_LINES = 3;
const HOP_KINDS: Readonly<Record<HopKind, string>> = {
  callback: "handed on",
  construction: "constructed",
  hook: "may be called implicitly",
  message: "handles this class of message",
  read: "read",
  use: "used, not called",
};

interface FlowDiagramProps {
  readonly label: string;
  readonly paths: readonly Path[];
  readonly chosen: Path;
  readonly linkToPath: (path: Path) => string;
}

/** All the paths in one drawing. The cards of those that are not chosen have only a name, and a click chooses theirs. */
export function FlowDiagram({ label, paths, chosen, linkToPath }: FlowDiagramProps): JSX.Element {
  const cards = new Map<string, Card>();
  const links = new Map<string, Link>();
  for (const path of [...paths, chosen])
    for (const [at, hop] of path.entries()) {
      const [before, next] = [path[at - 1], path[at + 1]];
      const look = path === chosen ? undefined : "faint";
      const content = look ? (
        <a class="face" href={linkToPath(path)} data-key={hop.id} title={hop.id}>
          <span class="unseen">On another path: </span>
          <Name>{titleOf(hop)}</Name>
        </a>
      ) : (
        <NodeCard
          node={hop}
          id={hop.id}
          relation={before ? `After ${titleOf(before)}` : "Start"}
          line={next?.lines[0]}
          code={next?.line_texts[0]}
          href={linkToNode(hop, next?.lines[0])}
        >
          <HopMarks hop={hop} />
        </NodeCard>
      );
      cards.set(hop.id, { key: hop.id, content, look: look ?? (before && next ? undefined : "selected") });
      if (before)
        links.set(`${before.id} ${hop.id}`, {
          from: before.id,
          to: hop.id,
          inferred: hop.inferred,
          crosses: hop.label !== undefined,
          look,
        });
    }
  return (
    <Diagram
      label={label}
      meaning="An arrow follows control."
      cards={[...cards.values()]}
      links={[...links.values()]}
      arrangement="downwards"
    />
  );
}

/** Reads like a stack trace: each node, and under it the line that leads on. */
export function HopList({ path }: { path: Path }): JSX.Element {
  return (
    <ol class="hops">
      {path.map((hop, at) => {
        const next = path[at + 1];
        const lines = next?.lines ?? [];
        return (
          <li key={`${at} ${hop.id}`} class={`${next?.inferred ? "inferred" : ""} ${next?.label ? "boundary" : ""}`}>
            <a href={linkToNode(hop, lines[0])} data-key={`hop ${hop.id}`}>
              <Name>{titleOf(hop)}</Name>
            </a>
            <PlaceOf node={hop} />
            {lines.slice(0, SHOWN_LINES).map((line, index) => (
              <code key={line} class="site">
                <span class="number">{line}</span> <span>{next?.line_texts[index]}</span>
              </code>
            ))}
            {lines.length > SHOWN_LINES && <span class="place">also at {lines.slice(SHOWN_LINES).join(", ")}</span>}
            <span class="marks">{next && <HopMarks hop={next} />}</span>
          </li>
        );
      })}
    </ol>
  );
}

function HopMarks({ hop }: { hop: Hop }): JSX.Element {
  return (
    <>
      <Mark tone="boundary">{hop.label}</Mark>
      <Mark>{hop.by && HOP_KINDS[hop.by]}</Mark>
      <Mark>{hop.via && `via ${nameIn(hop.via)}`}</Mark>
      <Inferred if={hop.inferred} />
    </>
  );
}
