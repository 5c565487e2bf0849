import type { Framework } from "../framework.js";

/** Nest's microservices look the same on every transport, which is chosen far from them. */
export const nestMessages: Framework = {
  name: "Nest microservices",
  family: "typescript",
  role: { name: "nest" },
  cue: /["']@nestjs\/microservices["']/,
  rules: [
    {
      call: "@nestjs/microservices.Client(Proxy|ProxyFactory.create|Kafka|KafkaProxy|RMQ|Nats|Redis|TCP)",
      makes: "client",
    },
    { on: "client", call: "emit|send", sends: { topic: "0.cmd|0" } },
    { call: "@nestjs/microservices.(Event|Message)Pattern", receives: { topic: "0.cmd|0", handler: "decorated" } },
  ],
};
