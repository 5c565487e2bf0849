import type { JSX } from "preact";
import type { Node } from "../../../query/replies.js";
import type { Branch, List, Neighbour, Side } from "../../answers/neighbours.js";
import { linkTo } from "../address.js";
import { Diagram } from "../diagram/diagram.js";
import type { Card, Link } from "../diagram/model.js";
import { caption, NodeCard } from "../diagram/node-card.js";
import { Inferred, Mark, titleOf } from "../parts/names.js";
import { Pager } from "../parts/pager.js";
import { figure, nameIn } from "../words.js";
import { cardKey, type Openings } from "./openings.js";

const SUBJECT = "subject";
/** What an entry of each list is to the node that it is drawn at. Calls are the rule, so their cards do not say it. */
const ROLES: Readonly<Record<List, string>> = {
  callers: "caller",
  clients: "client",
  "test clients": "client",
  implementors: "implementor",
  references: "reference",
  callees: "callee",
  handlers: "handler",
  bases: "base",
};
const MARKED: readonly List[] = ["implementors", "references", "bases"];
const CAPTIONS = { in: ["Used by", "No use is known"], out: ["Uses", "No call into the project"] } as const;
const SHOWN_ROUTES = 3;

interface SymbolDiagramProps {
  readonly node: Node;
  readonly serves: readonly string[];
  readonly branches: readonly Branch[];
  readonly openings: Openings;
}

export function SymbolDiagram({ node, serves, branches, openings }: SymbolDiagramProps): JSX.Element {
  const { selected } = openings;
  const subject: Card = {
    key: SUBJECT,
    look: "subject",
    content: (
      <NodeCard node={node} id={SUBJECT} relation="Subject" href={openings.linkToSubject()}>
        {serves.slice(0, SHOWN_ROUTES).map((label) => (
          <Mark key={label} tone="boundary">
            {label}
          </Mark>
        ))}
        <Mark>{serves.length > SHOWN_ROUTES && `${serves.length - SHOWN_ROUTES} more`}</Mark>
      </NodeCard>
    ),
  };
  const cards = new Map([[SUBJECT, subject]]);
  const links: Link[] = [];
  for (const branch of branches) {
    const { side, id } = branch;
    const near = id === node.id ? SUBJECT : cardKey(side, id);
    const join = (far: string): Link => (side === "in" ? { from: far, to: near } : { from: near, to: far });
    if (near === SUBJECT || branch.total > branch.size) {
      const card = captionOf(branch, near === SUBJECT, openings);
      cards.set(card.key, card);
      links.push({ ...join(card.key), look: "hidden" });
    }
    for (const entry of branch.items) {
      const key = cardKey(side, entry.id);
      links.push({ ...join(key), inferred: entry.inferred, crosses: entry.side !== undefined });
      if (cards.has(key)) continue;
      const isOpen = entry.id !== node.id && branches.some((each) => each.side === side && each.id === entry.id);
      const further = entry.id === node.id ? 0 : entry.further;
      cards.set(key, {
        key,
        look: selected?.side === side && selected.id === entry.id ? "selected" : undefined,
        content: (
          <NeighbourCard entry={{ ...entry, further }} side={side} of={id} isOpen={isOpen} openings={openings} />
        ),
      });
    }
  }
  return (
    <Diagram
      label={`Callers and callees of ${titleOf(node)}`}
      meaning={branches.length > 0 ? "Click a card to expand it." : "The details list the uses of a dependency."}
      cards={[...cards.values()]}
      links={links}
      arrangement="columns"
    />
  );
}

function captionOf(branch: Branch, isOfSubject: boolean, openings: Openings): Card {
  const { side, id, total } = branch;
  const linkOf = (page: number | undefined): string =>
    isOfSubject ? openings.linkToSide({ ...openings.ofSubject(side), page }) : openings.linkToPage(side, id, page);
  const of = side === "in" ? `what uses ${nameIn(id)}` : `what ${nameIn(id)} uses`;
  const text = isOfSubject ? CAPTIONS[side][total > 0 ? 0 : 1] : "";
  return caption(`caption ${side} ${id}`, text, <Pager of={of} list={branch} linkOf={linkOf} />);
}

interface NeighbourCardProps {
  readonly entry: Neighbour;
  readonly side: Side;
  /** The id of the node that it is drawn at. */
  readonly of: string;
  readonly isOpen: boolean;
  readonly openings: Openings;
}

function NeighbourCard({ entry, side, of, isOpen, openings }: NeighbourCardProps): JSX.Element {
  const { id, list, further, via } = entry;
  return (
    <>
      <NodeCard
        node={{ ...entry, qualified_name: entry.route ?? entry.qualified_name }}
        id={cardKey(side, id)}
        relation={`${ROLES[list]} of ${nameIn(of)}`}
        line={side === "in" ? entry.lines[0] : undefined}
        href={openings.linkToToggle(side, id, further > 0)}
        isExpanded={further > 0 ? isOpen : undefined}
      >
        <Mark tone="boundary">{entry.label !== entry.route && entry.label}</Mark>
        <Mark>{MARKED.includes(list) && ROLES[list]}</Mark>
        <Mark>{via && `via ${nameIn(via)}`}</Mark>
        <Inferred if={entry.inferred} />
        {further > 0 && !isOpen && (
          <span class={`further ${side}`}>
            {further > 999 ? `${Math.floor(further / 1000)}k` : figure(further)}
            <span class="unseen"> beyond it</span>
          </span>
        )}
      </NodeCard>
      <a class="centre" href={linkTo("symbol", { id })} title="Centre on this">
        <span class="unseen">Centre on {titleOf(entry)}</span>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <circle cx="8" cy="8" r="4" />
          <path d="M8 1v4M8 11v4M1 8h4M11 8h4" />
        </svg>
      </a>
    </>
  );
}
