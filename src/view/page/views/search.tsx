import type { JSX } from "preact";
import type { Address } from "../address.js";
import { moveAmong } from "../diagram/arrow-keys.js";
import { Notice, Pending, Plain, Section } from "../parts/frame.js";
import { NodeList, SiteList } from "../parts/lists.js";
import { Pager } from "../parts/pager.js";
import { useReply } from "../replies.js";
import { counted } from "../words.js";

export function SearchView({ address }: { address: Address }): JSX.Element {
  const [q, page] = [address.get("q")?.trim(), address.number("page") ?? 1];
  const { reply, error, isWaiting } = useReply("search", q ? { q, page } : undefined);
  if (!q)
    return (
      <Plain title="Search">
        <p class="muted">Type a name, a route such as POST /orders, literal text, or what some code does.</p>
      </Plain>
    );
  const title = `Search for “${q}”`;
  if (!reply) return <Pending title={title} error={error} />;
  const { nodes, nodes_total, text_matches, text_matches_total, suggestions = [], size } = reply;
  return (
    <Plain title={title} isBusy={isWaiting}>
      <div class="line spread">
        <p class="muted" role="status">
          {reply.count === 0
            ? "Nothing has that name or text. Try fewer words, or part of a name."
            : `${counted(nodes_total, "symbol")} and ${counted(text_matches_total, "line")} of text`}
        </p>
        <Pager
          of="results"
          list={{ page, size, total: Math.max(nodes_total, text_matches_total) }}
          linkOf={(to) => address.with({ page: to })}
        />
      </div>
      <Notice>{reply.note}</Notice>
      <section data-query={q} class="results" aria-label="Results" onKeyDown={(event) => moveAmong("li", event)}>
        <Section title="Symbols" count={nodes.length && nodes_total}>
          <NodeList nodes={nodes} withSignatures />
        </Section>
        <Section title="Text" count={text_matches.length && text_matches_total}>
          <SiteList sites={text_matches} />
        </Section>
        <Section title="Nearest in meaning" count={suggestions.length}>
          <NodeList nodes={suggestions} withSignatures />
        </Section>
      </section>
    </Plain>
  );
}
