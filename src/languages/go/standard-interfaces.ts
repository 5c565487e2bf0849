/** A type with its names resolved: a word, or a list of types. */
export type Type = string | readonly Type[];

const BYTES: Type = ["slice_type", "uint8"];
const func = (parameters: Type[], ...results: Type[]): Type => ["func", parameters, results];
const READER = { Read: func([BYTES], "int", "error") };
const WRITER = { Write: func([BYTES], "int", "error") };
const CLOSER = { Close: func([], "error") };
const SEEKER = { Seek: func(["int64", "int"], "int64", "error") };
const LOCKER = { Lock: func([]), Unlock: func([]) };
const STRINGER = { String: func([], "string") };
const BUILDER = {
  ...WRITER,
  ...STRINGER,
  WriteString: func(["string"], "int", "error"),
  Len: func([], "int"),
  Reset: func([]),
};
const DEADLINE = func(["time.Time"], "error");

/** The most used methods of the standard structs that projects embed most. */
export const STANDARD_STRUCTS: Readonly<Record<string, Readonly<Record<string, Type>>>> = {
  "bytes.Buffer": { ...BUILDER, ...READER, Bytes: func([], BYTES) },
  "strings.Builder": BUILDER,
  "bytes.Reader": { ...READER, ...SEEKER },
  "strings.Reader": { ...READER, ...SEEKER },
  "bufio.Reader": READER,
  "bufio.Writer": { ...WRITER, Flush: func([], "error") },
  "os.File": { ...READER, ...WRITER, ...CLOSER, ...SEEKER, Name: func([], "string"), Sync: func([], "error") },
  "sync.Mutex": LOCKER,
  "sync.RWMutex": { ...LOCKER, RLock: func([]), RUnlock: func([]) },
};

/** The methods of the standard interfaces that projects embed most, since no source of theirs is indexed. */
export const STANDARD_INTERFACES: Readonly<Record<string, Readonly<Record<string, Type>>>> = {
  "interface{}": {},
  error: { Error: func([], "string") },
  "fmt.Stringer": STRINGER,
  "io.Reader": READER,
  "io.Writer": WRITER,
  "io.Closer": CLOSER,
  "io.Seeker": SEEKER,
  "io.ReadCloser": { ...READER, ...CLOSER },
  "io.WriteCloser": { ...WRITER, ...CLOSER },
  "io.ReadWriter": { ...READER, ...WRITER },
  "io.ReadSeeker": { ...READER, ...SEEKER },
  "io.ReadWriteCloser": { ...READER, ...WRITER, ...CLOSER },
  "sync.Locker": LOCKER,
  "net.Conn": {
    ...READER,
    ...WRITER,
    ...CLOSER,
    LocalAddr: func([], "net.Addr"),
    RemoteAddr: func([], "net.Addr"),
    SetDeadline: DEADLINE,
    SetReadDeadline: DEADLINE,
    SetWriteDeadline: DEADLINE,
  },
  "net.Listener": { ...CLOSER, Accept: func([], "net.Conn", "error"), Addr: func([], "net.Addr") },
  "context.Context": {
    Deadline: func([], "time.Time", "bool"),
    Done: func([], ["<-chan", "struct{}"]),
    Err: func([], "error"),
    Value: func(["interface{}"], "interface{}"),
  },
  "sort.Interface": { Len: func([], "int"), Less: func(["int", "int"], "bool"), Swap: func(["int", "int"]) },
  "http.Handler": { ServeHTTP: func(["http.ResponseWriter", ["pointer_type", "http.Request"]]) },
  "http.ResponseWriter": { ...WRITER, Header: func([], "http.Header"), WriteHeader: func(["int"]) },
  "json.Marshaler": { MarshalJSON: func([], BYTES, "error") },
  "json.Unmarshaler": { UnmarshalJSON: func([BYTES], "error") },
};
