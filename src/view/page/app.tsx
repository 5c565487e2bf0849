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

const VIEWS: Readonly<Record<ViewName, ComponentType<{ address: Address }>>> = {
  map: MapView,
  search: SearchView,
  symbol: SymbolView,
  file: FileView,
  flow: FlowView,
  changes: ChangesView,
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
  const View = Object.hasOwn(VIEWS, address.view) ? VIEWS[address.view as ViewName] : UnknownView;
  // Another subject starts afresh. Any other change of the address only changes what is drawn.
  const subject = ["id", "path", "cluster"].map((name) => address.get(name)).join();
  return (
    <Project value={project}>
      <Header address={address} trouble={trouble} />
      {isReady && <View key={subject} address={address} />}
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
