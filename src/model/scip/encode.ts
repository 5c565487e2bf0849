// Each function gives one field of an index. Written end to end, the metadata first, they are the index.
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { type Document, FIELDS, type Metadata, type Range, type SymbolInformation } from "./messages.js";

const UTF8 = 1;

export function encodeMetadata({ tool, version, projectRoot }: Metadata): Uint8Array {
  const writer = open(new BinaryWriter(), FIELDS.index.metadata);
  open(writer, FIELDS.metadata.tool);
  writeText(writer, FIELDS.tool.name, tool);
  writeText(writer, FIELDS.tool.version, version);
  writer.join();
  writeText(writer, FIELDS.metadata.projectRoot, projectRoot);
  writeNumber(writer, FIELDS.metadata.textEncoding, UTF8);
  return writer.join().finish();
}

export const encodeDocument = (document: Document): Uint8Array =>
  new BinaryWriter().tag(FIELDS.index.document, WireType.LengthDelimited).bytes(encodeDocumentAlone(document)).finish();

/** The message by itself, and not as a field of an index. */
export function encodeDocumentAlone({ path, language, encoding, text, occurrences, symbols }: Document): Uint8Array {
  const writer = new BinaryWriter();
  writeText(writer, FIELDS.document.path, path);
  for (const { range, symbol, roles, enclosing } of occurrences) {
    open(writer, FIELDS.document.occurrence);
    writeRange(writer, FIELDS.occurrence.range, range);
    writeText(writer, FIELDS.occurrence.symbol, symbol);
    writeNumber(writer, FIELDS.occurrence.roles, roles);
    if (enclosing) writeRange(writer, FIELDS.occurrence.enclosing, enclosing);
    writer.join();
  }
  for (const symbol of symbols) writeSymbol(writer, FIELDS.document.symbol, symbol, language);
  writeText(writer, FIELDS.document.language, language);
  writeText(writer, FIELDS.document.text, text);
  writeNumber(writer, FIELDS.document.encoding, encoding);
  return writer.finish();
}

export function encodeExternalSymbol(symbol: SymbolInformation): Uint8Array {
  const writer = new BinaryWriter();
  writeSymbol(writer, FIELDS.index.externalSymbol, symbol, "");
  return writer.finish();
}

function writeSymbol(writer: BinaryWriter, field: number, information: SymbolInformation, language: string): void {
  open(writer, field);
  writeText(writer, FIELDS.symbol.symbol, information.symbol);
  for (const text of information.documentation) writeText(writer, FIELDS.symbol.documentation, text);
  for (const { symbol, isReference, isImplementation, isDefinition = false } of information.relationships) {
    open(writer, FIELDS.symbol.relationship);
    writeText(writer, FIELDS.relationship.symbol, symbol);
    writeNumber(writer, FIELDS.relationship.isReference, Number(isReference));
    writeNumber(writer, FIELDS.relationship.isImplementation, Number(isImplementation));
    writeNumber(writer, FIELDS.relationship.isDefinition, Number(isDefinition));
    writer.join();
  }
  writeNumber(writer, FIELDS.symbol.kind, information.kind);
  writeText(writer, FIELDS.symbol.displayName, information.displayName);
  if (information.signature !== "") {
    open(writer, FIELDS.symbol.signature);
    writeText(writer, FIELDS.document.language, language);
    writeText(writer, FIELDS.document.text, information.signature);
    writer.join();
  }
  writeText(writer, FIELDS.symbol.enclosingSymbol, information.enclosingSymbol ?? "");
  writer.join();
}

/** One that lies in a single line has three numbers. */
function writeRange(writer: BinaryWriter, field: number, [line, column, endLine, endColumn]: Range): void {
  open(writer, field).int32(line).int32(column);
  if (endLine !== line) writer.int32(endLine);
  writer.int32(endColumn).join();
}

const open = (writer: BinaryWriter, field: number): BinaryWriter => writer.tag(field, WireType.LengthDelimited).fork();

function writeText(writer: BinaryWriter, field: number, text: string): void {
  if (text !== "") writer.tag(field, WireType.LengthDelimited).string(text);
}

function writeNumber(writer: BinaryWriter, field: number, value: number): void {
  if (value !== 0) writer.tag(field, WireType.Varint).int32(value);
}
