import { forEachFamily, type Rule } from "../framework.js";

const CALL: Rule = {
  on: "stub",
  call: "(?<method>\\w+)(.future|.with_call)?",
  sends: { topic: "@service", key: "$method", scope: "@scope" },
};
const STUB = { makes: "stub", sets: { service: "$service", scope: "$scope" } };
const served = (members: string): Pick<Rule, "receives"> => ({
  receives: { topic: "$service", scope: "$scope", members },
});

// Generated code is known by the names that gRPC's compilers give it, since it is often not in the repository.
export const grpc = forEachFamily("gRPC", "grpc", {
  go: {
    cue: [/\b(Register|Unimplemented)\w+Server\b|\.[A-Z]\w+Client\b/, /grpc|pb\b|proto|ServiceClient\b|Unimplemented/],
    rules: [
      { call: "(?<scope>[^]*).(New)?(?<service>\\w+)Client", ...STUB },
      { call: "(?<scope>[^]*).Register(?<service>\\w+)Server", ...served("1") },
      { extends: "(?<scope>[^]*).Unimplemented(?<service>\\w+)Server", ...served("0") },
      CALL,
    ],
  },
  python: {
    cue: /_pb2_grpc\b/,
    rules: [
      { call: "(?<scope>[^]*).(?<service>\\w+)Stub", ...STUB },
      { call: "(?<scope>[^]*).add_(?<service>\\w+)Servicer_to_server", ...served("0|servicer") },
      { extends: "(?<scope>[^]*).(?<service>\\w+)Servicer", ...served("0") },
      CALL,
    ],
  },
  typescript: {
    cue: /["'](@grpc\/grpc-js|grpc|@nestjs\/microservices)["']|_grpc_pb\b/,
    types: { nest: "@nestjs/microservices.ClientGrpc(Proxy)?" },
    rules: [
      { call: "(@grpc/grpc-js|grpc).(loadPackageDefinition|load)", makes: "package" },
      { call: "(@grpc/grpc-js|grpc).Server", makes: "server" },
      { on: "server", call: "addService", receives: { topic: "0", members: "1" } },
      { on: "package", call: "((?<scope>[^]*).)?(?<service>[A-Z]\\w*)", ...STUB },
      { call: "(?<scope>[^]*(/stubs|_pb|proto|\\bgen(erated)?\\b)[^]*?).(?<service>\\w+)Client", ...STUB },
      { on: "nest", call: "getService", makes: "stub", sets: { service: "0" } },
      {
        call: "@nestjs/microservices.Grpc(Stream)?(Method|Call)",
        receives: { topic: "0", key: "1|decorated", handler: "decorated" },
      },
      CALL,
    ],
  },
  rust: {
    cue: /\b\w+_(client|server)::|\btonic\b/,
    rules: [
      { call: "[^]*(_client|/stubs)[^]*?.(?<service>\\w+)Client(.(connect|new|with_\\w+))?", ...STUB },
      { extends: "[^]*(_server|/stubs).(?<service>\\w+)", ...served("1") },
      { on: "stub", call: "(send|accept)_compressed|max_(en|de)coding_message_size", gives: "this" },
      CALL,
    ],
  },
});
