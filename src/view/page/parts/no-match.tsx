import type { JSX } from "preact";
import type { Node, NoSingleMatch } from "../../../query/replies.js";
import { Section } from "./frame.js";
import { NodeList, SiteList } from "./lists.js";

/** What a name may have meant, and where it is still written. */
export function Alternatives({ reply, linkOf }: { reply: NoSingleMatch; linkOf: (node: Node) => string }): JSX.Element {
  if ("candidates" in reply)
    return (
      <Section title="Candidates" count={reply.candidates_total}>
        <NodeList nodes={reply.candidates} linkOf={linkOf} withSignatures />
      </Section>
    );
  return (
    <>
      <Section title="Still written here" count={reply.mentions_total ?? 0}>
        <SiteList sites={reply.mentions ?? []} />
      </Section>
      <Section title="Similar names" count={reply.suggestions.length}>
        <NodeList nodes={reply.suggestions} linkOf={linkOf} withSignatures />
      </Section>
    </>
  );
}
