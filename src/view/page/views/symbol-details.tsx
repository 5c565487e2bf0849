import type { JSX } from "preact";
import type { Relations } from "../../../query/relations/relations.js";
import type { Node, Status } from "../../../query/replies.js";
import type { Branch } from "../../answers/neighbours.js";
import type { Address } from "../address.js";
import { Notice, Section } from "../parts/frame.js";
import { NodeChips, NodeList, SiteList, sitesOf } from "../parts/lists.js";
import { Pager } from "../parts/pager.js";
import { counted } from "../words.js";
import { ShownSource } from "./symbol-source.js";

type Facts = Relations & Status & { readonly size: number };

interface SymbolDetailsProps {
  readonly address: Address;
  readonly node: Node;
  /** They come after the drawing. */
  readonly relations: Facts | undefined;
  readonly branches: readonly Branch[];
}

export function SymbolDetails({ address, node, relations, branches }: SymbolDetailsProps): JSX.Element {
  const lists = relations && <Lists address={address} relations={relations} />;
  return (
    <>
      <Notice>{relations?.note}</Notice>
      {node.kind === "dependency" ? (
        lists
      ) : (
        <ShownSource address={address} subject={node} branches={branches}>
          {lists}
        </ShownSource>
      )}
    </>
  );
}

/** What `relations` lists, and the drawing does not show. */
function Lists({ address, relations }: { address: Address; relations: Facts }): JSX.Element {
  const { node, impact, size, mentions = [], possible_clients = [], dependencies = [] } = relations;
  const { mentions_total = 0, possible_clients_total = 0, dependencies_total = 0, possible_uses = 0 } = relations;
  const page = address.number("page") ?? 1;
  const pagerOf = (of: string, total: number): JSX.Element => (
    <Pager of={of} list={{ page, size, total }} linkOf={(to) => address.with({ page: to })} />
  );
  const throughLocals = (relations.called_locals ?? []).flatMap(({ made_at }) => made_at?.callees ?? []);
  // A dependency is no node of the graph, so its users are not drawn.
  const undrawn = node.kind === "dependency" ? (["callers", "implementors", "references"] as const) : [];
  return (
    <>
      {undrawn.map((list) => (
        <Section key={list} title={`Its ${list}`} count={relations[`${list}_total`] ?? 0}>
          <SiteList sites={sitesOf(relations[list] ?? [])} />
          {pagerOf(list, relations[`${list}_total`] ?? 0)}
        </Section>
      ))}
      {node.kind !== "file" && (
        <Section title={`Mentions of ${node.name}`} count={mentions_total || undefined}>
          {mentions_total === 0 && <p class="muted">No string, config, doc or unresolved code holds its name.</p>}
          <SiteList sites={mentions} doubtful={possible_uses - (page - 1) * size} />
          {pagerOf("mentions", mentions_total)}
        </Section>
      )}
      <Section title="Possible clients, not linked" count={possible_clients_total}>
        <SiteList sites={possible_clients} />
        {pagerOf("possible clients", possible_clients_total)}
      </Section>
      <Section title="Reached through local values" count={throughLocals.length}>
        <NodeList nodes={[...new Map(throughLocals.map((each) => [each.id, each])).values()]} />
      </Section>
      <Section title={`Dependencies of ${node.name}`} count={dependencies_total}>
        <NodeChips nodes={dependencies} labelOf={({ qualified_name }) => qualified_name} />
        {pagerOf("dependencies", dependencies_total)}
      </Section>
      <Section title={`If ${node.name} changes`}>
        <p>
          That may affect {counted(impact.symbols, "symbol")} in {counted(impact.files, "file")} (
          {counted(impact.test_files, "test file")}).
        </p>
      </Section>
    </>
  );
}
