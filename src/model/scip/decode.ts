import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import {
  type Document,
  FIELDS,
  type Metadata,
  type Occurrence,
  type Range,
  type Relationship,
  type SymbolInformation,
} from "./messages.js";

const UTF8 = new TextDecoder();

/** The fields of one message, by their numbers. Bytes that are no message make it throw. */
class Message {
  private readonly values: (number | Uint8Array)[][] = [];

  constructor(bytes: Uint8Array = new Uint8Array()) {
    for (const reader = new BinaryReader(bytes); reader.pos < reader.len; ) {
      const [field, type] = reader.tag();
      const value =
        type === WireType.Varint ? reader.int32() : type === WireType.LengthDelimited ? reader.bytes() : undefined;
      if (value === undefined) reader.skip(type, field);
      else if (this.values[field]) this.values[field].push(value);
      else this.values[field] = [value];
    }
  }

  has(field: number): boolean {
    return this.values[field] !== undefined;
  }

  number(field: number): number {
    const value = this.values[field]?.at(-1) ?? 0;
    if (typeof value !== "number") throw new RangeError(`field ${field} is no number`);
    return value;
  }

  /** A list of numbers is mostly packed into one value. */
  numbers(field: number): number[] {
    const numbers: number[] = [];
    for (const value of this.values[field] ?? []) {
      if (typeof value === "number") numbers.push(value);
      else for (const reader = new BinaryReader(value); reader.pos < reader.len; ) numbers.push(reader.int32());
    }
    return numbers;
  }

  text(field: number): string {
    return this.texts(field).at(-1) ?? "";
  }

  texts(field: number): string[] {
    return this.parts(field).map((bytes) => UTF8.decode(bytes));
  }

  message(field: number): Message {
    return new Message(this.parts(field).at(-1));
  }

  messages<Item>(field: number, read: (message: Message) => Item): Item[] {
    return this.parts(field).map((bytes) => read(new Message(bytes)));
  }

  private parts(field: number): Uint8Array[] {
    const values = this.values[field] ?? [];
    if (values.some((value) => typeof value === "number")) throw new RangeError(`field ${field} is a mere number`);
    return values as Uint8Array[];
  }
}

/** A field of an index starts with its number and its size. `size` is that of those two. */
export function decodeFieldHead(bytes: Uint8Array): { field: number; length: number; size: number } {
  const reader = new BinaryReader(bytes);
  const [field, type] = reader.tag();
  if (type !== WireType.LengthDelimited) throw new RangeError(`field ${field} is no message`);
  return { field, length: reader.uint32(), size: reader.pos };
}

export function decodeMetadata(bytes: Uint8Array): Metadata {
  const message = new Message(bytes);
  const tool = message.message(FIELDS.metadata.tool);
  const projectRoot = message.text(FIELDS.metadata.projectRoot);
  return { tool: tool.text(FIELDS.tool.name), version: tool.text(FIELDS.tool.version), projectRoot };
}

export const decodeDocumentPath = (bytes: Uint8Array): string => new Message(bytes).text(FIELDS.document.path);

export function decodeDocument(bytes: Uint8Array): Document {
  const message = new Message(bytes);
  return {
    path: message.text(FIELDS.document.path),
    language: message.text(FIELDS.document.language),
    encoding: message.number(FIELDS.document.encoding),
    text: message.text(FIELDS.document.text),
    occurrences: message.messages(FIELDS.document.occurrence, occurrenceIn),
    symbols: message.messages(FIELDS.document.symbol, informationIn),
  };
}

function occurrenceIn(message: Message): Occurrence {
  const { occurrence: fields } = FIELDS;
  const range = rangeIn(message, fields.range, fields.rangeInLine, fields.rangeOverLines);
  if (!range) throw new RangeError("an occurrence has no range");
  const enclosing = rangeIn(message, fields.enclosing, fields.enclosingInLine, fields.enclosingOverLines);
  return { range, symbol: message.text(fields.symbol), roles: message.number(fields.roles), enclosing };
}

function rangeIn(message: Message, asList: number, inLine: number, overLines: number): Range | undefined {
  const typed = [inLine, overLines].find((field) => message.has(field));
  const parts = typed === undefined ? undefined : message.message(typed);
  const numbers = parts
    ? (typed === inLine ? [1, 2, 3] : [1, 2, 3, 4]).map((at) => parts.number(at))
    : message.numbers(asList);
  const [line = 0, column = 0, third = 0, fourth = 0] = numbers;
  return numbers.length === 3
    ? [line, column, line, third]
    : numbers.length === 4
      ? [line, column, third, fourth]
      : undefined;
}

function informationIn(message: Message): SymbolInformation {
  const { symbol: fields } = FIELDS;
  return {
    symbol: message.text(fields.symbol),
    displayName: message.text(fields.displayName),
    kind: message.number(fields.kind),
    signature: message.message(fields.signature).text(FIELDS.document.text),
    documentation: message.texts(fields.documentation),
    relationships: message.messages(fields.relationship, relationshipIn),
  };
}

const relationshipIn = (message: Message): Relationship => ({
  symbol: message.text(FIELDS.relationship.symbol),
  isReference: message.number(FIELDS.relationship.isReference) !== 0,
  isImplementation: message.number(FIELDS.relationship.isImplementation) !== 0,
  isDefinition: message.number(FIELDS.relationship.isDefinition) !== 0,
});
