import type { JSX } from "preact";
import type { Changes } from "../../answers/changes.js";
import { type Address, go, linkTo, linkToLine } from "../address.js";
import { Heading, Notice, Pending, Plain, Section, Split } from "../parts/frame.js";
import { Row, Rows } from "../parts/lists.js";
import { Inferred, Mark, Name, Place } from "../parts/names.js";
import { FolderChoice, Pager } from "../parts/pager.js";
import { useReply } from "../replies.js";
import { counted, figure, nameIn } from "../words.js";
import { ChangesDiagram } from "./changes-diagram.js";

/** A commit changes the answer and no file, so the index does not tell of it. */
const POLLING_MS = 2500;
const PAGES = ["changed", "affected", "tests", "routes"];

export function ChangesView({ address }: { address: Address }): JSX.Element {
  const [base, folder] = [address.get("base"), address.get("folder")];
  const pages = Object.fromEntries(PAGES.map((name) => [name, address.number(name)]));
  const { reply, error, isWaiting } = useReply("changes", { base, folder, ...pages }, POLLING_MS);
  const form = <BaseForm key={base} base={base} />;
  if (!reply)
    return (
      <Pending title="Changes" error={error}>
        {base && form}
      </Pending>
    );
  if (reply.files_total === 0)
    return (
      <Plain title="Changes" isBusy={isWaiting}>
        <p class="muted" role="status">
          Nothing has changed since {base ?? "the last commit"}. Edits show here as you save them. Name a branch, such
          as main, to count commits too.
        </p>
        {form}
        <Notice>{reply.notes.join(" ")}</Notice>
      </Plain>
    );
  return (
    <Split title="Changes" isBusy={isWaiting} details={<ChangesDetails address={address} changes={reply} />}>
      <div class="heading">
        <div class="line">
          <Heading>Changes</Heading>
          <Mark tone="bad">{reply.degraded && "not fully analysed"}</Mark>
          <span class="end">{form}</span>
        </div>
        <p class="figures" role="status">
          <span>
            <b>{counted(reply.symbols_total, "symbol")}</b> changed in {counted(reply.files_total, "file")}
          </span>
          <span>
            <b>{figure(reply.affected_total)}</b> affected
          </span>
          <span>
            <b>{figure(reply.tests.total)}</b> of {counted(reply.tests_in_project, "test file")} to run
          </span>
        </p>
        <FolderChoice
          of="Affected in"
          chosen={folder}
          folders={reply.folders}
          linkOf={(to) => address.with({ folder: to, affected: undefined })}
        />
      </div>
      <ChangesDiagram address={address} changes={reply} />
    </Split>
  );
}

function BaseForm({ base }: { base: string | undefined }): JSX.Element {
  const onSubmit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    go(linkTo("changes", { base: String(new FormData(event.currentTarget).get("base")).trim() }));
  };
  return (
    <form class="line fields short" onSubmit={onSubmit}>
      <label>
        Since
        <input
          name="base"
          data-key="base"
          defaultValue={base}
          placeholder="HEAD"
          spellcheck={false}
          autocomplete="off"
        />
      </label>
      <button type="submit" class="button" data-key="compare">
        Compare
      </button>
    </form>
  );
}

function ChangesDetails({ address, changes }: { address: Address; changes: Changes }): JSX.Element {
  const { tests, routes, doubts, notes } = changes;
  return (
    <>
      <Notice>{notes.join(" ")}</Notice>
      <Section title="Tests to run" count={tests.total}>
        <Rows>
          {tests.items.map(({ file_path, reason, inferred }) => (
            <Row key={file_path} href={linkTo("file", { path: file_path })}>
              <span class="line">
                <Name>{nameIn(file_path)}</Name>
                <Inferred if={inferred} />
              </span>
              <Place path={file_path} />
              <span class="reason">{reason}</span>
            </Row>
          ))}
        </Rows>
        <Pager of="tests to run" list={tests} linkOf={(page) => address.with({ tests: page })} />
      </Section>
      <Section title="Routes and topics" count={routes.total}>
        <Rows>
          {routes.items.map(({ label, side, node_id, inferred }) => (
            <Row key={`${label} ${side} ${node_id}`} href={linkToLine(node_id, "")}>
              <span class="line">
                <Mark tone="boundary">{label}</Mark>
                <Inferred if={inferred} />
              </span>
              <span class="reason">
                {side === "handler" ? "served" : "called"} by <bdi>{nameIn(node_id)}</bdi>
              </span>
            </Row>
          ))}
        </Rows>
        <Pager of="routes" list={routes} linkOf={(page) => address.with({ routes: page })} />
      </Section>
      <Section title="Could not tell" count={doubts.length}>
        {doubts.map((doubt) => (
          <Notice key={doubt}>{doubt}</Notice>
        ))}
      </Section>
    </>
  );
}
