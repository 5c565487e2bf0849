import type { ComponentType, JSX } from "preact";
import { type Address, linkTo, useAddress, type ViewName } from "./address.js";
import { Plain } from "./parts/frame.js";
import { Header } from "./parts/header.js";
import { Project } from "./parts/names.js";
import { Progress, useReply } from "./replies.js";
import { ChangesView } from "./views/changes.js";
import { FileView } from "./views/file.js";
import { FlowView } from "./views/flow.js";
import { MapView } from "./views/map.js";
import { SearchView } from "./views/search.js";
import { SymbolView } from "./views/symbol.js";

/** Each view, and the parameters that name its subject. Another subject starts afresh; other changes are drawn in place. */
const VIEWS: Readonly<Record<ViewName, readonly [ComponentType<{ address: Address }>, ...subject: string[]]>> = {
  map: [MapView, "cluster", "folder"],
  search: [SearchView],
  symbol: [SymbolView, "id"],
  file: [FileView, "path"],
  flow: [FlowView],
  changes: [ChangesView],
};

/** A stream of events would hold one of the six connections that a browser allows for all tabs together. */
const POLLING_MS = 600;

export function App(): JSX.Element {
  const { reply, error } = useReply("progress", {}, POLLING_MS);
  return (
    <Progress value={reply}>
      <Page trouble={error} isReady={Boolean(reply ?? error)} />
    </Progress>
  );
}

function Page({ trouble, isReady }: { trouble: string | undefined; isReady: boolean }): JSX.Element {
  const address = useAddress();
  const project = useReply("project", isReady ? {} : undefined).reply;
  const [View, ...subject] = Object.hasOwn(VIEWS, address.view) ? VIEWS[address.view as ViewName] : [UnknownView];
  return (
    <Project value={project}>
      <Header address={address} trouble={trouble} />
      {isReady && <View key={subject.map((name) => address.get(name)).join()} address={address} />}
    </Project>
  );
}

function UnknownView(): JSX.Element {
  return (
    <Plain title="There is no such view">
      <a href={linkTo("map")}>Go to the map</a>
    </Plain>
  );
}
