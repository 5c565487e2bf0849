/** A type with its names resolved: a word, or a list of types. */
export type Type = string | readonly Type[];

const BYTES: Type = ["slice_type", "uint8"];
const func = (parameters: Type[], ...results: Type[]): Type => ["func", parameters, results];
const READER = { Read: func([BYTES], "int", "error") };
const WRITER = { Write: func([BYTES], "int", "error") };
const CLOSER = { Close: func([], "error") };
const SEEKER = { Seek: func(["int64", "int"], "int64", "error") };

/** The methods of the standard interfaces that projects embed most, since no source of theirs is indexed. */
export const STANDARD_INTERFACES: Readonly<Record<string, Readonly<Record<string, Type>>>> = {
  "interface{}": {},
  error: { Error: func([], "string") },
  "fmt.Stringer": { String: func([], "string") },
  "io.Reader": READER,
  "io.Writer": WRITER,
  "io.Closer": CLOSER,
  "io.Seeker": SEEKER,
  "io.ReadCloser": { ...READER, ...CLOSER },
  "io.WriteCloser": { ...WRITER, ...CLOSER },
  "io.ReadWriter": { ...READER, ...WRITER },
  "io.ReadSeeker": { ...READER, ...SEEKER },
  "io.ReadWriteCloser": { ...READER, ...WRITER, ...CLOSER },
  "sync.Locker": { Lock: func([]), Unlock: func([]) },
  "sort.Interface": { Len: func([], "int"), Less: func(["int", "int"], "bool"), Swap: func(["int", "int"]) },
  "http.Handler": { ServeHTTP: func(["http.ResponseWriter", ["pointer_type", "http.Request"]]) },
  "http.ResponseWriter": { ...WRITER, Header: func([], "http.Header"), WriteHeader: func(["int"]) },
  "json.Marshaler": { MarshalJSON: func([], BYTES, "error") },
  "json.Unmarshaler": { UnmarshalJSON: func([BYTES], "error") },
};
