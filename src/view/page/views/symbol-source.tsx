import type { ComponentChildren, JSX } from "preact";
import type { Node } from "../../../query/replies.js";
import type { Branch } from "../../answers/neighbours.js";
import { type Address, linkTo } from "../address.js";
import { Notice, Section } from "../parts/frame.js";
import { NodeChips, SiteList, sitesOf } from "../parts/lists.js";
import { Name, PlaceOf, titleOf } from "../parts/names.js";
import { SourceCode } from "../parts/source.js";
import { useReply } from "../replies.js";
import { nameIn } from "../words.js";
import { Openings } from "./openings.js";

interface ShownSourceProps {
  readonly address: Address;
  readonly subject: Node;
  readonly branches: readonly Branch[];
  /** Stands between the source and the members. */
  readonly children: ComponentChildren;
}

/** The source of the selected card, or else of the subject. The lines of a caller's calls stand out. */
export function ShownSource({ address, subject, branches, children }: ShownSourceProps): JSX.Element {
  const { selected } = new Openings(address);
  const id = selected?.id ?? subject.id;
  const branch = branches.find(({ side, items }) => side === selected?.side && items.some((each) => each.id === id));
  const entry = branch?.items.find((each) => each.id === id);
  const line = address.number("line");
  const marked = line ? [line] : entry && selected?.side === "in" ? entry.lines : [];
  const { reply, error, isWaiting } = useReply("source", { id, line: marked[0] });
  const source = reply?.node ? reply : undefined;
  return (
    <>
      <Notice isWarning>{error ?? (reply?.node === null && !isWaiting && `${nameIn(id)} is gone.`)}</Notice>
      {source && (
        <section aria-label="Source">
          <h2 class="line">
            {selected ? <Name>{titleOf(source.node)}</Name> : "Source"}
            <span class="line end">
              {selected && (
                <a class="button" href={linkTo("symbol", { id })}>
                  Centre on it
                </a>
              )}
              <a
                class="button"
                href={linkTo("file", { path: source.node.file_path, line: marked[0] ?? source.node.line })}
              >
                Whole file
              </a>
            </span>
          </h2>
          {selected && <PlaceOf node={source.node} />}
          {source.docstring && (
            <p class="doc" title={source.docstring}>
              {source.docstring.split(/\n\s*\n/)[0]}
            </p>
          )}
          <SourceCode
            source={source}
            marked={marked}
            occasion={`${source.node.id} ${line} ${line && isWaiting}`}
            linkToLine={(to) => address.with({ line: to })}
          />
        </section>
      )}
      {branch && entry && selected?.side === "out" && (
        <Section title={`Used in ${nameIn(branch.id)}`}>
          <SiteList sites={sitesOf([{ ...entry, id: branch.id, file_path: branch.file_path }])} />
        </Section>
      )}
      {children}
      <Section title={`Members of ${source?.node.name}`} count={source?.members_total ?? 0}>
        <NodeChips nodes={source?.members ?? []} labelOf={({ name }) => name} />
      </Section>
    </>
  );
}
