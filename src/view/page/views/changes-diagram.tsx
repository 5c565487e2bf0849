// What changed stands in the middle, with the code that depends on it to the left and its tests to the right.
import type { ComponentChildren, JSX } from "preact";
import type { Changes } from "../../answers/changes.js";
import { type Address, linkTo, linkToNode } from "../address.js";
import { Diagram } from "../diagram/diagram.js";
import type { Card, Link } from "../diagram/model.js";
import { caption, NodeCard, type NodeCardProps } from "../diagram/node-card.js";
import { Inferred, Mark, Name, Place, type Tone } from "../parts/names.js";
import { Pager } from "../parts/pager.js";
import { nameIn } from "../words.js";
import { cardKey } from "./openings.js";

const TONES: Readonly<Record<string, Tone>> = { added: "good", deleted: "bad", modified: "accent", renamed: "accent" };
const OTHERS = "other changes";
const COLUMNS = {
  affected: ["Affected", "Nothing else is affected"],
  changed: ["Changed", ""],
  tests: ["Tests", "No test reaches it"],
} as const;

export function ChangesDiagram({ address, changes }: { address: Address; changes: Changes }): JSX.Element {
  const { changed, affected, tests } = changes;
  const rowOf = ({ from }: { readonly from: string }): number => {
    const row = changed.items.findIndex(({ id, previous_id }) => from === id || from === previous_id);
    return row < 0 ? changed.items.length : row;
  };
  const hasOthers = [...affected.items, ...tests.items].some((entry) => rowOf(entry) === changed.items.length);
  const middle: Card[] = [
    ...changed.items.map((symbol): Card => {
      const marks = (
        <>
          <Mark tone={TONES[symbol.change]}>{symbol.change}</Mark>
          <Mark>{symbol.previous_id && `was ${nameIn(symbol.previous_id)}`}</Mark>
        </>
      );
      return {
        ...nodeCard(
          "changed",
          { node: symbol, relation: "Changed", href: linkToNode(symbol), code: symbol.signature },
          marks,
        ),
        look: "selected",
      };
    }),
    ...(hasOthers
      ? [{ key: OTHERS, look: "faint" as const, content: <p class="face">Changes on other pages</p> }]
      : []),
  ];
  const originOf = (entry: { readonly from: string }): string => middle[rowOf(entry)]?.key ?? OTHERS;
  const left = affected.items.toSorted((a, b) => rowOf(a) - rowOf(b));
  const right = tests.items.toSorted((a, b) => rowOf(a) - rowOf(b));
  const captionOf = (column: keyof typeof COLUMNS): Card =>
    caption(
      column,
      COLUMNS[column][changes[column].total > 0 ? 0 : 1],
      <Pager of={column} list={changes[column]} linkOf={(page) => address.with({ [column]: page })} />,
    );

  const cards = [
    captionOf("changed"),
    ...middle,
    captionOf("affected"),
    ...left.map((node) => {
      const marks = (
        <>
          <Mark>{node.depth > 1 && `${node.depth} steps away`}</Mark>
          <Inferred if={node.inferred} />
        </>
      );
      const origin = changed.items[rowOf(node)];
      // A direct user opens beside what changed, with the line of its use marked.
      const href =
        node.depth === 1 && origin && origin.kind !== "file" && origin.change !== "deleted"
          ? linkTo("symbol", { id: origin.id, at: cardKey("in", node.id) })
          : linkToNode(node);
      return nodeCard("affected", { node, relation: `Affected by ${nameIn(node.from)}`, href }, marks);
    }),
    captionOf("tests"),
    ...right.map(testCard),
  ];
  const links: Link[] = [
    { from: "affected", to: "changed", look: "hidden" },
    { from: middle[0]?.key ?? "changed", to: "tests", look: "hidden" },
    // This keeps a change that affects nothing in the middle too.
    ...middle.map(({ key }): Link => ({ from: "affected", to: key, look: "hidden" })),
    ...left.map(
      (node): Link => ({ from: `affected ${node.id}`, to: originOf(node), inferred: node.inferred, heads: "start" }),
    ),
    ...right.map((test) => ({ from: originOf(test), to: `test ${test.file_path}`, inferred: test.inferred })),
  ];
  return (
    <Diagram
      label="What the changes affect"
      meaning="An arrow leads from the nearest change."
      cards={cards}
      links={links}
      arrangement="columns"
    />
  );
}

function nodeCard(column: string, props: Omit<NodeCardProps, "id">, marks: ComponentChildren): Card {
  const key = `${column} ${props.node.id}`;
  const content = (
    <NodeCard {...props} id={key}>
      {marks}
    </NodeCard>
  );
  return { key, content };
}

function testCard({ file_path, reason, inferred }: Changes["tests"]["items"][number]): Card {
  const key = `test ${file_path}`;
  const content = (
    <a class="face" href={linkTo("file", { path: file_path })} data-key={key} title={reason}>
      <span class="unseen">Test to run: </span>
      <Name>{nameIn(file_path)}</Name>
      <Place path={file_path} />
      <span class="marks">
        <Inferred if={inferred} />
      </span>
    </a>
  );
  return { key, content };
}
