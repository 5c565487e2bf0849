import type { ComponentChildren, JSX } from "preact";
import type { Node } from "../../../query/replies.js";
import { Mark, Name, PlaceOf, titleOf } from "../parts/names.js";
import type { Card } from "./model.js";

export interface NodeCardProps {
  readonly node: Node & { readonly test?: boolean };
  readonly href: string;
  /** Unique in the diagram. */
  readonly id: string;
  /** Tells a screen reader what the lines show. */
  readonly relation: string;
  readonly line?: number | undefined;
  /** A line of code to show. */
  readonly code?: string | undefined;
  readonly isExpanded?: boolean | undefined;
  /** Its marks. */
  readonly children?: ComponentChildren;
}

export function NodeCard({ node, href, id, relation, line, code, isExpanded, children }: NodeCardProps): JSX.Element {
  const title = titleOf(node);
  const owner = title.endsWith(`.${node.name}`) ? title.slice(0, -node.name.length) : "";
  return (
    <a class="face" href={href} data-key={id} aria-expanded={isExpanded} title={node.signature || undefined}>
      <span class="unseen">{relation}: </span>
      <span class="title">
        {owner && <bdi class="owner clipped">{owner}</bdi>}
        <Name>{title.slice(owner.length)}</Name>
      </span>
      <span class="line unbroken">
        <PlaceOf node={node} line={line} />
        <Mark>{node.test && "test"}</Mark>
      </span>
      <span class="marks">{children}</span>
      {code && <code class="clipped">{code}</code>}
    </a>
  );
}

/** Stands at the top of a column. */
export function caption(key: string, text: string, pager?: ComponentChildren): Card {
  const content = (
    <>
      {text}
      {pager}
    </>
  );
  return { key, look: "caption", content };
}
