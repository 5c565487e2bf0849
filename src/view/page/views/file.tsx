import type { JSX } from "preact";
import { type Address, linkTo } from "../address.js";
import { Heading, Notice, Pending, Plain, Section, Split } from "../parts/frame.js";
import { NodeList } from "../parts/lists.js";
import { Name, Place } from "../parts/names.js";
import { SourceCode } from "../parts/source.js";
import { useReply } from "../replies.js";
import { nameIn } from "../words.js";

/** Any text file of the index, with its outline if it is code. */
export function FileView({ address }: { address: Address }): JSX.Element {
  const [path = "", line] = [address.get("path"), address.number("line")];
  const { reply, error, isWaiting } = useReply("source", { id: path, line });
  if (!reply) return <Pending title={nameIn(path) || "File"} error={error} />;
  if (reply.node === null)
    return (
      <Plain title={`${nameIn(path)} is not there`}>
        <Notice isWarning>The project has no file {path} now. It may have been moved or deleted.</Notice>
      </Plain>
    );
  const { node } = reply;
  const details = (
    <>
      {!reply.is_code && <p class="muted">This file is only searched as text, so it has no symbols.</p>}
      <Section title="Declares" count={reply.members_total}>
        <NodeList nodes={reply.members} />
      </Section>
    </>
  );
  return (
    <Split title={node.name} isBusy={isWaiting} details={details}>
      <div class="heading">
        <div class="line">
          <Heading>
            <Name>{node.name}</Name>
          </Heading>
          {reply.is_code && (
            <a class="button end" href={linkTo("symbol", { id: node.id })}>
              Callers and callees
            </a>
          )}
        </div>
        <Place path={node.file_path} />
      </div>
      <SourceCode
        source={reply}
        marked={line ? [line] : []}
        occasion={isWaiting ? "" : String(line)}
        linkToLine={(to) => address.with({ line: to })}
      />
    </Split>
  );
}
