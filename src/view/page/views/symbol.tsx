import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Relations } from "../../../query/relations/relations.js";
import type { Status } from "../../../query/replies.js";
import type { Branch } from "../../answers/neighbours.js";
import { type Address, linkTo, linkToNode } from "../address.js";
import { Heading, Notice, Pending, Plain, Split } from "../parts/frame.js";
import { Mark, Name, PlaceOf, titleOf } from "../parts/names.js";
import { Alternatives } from "../parts/no-match.js";
import { Chip, FolderChoice, Pager } from "../parts/pager.js";
import { useReply } from "../replies.js";
import { nameIn } from "../words.js";
import { Openings } from "./openings.js";
import { SymbolDetails } from "./symbol-details.js";
import { SymbolDiagram } from "./symbol-diagram.js";

const CALLABLE = /^(function|method|constructor|macro)$/;

export function SymbolView({ address }: { address: Address }): JSX.Element {
  const [id = "", page = 1] = [address.get("id"), address.number("page")];
  const openings = new Openings(address);
  const around = useReply("neighbours", { id, open: JSON.stringify(openings.all) });
  const { reply, error, isWaiting } = useReply("symbol", { id, page });
  const wasThere = useRef(false);
  const name = id.includes("#") ? nameIn(id) : id;
  if (!reply || !around.reply) return <Pending title={name || "Symbol"} error={error ?? around.error} />;
  if (reply.node === null) {
    const isUnclear = "candidates" in reply;
    const total = isUnclear ? reply.candidates_total : (reply.mentions_total ?? 0);
    return (
      <Plain title={isUnclear ? `Which ${name}?` : `${name} is ${wasThere.current ? "gone" : "not there"}`}>
        <Notice isWarning>
          {!isUnclear && `Nothing is declared as ${id} now. It may have been renamed, moved or removed.`}
        </Notice>
        <Notice>{reply.note}</Notice>
        <Alternatives reply={reply} linkOf={(node) => linkToNode(node)} />
        <Pager of="entries" list={{ page, size: reply.size, total }} linkOf={(to) => address.with({ page: to })} />
      </Plain>
    );
  }
  wasThere.current = true;
  const { node } = reply;
  const { branches } = around.reply;
  const sides = branches.filter((branch) => branch.id === node.id);
  return (
    <Split
      title={titleOf(node)}
      isBusy={isWaiting || around.isWaiting}
      hasCode
      details={<SymbolDetails address={address} relations={reply} branches={branches} />}
    >
      <div class="heading">
        <div class="line">
          <Heading>
            <Name>{titleOf(node)}</Name>
          </Heading>
          <span class="kind">{node.kind.replace("_", " ")}</span>
          <span class="line end">
            <a class="button" href={linkTo("flow", { from: node.id })}>
              Flow from here
            </a>
            <a class="button" href={linkTo("flow", { to: node.id })}>
              Flow to here
            </a>
          </span>
        </div>
        <div class="line">
          <PlaceOf node={node} />
          <Verdict relations={reply} />
        </div>
        <nav class="line choices" aria-label="Show one list">
          {sides.map((branch) => (
            <ListChoice key={branch.side} branch={branch} openings={openings} />
          ))}
        </nav>
        {sides.map((branch) => (
          <SideFolders key={branch.side} branch={branch} openings={openings} />
        ))}
      </div>
      <SymbolDiagram relations={reply} branches={branches} openings={openings} />
    </Split>
  );
}

function Verdict({ relations }: { relations: Relations & Status }): JSX.Element {
  const { node, callers_certain, resolver_status } = relations;
  const uses = CALLABLE.test(node.kind) ? "callers" : "uses";
  return (
    <>
      {callers_certain ? (
        <Mark tone="good">{`✓ ${uses} are complete`}</Mark>
      ) : (
        <Mark tone="inferred">{`? there may be more ${uses}`}</Mark>
      )}
      <Mark tone="bad">{resolver_status === "degraded" && "not fully analysed"}</Mark>
    </>
  );
}

interface SideProps {
  readonly branch: Branch;
  readonly openings: Openings;
}

/** Counts one side's lists, and narrows it to one of them. */
function ListChoice({ branch: { side, lists }, openings }: SideProps): JSX.Element {
  const { list } = openings.ofSubject(side);
  // A list that an edit has emptied keeps its chip, or there would be no way out of it.
  const chips = !list || lists.some(([name]) => name === list) ? lists : [...lists, [list, 0] as const];
  return (
    <>
      {chips.map(([name, count]) => (
        <Chip
          key={name}
          of={side}
          label={name}
          count={count}
          isOn={name === list}
          href={openings.linkToSide({ side, list: name === list ? undefined : name })}
        />
      ))}
    </>
  );
}

function SideFolders({ branch: { side, folders }, openings }: SideProps): JSX.Element {
  const { list, folder } = openings.ofSubject(side);
  return (
    <FolderChoice
      of={side === "in" ? "Used in" : "Uses from"}
      chosen={folder}
      folders={folders}
      linkOf={(to) => openings.linkToSide({ side, list, folder: to })}
    />
  );
}
