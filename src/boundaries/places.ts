// Where in the code a finding is, and where its edge starts and ends.

export interface FactSource {
  /** The file and the offset of the call that it comes from. */
  readonly file: string;
  readonly at: number;
  /** Its object is known only by a declared type, so any other fact from the same call is preferred. */
  readonly isAssumed: boolean;
}

export interface Handler {
  readonly id: string;
  readonly path: string;
  readonly line: number;
}

/** The symbol and the line that an edge starts at. */
export interface EdgeOrigin {
  readonly symbol: string;
  readonly path: string;
  readonly line: number;
}
