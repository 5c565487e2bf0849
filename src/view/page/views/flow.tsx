import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Flows } from "../../../query/flows/flows.js";
import type { Replies } from "../../api.js";
import { type Address, go, linkTo } from "../address.js";
import { Heading, Notice, Plain, Section, Split, Waiting } from "../parts/frame.js";
import { SiteList } from "../parts/lists.js";
import { titleOf } from "../parts/names.js";
import { Alternatives } from "../parts/no-match.js";
import { Chip } from "../parts/pager.js";
import { useReply } from "../replies.js";
import { useAfterTyping } from "../typing.js";
import { counted } from "../words.js";
import { FlowDiagram, HopList } from "./flow-path.js";

export function FlowView({ address }: { address: Address }): JSX.Element {
  const [from, to] = [address.get("from"), address.get("to")];
  const { reply, error, isWaiting } = useReply("flow", from && to ? { from, to } : undefined);
  const form = <FlowForm key={`${from} ${to}`} from={from} to={to} />;
  if (reply?.node && reply.paths.length > 0)
    return <Paths address={address} flows={reply} note={reply.note} isBusy={isWaiting} form={form} />;
  return (
    <Plain title="Flow" isBusy={isWaiting}>
      {form}
      {reply && !isWaiting ? (
        <NoPath address={address} reply={reply} />
      ) : from && to ? (
        <Waiting error={error} />
      ) : (
        <p class="muted">
          Shows how control gets from one place to another, also across requests and messages. Each end is a symbol, a
          file, a topic, or a route such as POST /orders.
        </p>
      )}
    </Plain>
  );
}

interface PathsProps {
  readonly address: Address;
  readonly flows: Flows;
  readonly note: string | undefined;
  readonly isBusy: boolean;
  readonly form: JSX.Element;
}

function Paths({ address, flows: { node, to, paths }, note, isBusy, form }: PathsProps): JSX.Element {
  const chosen = Math.min(address.number("path") ?? 1, paths.length);
  const path = paths[chosen - 1] ?? [];
  const title = `Flow from ${titleOf(node)} to ${titleOf(to)}`;
  const details = (
    <>
      <Notice>{note}</Notice>
      <Section title={`Path ${chosen}, line by line`}>
        <HopList path={path} />
      </Section>
    </>
  );
  return (
    <Split title={title} isBusy={isBusy} details={details} hasCode>
      <div class="heading">
        <Heading>Flow</Heading>
        {form}
        <nav class="line choices" aria-label="Paths">
          {paths.map((each, at) => (
            <Chip
              key={at}
              of="paths"
              label={`Path ${at + 1}: ${counted(each.length - 1, "hop")}`}
              isOn={at + 1 === chosen}
              href={address.with({ path: at + 1 })}
            />
          ))}
          <span class="word">The shortest; there may be others.</span>
        </nav>
      </div>
      <FlowDiagram
        label={title}
        paths={paths}
        chosen={path}
        linkToPath={(each) => address.with({ path: paths.indexOf(each) + 1 })}
      />
    </Split>
  );
}

function NoPath({ address, reply }: { address: Address; reply: Replies["flow"] }): JSX.Element {
  if (reply.node === null) {
    const name = address.get(reply.unclear);
    return (
      <>
        <Notice isWarning>
          {"candidates" in reply ? `“${name}” names several things. Choose one.` : `Nothing is named “${name}” now.`}
        </Notice>
        <Notice>{reply.note}</Notice>
        <Alternatives reply={reply} linkOf={({ id }) => address.with({ [reply.unclear]: id })} />
      </>
    );
  }
  const { node, to, open_ends = [], open_ends_total = 0, reverse_path } = reply;
  return (
    <>
      <Notice isWarning>{reply.note}</Notice>
      <Section title="Where the known calls end" count={open_ends_total}>
        <SiteList sites={open_ends} />
      </Section>
      {reverse_path && (
        <Section title={`The other way, from ${titleOf(to)} to ${titleOf(node)}`}>
          <HopList path={reverse_path} />
        </Section>
      )}
    </>
  );
}

function FlowForm({ from = "", to = "" }: { from: string | undefined; to: string | undefined }): JSX.Element {
  const [ends, setEnds] = useState({ from, to });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    go(linkTo("flow", { from: ends.from.trim(), to: ends.to.trim() }));
  };
  return (
    <form class="line fields" onSubmit={onSubmit}>
      <EndField label="From" value={ends.from} onChange={(value) => setEnds({ ...ends, from: value })} />
      <EndField label="To" value={ends.to} onChange={(value) => setEnds({ ...ends, to: value })} />
      <button type="submit" class="button primary" data-key="find">
        Find
      </button>
      <a class="button" href={linkTo("flow", { from: ends.to, to: ends.from })} data-key="swap">
        Swap
      </a>
    </form>
  );
}

/** Suggests what search finds for the text that has been typed. */
function EndField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): JSX.Element {
  const list = useId();
  const [query, setQuery] = useState("");
  useAfterTyping(value, setQuery);
  const found = useReply("search", query.trim().length > 2 && !query.includes("#") ? { q: query } : undefined).reply;
  return (
    <label>
      {label}
      <input
        required
        list={list}
        data-key={label}
        autocomplete="off"
        spellcheck={false}
        maxLength={2000}
        placeholder="symbol or route"
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
      <datalist id={list}>
        {found?.nodes.map((node) => (
          <option key={node.id} value={node.id} label={node.label ?? titleOf(node)} />
        ))}
      </datalist>
    </label>
  );
}
