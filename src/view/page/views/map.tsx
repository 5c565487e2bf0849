import type { JSX } from "preact";
import type { MapPart, ProjectMap } from "../../answers/map.js";
import { type Address, linkTo } from "../address.js";
import { Diagram } from "../diagram/diagram.js";
import { Heading, Notice, Pending, Split, Waiting } from "../parts/frame.js";
import { Name, Place } from "../parts/names.js";
import { Chip, Pager } from "../parts/pager.js";
import { useReply } from "../replies.js";
import { counted } from "../words.js";
import { MapDetails } from "./map-details.js";
import { linksToDraw } from "./map-links.js";

export function MapView({ address }: { address: Address }): JSX.Element {
  const [cluster, folder] = [address.get("cluster"), address.get("folder")];
  const { reply, error, isWaiting } = useReply("map", { cluster, folder, page: address.number("page") });
  if (!reply)
    return (
      <Pending title="Map" error={error}>
        <a href={linkTo("map")}>Go to the map</a>
      </Pending>
    );
  const { parts } = reply;
  const isWhole = !cluster && (folder ?? "/") === "/";
  const title = isWhole ? "Map" : (folder ?? reply.cluster?.label ?? "");
  const labels = new Map(parts.items.map(({ id, label }) => [id, label]));
  const inner = reply.links.filter(({ from, to }) => labels.has(from) && labels.has(to));
  const { drawn, covered } = linksToDraw(inner, labels);
  const largest = Math.max(...parts.items.map(({ files }) => files));
  const linkInto = ({ id, kind }: MapPart): string =>
    kind === "file"
      ? linkTo("symbol", { id })
      : linkTo("map", kind === "cluster" ? { cluster: id } : { cluster, folder: id });
  const details = <MapDetails map={reply} links={inner} linkInto={linkInto} />;
  return (
    <Split title={title} isBusy={isWaiting} details={details}>
      <div class="heading">
        {!isWhole && <Trail cluster={reply.cluster} folder={folder} />}
        <div class="line">
          <Heading>
            <Name>{title}</Name>
          </Heading>
          <span class="muted">
            {counted(reply.files, "source file")}
            {covered < inner.length && ` · ${covered} of ${inner.length} links drawn`}
          </span>
          <span class="line end">
            <Pager of="parts" list={parts} linkOf={(page) => address.with({ page })} />
            {isWhole && <Chip of="map" label="Clusters" href={linkTo("map")} isOn={!folder} />}
            {isWhole && <Chip of="map" label="Folders" href={linkTo("map", { folder: "/" })} isOn={folder === "/"} />}
          </span>
        </div>
        <Notice>{reply.note}</Notice>
      </div>
      {parts.total > 0 ? (
        <Diagram
          label="Map"
          meaning="An arrow points to what is used."
          arrangement="free"
          cards={parts.items.map((part) => ({
            key: part.id,
            content: <PartCard part={part} largest={largest} href={linkInto(part)} />,
          }))}
          links={drawn}
        />
      ) : reply.indexing ? (
        <Waiting error={undefined} />
      ) : (
        <p class="empty">There is no source file here that declares anything.</p>
      )}
    </Split>
  );
}

function PartCard({ part, largest, href }: { part: MapPart; largest: number; href: string }): JSX.Element {
  return (
    <a class="face" href={href}>
      <span class="unseen">{part.kind}: </span>
      <Name>{part.label}</Name>
      <span class="line unbroken">
        {part.home === "" && part.kind === "cluster" ? (
          <span class="place">several folders</span>
        ) : (
          <Place path={part.home} />
        )}
        {part.kind !== "file" && <span class="place end whole">{counted(part.files, "file")}</span>}
      </span>
      {part.key_symbols.length > 0 && <code class="clipped">{part.key_symbols.join(", ")}</code>}
      {largest > 1 && <span class="size" style={{ "--share": `${Math.max(2, (100 * part.files) / largest)}%` }} />}
    </a>
  );
}

function Trail({ cluster, folder }: { cluster: ProjectMap["cluster"]; folder: string | undefined }): JSX.Element {
  return (
    <nav class="trail" aria-label="Above this">
      <a href={linkTo("map", cluster ? {} : { folder: "/" })}>Map</a>
      {cluster && folder && <a href={linkTo("map", { cluster: cluster.id })}>{cluster.label}</a>}
    </nav>
  );
}
