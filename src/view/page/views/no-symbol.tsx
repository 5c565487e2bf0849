import type { JSX } from "preact";
import type { NoSingleMatch, Status } from "../../../query/replies.js";
import { type Address, linkToNode } from "../address.js";
import { Notice, Pending, Plain } from "../parts/frame.js";
import { Alternatives } from "../parts/no-match.js";
import { Pager } from "../parts/pager.js";
import { SourceCode } from "../parts/source.js";
import { useReply } from "../replies.js";
import { nameIn } from "../words.js";

interface NoSymbolProps {
  readonly address: Address;
  readonly reply: NoSingleMatch & Status & { readonly size: number };
  /** Whether it went while it was shown. */
  readonly wasThere: boolean;
}

/** For a name that means several symbols, one that has gone, or a declaration in a language that is not parsed. */
export function NoSymbol({ address, reply, wasThere }: NoSymbolProps): JSX.Element {
  const id = address.get("id") ?? "";
  const name = id.includes("#") ? nameIn(id) : id;
  const isUnclear = "candidates" in reply;
  const source = useReply("source", isUnclear ? undefined : { id, line: address.number("line") });
  if (source.isWaiting && !source.reply) return <Pending title={name} error={undefined} />;
  const unparsed = source.reply?.node && !source.reply.is_code ? source.reply : undefined;
  const isMissing = !isUnclear && !unparsed;
  const total = isUnclear ? reply.candidates_total : (reply.mentions_total ?? 0);
  return (
    <Plain title={isUnclear ? `Which ${name}?` : isMissing ? `${name} is ${wasThere ? "gone" : "not there"}` : name}>
      <Notice isWarning>
        {isMissing && `Nothing is declared as ${id} now. It may have been renamed, moved or removed.`}
      </Notice>
      <Notice>{reply.note}</Notice>
      {unparsed && (
        <SourceCode source={unparsed} marked={[]} occasion={id} linkToLine={(line) => address.with({ line })} />
      )}
      <Alternatives reply={reply} linkOf={(node) => linkToNode(node)} />
      <Pager
        of="entries"
        list={{ page: address.number("page") ?? 1, size: reply.size, total }}
        linkOf={(page) => address.with({ page })}
      />
    </Plain>
  );
}
