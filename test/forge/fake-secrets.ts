import { randomBytes } from "node:crypto";

/** Built here, so that no scanner takes this repository's files for leaks. */
export const fakeSecret = (prefix = "", length = 24) =>
  prefix + randomBytes(length).toString("hex").toUpperCase().slice(0, length);
export const fakePrivateKey = (body = fakeSecret("", 64)) =>
  ["BEGIN", "END"].map((edge) => `-----${edge} RSA ${"PRIVATE"} KEY-----`).join(`\n${body}\n`);
