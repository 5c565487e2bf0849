import type { JSX } from "preact";
import type { MapLink, MapPart, ProjectMap } from "../../answers/map.js";
import { linkTo, linkToLine } from "../address.js";
import { Section } from "../parts/frame.js";
import { NodeList, Row, Rows } from "../parts/lists.js";
import { Inferred, Mark, Name, Place } from "../parts/names.js";
import { counted, figure, nameIn } from "../words.js";

interface MapDetailsProps {
  readonly map: ProjectMap;
  /** Those between the parts that are drawn. */
  readonly links: readonly MapLink[];
  readonly linkInto: (part: MapPart) => string;
}

export function MapDetails({ map, links, linkInto }: MapDetailsProps): JSX.Element {
  const { boundaries, entry_points, nodes, parts } = map;
  const byId = new Map(parts.items.map((part) => [part.id, part]));
  return (
    <>
      <p class="marks">
        {map.languages.map(([language, files]) => (
          <Mark key={language}>{`${language} ${figure(files)}`}</Mark>
        ))}
        <Mark tone="boundary">{boundaries?.routes ? counted(boundaries.routes, "route") : ""}</Mark>
        <Mark tone="boundary">{boundaries?.topics ? counted(boundaries.topics, "topic") : ""}</Mark>
      </p>
      <Neighbours map={map} title="Uses these clusters" end="to" />
      <Neighbours map={map} title="Used by these clusters" end="from" />
      {nodes.length > 0 && (
        <Section title="Most used">
          <NodeList nodes={nodes} />
        </Section>
      )}
      {entry_points.length > 0 && (
        <Section title="Entry points">
          <Rows>
            {entry_points.map(({ id, file_path, reason }) => (
              <Row key={id} href={linkToLine(id, file_path)}>
                <span class="line">
                  <Name>{nameIn(id)}</Name>
                  <span class="kind">{reason}</span>
                </span>
                <Place path={file_path} />
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      <Section title="All links" count={links.length}>
        <Rows>
          {links.map(({ from, to, files, crosses, inferred }) => (
            <Row key={`${from} ${to} ${crosses}`} href={linkInto(byId.get(to) as MapPart)}>
              <span>
                <bdi>{byId.get(from)?.label}</bdi> → <bdi>{byId.get(to)?.label}</bdi>
              </span>
              <span class="line">
                <span class="place">from {counted(files, "file")}</span>
                <Mark tone="boundary">{crosses && "across a boundary"}</Mark>
                <Inferred if={inferred} />
              </span>
            </Row>
          ))}
        </Rows>
      </Section>
    </>
  );
}

/** The other clusters at one `end` of the links, the most linked first. */
function Neighbours({ map, title, end }: { map: ProjectMap; title: string; end: "from" | "to" }): JSX.Element {
  const linked = map.neighbours
    .map((cluster) => {
      const links = map.links.filter((link) => link[end] === cluster.id);
      return { ...cluster, links, uses: links.reduce((sum, { uses }) => sum + uses, 0) };
    })
    .filter(({ uses }) => uses > 0)
    .sort((a, b) => b.uses - a.uses);
  return (
    <Section title={title} count={linked.length}>
      <Rows>
        {linked.map(({ id, label, links, uses }) => (
          <Row key={id} href={linkTo("map", { cluster: id })}>
            <span class="line">
              <bdi>{label}</bdi>
              <Mark tone="boundary">{links.some(({ crosses }) => crosses) && "boundary"}</Mark>
              <Inferred if={links.every(({ inferred }) => inferred)} />
              <span class="place end">{counted(uses, "use")}</span>
            </span>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
