import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Relations } from "../../../query/relations/relations.js";
import type { Status } from "../../../query/replies.js";
import type { Branch } from "../../answers/neighbours.js";
import { type Address, linkTo } from "../address.js";
import { Heading, Pending, Split } from "../parts/frame.js";
import { Mark, Name, PlaceOf, titleOf } from "../parts/names.js";
import { Chip, FolderChoice } from "../parts/pager.js";
import { useReply } from "../replies.js";
import { nameIn } from "../words.js";
import { NoSymbol } from "./no-symbol.js";
import { Openings } from "./openings.js";
import { SymbolDetails } from "./symbol-details.js";
import { SymbolDiagram } from "./symbol-diagram.js";

const CALLABLE = /^(function|method|constructor|macro)$/;

export function SymbolView({ address }: { address: Address }): JSX.Element {
  const [id = "", page = 1] = [address.get("id"), address.number("page")];
  const openings = new Openings(address);
  const around = useReply("neighbours", { id, open: JSON.stringify(openings.all) });
  // For a hub, the proof and the impact take several times as long as the drawing, so they are asked for after it.
  const { reply, error, isWaiting } = useReply("symbol", around.reply && { id, page });
  const wasThere = useRef(false);
  const relations = reply?.node ? reply : undefined;
  const node = around.reply?.subject ?? relations?.node;
  if (reply?.node === null) return <NoSymbol address={address} reply={reply} wasThere={wasThere.current} />;
  if (!node || !around.reply || error) return <Pending title={nameIn(id) || "Symbol"} error={error ?? around.error} />;
  wasThere.current = true;
  const { branches, subject } = around.reply;
  const sides = branches.filter((branch) => branch.id === node.id);
  return (
    <Split
      title={titleOf(node)}
      isBusy={around.isWaiting || (isWaiting && relations !== undefined)}
      hasCode
      details={<SymbolDetails address={address} node={node} relations={relations} branches={branches} />}
    >
      <div class="heading">
        <div class="line">
          <Heading>
            <Name>{titleOf(node)}</Name>
          </Heading>
          <span class="kind">{node.kind.replace("_", " ")}</span>
          <span class="line end">
            {subject && (
              <a class="button" href={linkTo("flow", { from: node.id })}>
                Flow from here
              </a>
            )}
            <a class="button" href={linkTo("flow", { to: node.id })}>
              Flow to here
            </a>
          </span>
        </div>
        <div class="line">
          <PlaceOf node={node} />
          {relations ? <Verdict relations={relations} /> : <Mark>checking for other uses…</Mark>}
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
      <SymbolDiagram node={node} serves={subject?.serves ?? []} branches={branches} openings={openings} />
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
