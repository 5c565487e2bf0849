import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";

export interface ClientFacts {
  /** Since protocol 2026-07-28 a client describes itself in every request, and takes no request from a server. */
  readonly isStateless: boolean;
  readonly info: Implementation | undefined;
  readonly capabilities: ClientCapabilities | undefined;
}

/** The SDK has checked an envelope of this shape, but does not say so in its types. */
interface Envelope {
  readonly [CLIENT_INFO_META_KEY]?: Implementation;
  readonly [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities;
}

export function clientFacts(server: Server, { mcpReq }: ServerContext): ClientFacts {
  const isStateless = (server.getNegotiatedProtocolVersion() ?? "") >= "2026-07-28";
  const envelope: Envelope = mcpReq.envelope ?? {};
  return isStateless
    ? { isStateless, info: envelope[CLIENT_INFO_META_KEY], capabilities: envelope[CLIENT_CAPABILITIES_META_KEY] }
    : { isStateless, info: server.getClientVersion(), capabilities: server.getClientCapabilities() };
}
