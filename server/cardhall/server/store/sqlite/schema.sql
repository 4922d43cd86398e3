CREATE TABLE entries (
    part INTEGER NOT NULL,
    log TEXT NOT NULL,
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (part, log, position)
) WITHOUT ROWID;

CREATE TABLE records (
    part INTEGER NOT NULL,
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (part, name)
);

CREATE TABLE members (
    part INTEGER NOT NULL,
    name TEXT NOT NULL,
    member TEXT NOT NULL,
    PRIMARY KEY (part, name, member)
) WITHOUT ROWID;

CREATE TABLE jobs (
    part INTEGER NOT NULL,
    queue TEXT NOT NULL,
    name TEXT NOT NULL,
    due_ms INTEGER,  -- NULL while parked
    attempts INTEGER NOT NULL,
    token TEXT,  -- of the latest claim
    PRIMARY KEY (part, queue, name)
) WITHOUT ROWID;

CREATE INDEX jobs_by_due ON jobs (part, queue, due_ms);

CREATE TABLE stamps (
    part INTEGER PRIMARY KEY,
    at_ms INTEGER NOT NULL,
    outages TEXT NOT NULL  -- JSON: [[from_ms, until_ms], ...]
);

CREATE TABLE marks (name TEXT PRIMARY KEY) WITHOUT ROWID;
