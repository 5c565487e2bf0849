import type { ComponentChildren, JSX } from "preact";
import type { Node, RelatedNode } from "../../../query/replies.js";
import { linkToLine, linkToNode } from "../address.js";
import { Mark, Name, Place, PlaceOf, titleOf } from "./names.js";

export function Rows({ children }: { children: ComponentChildren }): JSX.Element {
  return <ul class="rows">{children}</ul>;
}

export function Row({ href, children }: { href: string; children: ComponentChildren }): JSX.Element {
  return (
    <li>
      <a href={href}>{children}</a>
    </li>
  );
}

interface NodeListProps {
  readonly nodes: readonly Node[];
  readonly linkOf?: (node: Node) => string;
  readonly withSignatures?: boolean;
}

export function NodeList({ nodes, linkOf = (node) => linkToNode(node), withSignatures }: NodeListProps): JSX.Element {
  return (
    <Rows>
      {nodes.map((node) => (
        <Row key={node.id} href={linkOf(node)}>
          <span class="line">
            <Name>{titleOf(node)}</Name>
            <span class="kind">{node.kind.replace("_", " ")}</span>
            <Mark tone="boundary">{node.label}</Mark>
          </span>
          <PlaceOf node={node} />
          {withSignatures && node.signature && <code class="clipped">{node.signature}</code>}
        </Row>
      ))}
    </Rows>
  );
}

export function NodeChips({ nodes, labelOf }: { nodes: readonly Node[]; labelOf(node: Node): string }): JSX.Element {
  return (
    <p class="line">
      {nodes.map((node) => (
        <a key={node.id} class="chip" href={linkToNode(node)} title={node.signature || node.id}>
          <bdi>{labelOf(node)}</bdi>
        </a>
      ))}
    </p>
  );
}

interface Site {
  readonly node_id: string;
  readonly file_path: string;
  readonly line: number;
  readonly text: string;
  readonly why?: string;
  readonly label?: string;
}

export const sitesOf = (users: readonly RelatedNode[]): Site[] =>
  users.flatMap(({ id, file_path, lines, line_texts }) =>
    lines.map((line, at) => ({ node_id: id, file_path, line, text: line_texts[at] ?? "" })),
  );

/** The first so many are `doubtful`: they may be uses. */
export function SiteList({ sites, doubtful = 0 }: { sites: readonly Site[]; doubtful?: number }): JSX.Element {
  return (
    <Rows>
      {sites.map(({ node_id, file_path, line, text, why, label }, at) => (
        <Row key={`${file_path}:${line}:${why}:${label}`} href={linkToLine(node_id, file_path, line)}>
          <span class="line unbroken">
            <Place path={file_path} line={line} />
            <Mark tone={at < doubtful ? "inferred" : undefined}>{at < doubtful ? `${why}, may be a use` : why}</Mark>
          </span>
          <Mark tone="boundary">{label}</Mark>
          <code>{text}</code>
        </Row>
      ))}
    </Rows>
  );
}
