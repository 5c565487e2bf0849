import { FLUENT_RULES, TEMPLATE_RULES } from "../clients/spring.js";
import { type Framework, VERB } from "../framework.js";
import { SERVLET_PATH } from "../servers/spring.js";

const COMMON = { family: "jvm", role: "client" } as const;
const BUILDERS = "org.springframework.[\\w.]+.(MockMvc|RestDocumentation)RequestBuilders";
const TEST_CLIENT = "org.springframework.test.web.[\\w.]+.(WebTestClient|RestTestClient|MockMvcTester)";
const REST_ASSURED = "io.restassured.(RestAssured|module.mockmvc.RestAssuredMockMvc)";

/** Its paths leave out the application's own. */
const base = `=${SERVLET_PATH}`;

const mockMvc: Framework = {
  ...COMMON,
  name: "MockMvc",
  cue: /\b(MockMvc|RestDocumentation)RequestBuilders\b/,
  rules: [
    { call: `${BUILDERS}.${VERB}`, request: { url: "0", method: "$method", base } },
    { call: `${BUILDERS}.request`, request: { url: "1", method: "0", base } },
    { call: `${BUILDERS}.(multipart|fileUpload)`, request: { url: "0.text|1", method: "0.verb|=POST", base } },
  ],
};

const webTestClient: Framework = {
  ...COMMON,
  name: "WebTestClient",
  cue: /\b(WebTestClient|RestTestClient|MockMvcTester)\b/,
  types: { client: TEST_CLIENT },
  rules: [{ call: `${TEST_CLIENT}.(bindTo\\w+|from|of|create)`, makes: "client", prefix: "unknown" }, ...FLUENT_RULES],
};

const testRestTemplate: Framework = {
  ...COMMON,
  name: "TestRestTemplate",
  cue: /\bTestRestTemplate\b/,
  rules: [
    { call: "org.springframework.boot.[\\w.]+.TestRestTemplate", makes: "client" },
    { on: "client", call: "withBasicAuth|getRestTemplate", gives: "this" },
    ...TEMPLATE_RULES,
  ],
};

const restAssured: Framework = {
  ...COMMON,
  name: "REST Assured",
  cue: /\bio\.restassured\b/,
  shared: { request: REST_ASSURED },
  types: { request: "io.restassured.specification.RequestSpecification" },
  rules: [
    { on: "request", call: VERB, request: { url: "0", method: "$method", mayGetBase: true } },
    { on: "request", call: "request", request: { url: "1", method: "0", mayGetBase: true } },
    { on: "request", call: "basePath", derives: "request", prefix: "0" },
    { on: "request", call: "\\w+", gives: "this" },
  ],
};

export const springTests = [mockMvc, webTestClient, testRestTemplate, restAssured];
