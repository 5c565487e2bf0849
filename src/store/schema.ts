import { EDGE_KINDS } from "../model/graph.js";

/** Raise this whenever the schema or the meaning of a stored fact changes. Any other version is rebuilt. */
export const INDEX_VERSION = 16;
/** Marks a SQLite file as ours: the letters "TGRF". */
export const APPLICATION_ID = 0x54475246;

export const SCHEMA = `
-- Small JSON values; see MetaValues.
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Every text file, and everything that was skipped. A skipped folder's path ends in a slash.
CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  stamp TEXT NOT NULL,                     -- size and times when it was read; empty if they cannot be trusted yet
  hash TEXT NOT NULL,
  skipped TEXT,                            -- the reason
  role TEXT NOT NULL,                      -- main, test or generated
  lacks_grams INTEGER NOT NULL,            -- its grams and cues are not yet those of its present text
  lacks_words INTEGER NOT NULL DEFAULT 0,  -- how often its symbols were stored since their words were indexed
  cues INTEGER NOT NULL DEFAULT 0,         -- what its text suggests that it does at a boundary; see CUE
  language TEXT,                           -- this and the rest are set for indexed source files only
  family TEXT,                             -- the id of the language support
  project TEXT,
  surface TEXT,                            -- a hash of what other files can observe; NULL when not known
  exported TEXT,                           -- JSON: the ids of the symbols that its statements export
  import_lines TEXT,                       -- JSON: the lines that only import or export names
  global INTEGER NOT NULL DEFAULT 0,       -- files can see it without importing it
  fault_cause TEXT, fault_line INTEGER, fault_message TEXT,
  dirty INTEGER NOT NULL DEFAULT 0,        -- 0 current, 1 its own text changed, n + 1 a change is n imports away
  ripple INTEGER NOT NULL DEFAULT 0,       -- what it affects is yet to be marked dirty; see RIPPLE
  changed_at INTEGER NOT NULL DEFAULT 0,   -- the epoch in which its text was read
  resolved_at INTEGER NOT NULL DEFAULT -1  -- the epoch in which its edges were found
);
CREATE INDEX files_dirty ON files (family, dirty, project) WHERE dirty > 0;
CREATE INDEX files_by_project ON files (family, project, dirty) WHERE family IS NOT NULL;
CREATE INDEX files_rippling ON files (family) WHERE ripple > 0;
CREATE INDEX files_faulty ON files (fault_cause, family) WHERE fault_cause IS NOT NULL;
CREATE INDEX files_lacking_grams ON files (id) WHERE lacks_grams;
CREATE INDEX files_lacking_words ON files (id) WHERE lacks_words;
CREATE INDEX files_cued ON files (path, cues) WHERE cues > 0;
CREATE INDEX files_skipped ON files (skipped) WHERE skipped IS NOT NULL;

-- The waiting files that an open question needs; see AskedFiles. File 0 only says that the question is open.
CREATE TABLE asked (until REAL NOT NULL, file INTEGER NOT NULL, PRIMARY KEY (until, file)) WITHOUT ROWID;

CREATE TABLE projects (
  family TEXT NOT NULL,
  key TEXT NOT NULL,
  fingerprint TEXT NOT NULL,               -- its options and installed dependencies
  reach TEXT,                              -- a hash of what it sees without importing it
  borrowed TEXT NOT NULL DEFAULT '[]',     -- the other projects' sources among those, as JSON
  PRIMARY KEY (family, key)
);

-- Symbols and source files. "key" is the public id, such as src/cart.ts#Cart.total. A row without a file only holds
-- the place of a target that is not declared at the moment; joining on the file hides it, and the edges to it.
CREATE TABLE nodes (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  file INTEGER,
  name TEXT, qualified_name TEXT, kind TEXT, owner INTEGER,
  line INTEGER, end_line INTEGER, signature TEXT, doc TEXT,
  decorators TEXT,                         -- a JSON list, if it has any
  passage INTEGER                          -- the hash of the text that is embedded for it
);
CREATE INDEX nodes_by_file ON nodes (file, line);
CREATE INDEX nodes_placed ON nodes (id, file, kind);  -- a narrow copy, for counting many
CREATE INDEX nodes_by_name ON nodes (name);
CREATE INDEX nodes_by_passage ON nodes (passage) WHERE passage IS NOT NULL;
CREATE INDEX nodes_constructing ON nodes (owner) WHERE kind = 'constructor';
CREATE INDEX nodes_by_owner ON nodes (owner) WHERE owner IS NOT NULL;

-- One row for each site and target. Like every fact, it belongs to the file that holds the site.
CREATE TABLE edges (
  file INTEGER NOT NULL,
  ordinal INTEGER NOT NULL,
  kind INTEGER NOT NULL,                   -- a position in EDGE_KINDS
  source INTEGER NOT NULL,
  target INTEGER NOT NULL,
  line INTEGER NOT NULL,
  inferred INTEGER NOT NULL,
  direct INTEGER NOT NULL,                 -- no override can step in
  hands_on INTEGER NOT NULL,               -- the target is used as a value that can be called elsewhere
  label TEXT,                              -- set on an edge across a boundary, whose ordinal is negative
  PRIMARY KEY (file, ordinal)
) WITHOUT ROWID;
CREATE INDEX edges_by_target ON edges (target, kind, source, direct, inferred, file, ordinal, hands_on);
CREATE INDEX edges_by_source ON edges (source, kind, target);
CREATE INDEX edges_overriding ON edges (source, target, kind, direct, inferred)
  WHERE kind = ${EDGE_KINDS.indexOf("overrides")};
CREATE INDEX edges_labelled ON edges (label) WHERE label IS NOT NULL;

-- What following a file's values found on one side of the boundaries, as JSON. It stands while all that it read does.
CREATE TABLE scans (path TEXT NOT NULL, side TEXT NOT NULL, found TEXT NOT NULL, PRIMARY KEY (path, side));
CREATE TABLE scan_reads (key TEXT NOT NULL, scan INTEGER NOT NULL, PRIMARY KEY (key, scan)) WITHOUT ROWID;
CREATE INDEX scan_reads_by_scan ON scan_reads (scan);

-- The routes and topics that each node serves, or sends to. Like the labelled edges, they are derived from the scans.
CREATE TABLE endpoints (
  node TEXT NOT NULL, label TEXT NOT NULL, serves INTEGER NOT NULL, PRIMARY KEY (node, label, serves)
) WITHOUT ROWID;

-- The requests and messages for which no handler was found. "method" is a request's, or else a message's protocol.
CREATE TABLE unlinked (
  path TEXT NOT NULL, line INTEGER NOT NULL, node TEXT NOT NULL, method TEXT NOT NULL, address TEXT NOT NULL,
  PRIMARY KEY (path, line, node, method, address)
) WITHOUT ROWID;

-- The text files that a framework renders. Their nodes are derived from the scans too, and so are the edges from and
-- to them, whose ordinals are negative and which have no label.
CREATE TABLE templates (
  path TEXT PRIMARY KEY,
  language TEXT NOT NULL,
  changed_at INTEGER NOT NULL,             -- that of the text which was outlined
  outline TEXT NOT NULL,                   -- JSON: what it declares and uses
  digest TEXT NOT NULL                     -- stands for its stored nodes and account
);
-- The names that code gives a symbol in templates, as a filter or the like, and where it does.
CREATE TABLE template_names (
  node TEXT NOT NULL, name TEXT NOT NULL, path TEXT NOT NULL, line INTEGER NOT NULL,
  is_decorator INTEGER NOT NULL, is_guess INTEGER NOT NULL, PRIMARY KEY (node, name, path, line)
) WITHOUT ROWID;

-- Every import specifier, so that it can be resolved again when files appear or go.
CREATE TABLE imports (
  file INTEGER NOT NULL,
  ordinal INTEGER NOT NULL,
  specifier TEXT NOT NULL,
  mode TEXT NOT NULL,
  line INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  target TEXT,
  is_wildcard INTEGER NOT NULL,
  PRIMARY KEY (file, ordinal)
) WITHOUT ROWID;
CREATE INDEX imports_by_target ON imports (target) WHERE target IS NOT NULL;

-- What lets an edit's ripple be narrow; see SurfaceTable.
CREATE TABLE surfaces (
  file INTEGER PRIMARY KEY,
  changes TEXT,                            -- JSON: the parts and loads that changed, until the ripple is worked out
  loads TEXT,                              -- JSON: the files and packages that it brings into a program
  parts TEXT                               -- see model/surface-parts
);

-- How files depend on each other besides imports; see KeyDependencies.
CREATE TABLE key_lists (
  file INTEGER PRIMARY KEY,
  depends_on TEXT NOT NULL,                -- JSON: the hashes of the keys that it looked up
  provides TEXT NOT NULL                   -- JSON: each key with its digest
);
-- The same by key; see key-numbers.ts.
CREATE TABLE depends_on (
  shelf INTEGER NOT NULL, key INTEGER NOT NULL, file INTEGER NOT NULL, PRIMARY KEY (shelf, key, file)
) WITHOUT ROWID;

-- Calls that the engine could not resolve: the reason why a list of callees may be short.
CREATE TABLE unresolved (
  file INTEGER NOT NULL,
  ordinal INTEGER NOT NULL,
  source INTEGER NOT NULL,
  name TEXT NOT NULL,
  line INTEGER NOT NULL,
  member INTEGER NOT NULL,
  is_read INTEGER NOT NULL,                -- a member that is read and not called
  PRIMARY KEY (file, ordinal)
) WITHOUT ROWID;
CREATE INDEX unresolved_by_name ON unresolved (name);

-- Sites that can reach symbols without naming them; see DynamicUse.
CREATE TABLE dynamic_uses (
  file INTEGER NOT NULL,
  ordinal INTEGER NOT NULL,
  source INTEGER NOT NULL,
  line INTEGER NOT NULL,
  reaches TEXT NOT NULL,
  target TEXT,                             -- a node's key
  prefix TEXT NOT NULL,
  is_call INTEGER NOT NULL,
  PRIMARY KEY (file, ordinal)
) WITHOUT ROWID;
CREATE INDEX dynamic_uses_by_target ON dynamic_uses (target, reaches, prefix);

-- The other names that a file uses for symbols, so that a symbol can be asked for as the reader saw it.
CREATE TABLE aliases (
  file INTEGER NOT NULL,
  name TEXT NOT NULL,
  target TEXT NOT NULL,
  PRIMARY KEY (file, name, target)
) WITHOUT ROWID;
CREATE INDEX aliases_by_name ON aliases (name);
CREATE INDEX aliases_by_target ON aliases (target);

-- The words of each text file that nothing explains, with their lines; see model/occurrences.
CREATE TABLE accounts (file INTEGER PRIMARY KEY, words BLOB NOT NULL);

-- Where each source's names stand in their lines, as JSON; see model/positions. Only an export reads this.
CREATE TABLE positions (
  file INTEGER PRIMARY KEY,
  columns TEXT NOT NULL,                   -- of its edges, by their ordinals
  extents TEXT NOT NULL,                   -- of its symbols
  module_names TEXT NOT NULL
);

-- What each file uses of dependencies; see model/dependencies. These are no nodes, so no walk or ranking meets them.
CREATE TABLE dependency_uses (
  file INTEGER NOT NULL,
  id TEXT NOT NULL,
  alias TEXT NOT NULL,                     -- the other name that an import gives it, or empty
  path TEXT NOT NULL,
  sites TEXT NOT NULL,                     -- JSON: the source node, line, kind, flags and place of each
  PRIMARY KEY (file, id, alias)
) WITHOUT ROWID;
CREATE INDEX dependency_uses_by_path ON dependency_uses (path);
CREATE TABLE outside_words (file INTEGER PRIMARY KEY, words BLOB NOT NULL);

-- What files and links were in recent states of the index; see History.
CREATE TABLE former_files (
  state INTEGER NOT NULL,                  -- the last one before the file changed
  path TEXT NOT NULL,
  hash TEXT,                               -- NULL if it was not there
  sites TEXT,                              -- JSON: its edges, imports and aliases
  words BLOB,                              -- its account
  PRIMARY KEY (path, state)
);
CREATE TABLE former_links (state INTEGER PRIMARY KEY, links TEXT NOT NULL);  -- JSON, from that state on

-- What was read of the SCIP indexes that the settings name; see ScipTable. It outlasts their files.
CREATE TABLE scip_indexes (
  path TEXT PRIMARY KEY, stamp TEXT NOT NULL, tool TEXT NOT NULL, version TEXT NOT NULL, problem TEXT,
  outside INTEGER NOT NULL
);
CREATE TABLE scip_documents (
  id INTEGER PRIMARY KEY,
  source TEXT NOT NULL,                    -- the path of its index
  path TEXT NOT NULL,
  language TEXT,                           -- set if it declares something in a language that nothing here parses
  hash TEXT,                               -- of the text that it was found to describe
  body BLOB NOT NULL,                      -- its message, deflated
  UNIQUE (path, source)
);
CREATE INDEX scip_documents_by_source ON scip_documents (source);
CREATE INDEX scip_documents_of_own_language ON scip_documents (language, path) WHERE language IS NOT NULL;
CREATE TABLE scip_definitions (
  document INTEGER NOT NULL, symbol TEXT NOT NULL, written_as TEXT NOT NULL, name TEXT NOT NULL,
  details TEXT NOT NULL                    -- JSON: its place, and what it inherits
);
CREATE INDEX scip_definitions_by_document ON scip_definitions (document);
CREATE INDEX scip_definitions_by_symbol ON scip_definitions (symbol);
CREATE INDEX scip_definitions_by_name ON scip_definitions (name, written_as);

-- The words of each symbol's qualified name, by node id.
CREATE VIRTUAL TABLE name_words USING fts5 (
  text, tokenize = 'ascii', content = '', contentless_delete = 1, detail = none
);

-- The declarations of code that no grammar reads, and one row for each such file. They are no nodes: nothing is known
-- of their uses, so only search meets them.
CREATE TABLE sections (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  file INTEGER NOT NULL,
  name TEXT NOT NULL, qualified_name TEXT NOT NULL, kind TEXT NOT NULL,
  line INTEGER NOT NULL, end_line INTEGER NOT NULL, signature TEXT NOT NULL, doc TEXT NOT NULL,
  passage INTEGER NOT NULL
);
CREATE INDEX sections_by_key ON sections (key);
CREATE INDEX sections_by_file ON sections (file);
CREATE INDEX sections_by_name ON sections (name COLLATE NOCASE);
CREATE INDEX sections_by_passage ON sections (passage);

-- Inverted indexes: the terms of each node and of each section, and the grams of each file; see postings.ts.
CREATE TABLE segments (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,                      -- terms, section terms or grams
  size INTEGER NOT NULL,                   -- the number of its postings
  ids BLOB NOT NULL                        -- the node or file at each place, in four bytes; 0 once it is struck
);
-- An id is a segment's in its high half, and the block's last key in its low half.
CREATE TABLE postings (id INTEGER PRIMARY KEY, block BLOB NOT NULL);
`;
