-- Format 6. Each game's runs_<game> table is made from its column descriptors when first needed.

CREATE TABLE experiments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    draft TEXT,   -- JSON: edits in the window that have not been run
    design TEXT,  -- JSON: what was last run, with every default resolved
    prompts TEXT, -- JSON
    game TEXT,
    rules_version INTEGER,
    replications INTEGER,
    started_at TEXT,
    pilot_of INTEGER REFERENCES experiments,
    pass_of INTEGER REFERENCES experiments, -- of a scoring pass, whose runs are in runs_scoring
    codebook TEXT,                          -- of a pass: a digest of its rubric, as a coder sees it
    reserved_usd REAL NOT NULL DEFAULT 0, -- while it runs: the most that the calls in flight can cost
    lost_usd REAL NOT NULL DEFAULT 0,     -- possibly spent on calls that are not in the journal
    shard INTEGER, -- where the file holds only this part of it, from 1,
    shards INTEGER, -- of so many
    awaits_shards INTEGER NOT NULL DEFAULT 0 -- 1 while a merge has left it incomplete
);

CREATE TABLE conditions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    experiment INTEGER NOT NULL REFERENCES experiments,
    identity TEXT NOT NULL, -- JSON: the varied values, with sorted keys
    label TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON: all that its runs depend on
    finished INTEGER NOT NULL DEFAULT 0,
    invalid INTEGER NOT NULL DEFAULT 0,
    imported INTEGER, -- how many runs it has, if they were played elsewhere
    imported_columns TEXT, -- which of the game's columns their file had, between spaces
    UNIQUE (experiment, identity)
);

-- What an experiment was first to have, and then each extension of that.
CREATE TABLE plans (
    id INTEGER PRIMARY KEY,
    experiment INTEGER NOT NULL REFERENCES experiments,
    made_at TEXT, -- NULL where an earlier format kept only the latest plan
    version TEXT, -- of Chaffer
    replications INTEGER NOT NULL,
    last_condition INTEGER NOT NULL, -- it had the experiment's conditions up to this id
    finished INTEGER NOT NULL        -- the runs that there were to look at by then
);

CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    condition INTEGER NOT NULL REFERENCES conditions,
    replication INTEGER NOT NULL,
    step INTEGER NOT NULL,
    agent TEXT NOT NULL,
    purpose TEXT NOT NULL,
    sample INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    seed INTEGER NOT NULL,
    model TEXT NOT NULL,
    api TEXT NOT NULL, -- whose kind of request it is
    requested_model TEXT NOT NULL,
    returned_model TEXT,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cost_usd REAL,
    unsure_usd REAL, -- the most that it may have cost, where the server gave no count; else 0
    latency_ms REAL,
    returned_at TEXT,
    request_hash TEXT NOT NULL,
    reply TEXT,
    reading TEXT, -- JSON: the fields that were read from a valid reply, and played
    reasoning TEXT,
    request TEXT NOT NULL,
    response TEXT,
    temperature REAL,                   -- as sent
    past_end INTEGER NOT NULL DEFAULT 0 -- 1 if its run ended before this step
);

-- A position is answered once, though sending it may fail any number of times.
CREATE UNIQUE INDEX calls_by_position
    ON calls (condition, replication, step, agent, purpose, sample, attempt)
    WHERE status <> 'transport-error';

CREATE INDEX calls_by_run
    ON calls (condition, replication, status, cost_usd, unsure_usd, past_end, purpose);

-- The runs that a user has starred.
CREATE TABLE stars (
    condition INTEGER NOT NULL REFERENCES conditions,
    replication INTEGER NOT NULL,
    PRIMARY KEY (condition, replication)
) WITHOUT ROWID;

-- The runs that were drawn for blind coding, and a person's labels for them.
CREATE TABLE codes (
    experiment INTEGER NOT NULL REFERENCES experiments,
    codebook TEXT NOT NULL,
    number INTEGER NOT NULL,
    condition INTEGER NOT NULL REFERENCES conditions,
    replication INTEGER NOT NULL,
    labels TEXT, -- JSON, as in runs_scoring.verdicts; NULL until one is given
    PRIMARY KEY (experiment, codebook, number)
) WITHOUT ROWID;

-- The window's list of models, as JSON, in one row.
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE figures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    spec TEXT NOT NULL -- JSON: its size and its views, which name experiments by their ids
);

-- How far the training of each of a condition's policies has got.
CREATE TABLE trainings (
    condition INTEGER NOT NULL REFERENCES conditions,
    policy INTEGER NOT NULL,    -- from 1
    games INTEGER NOT NULL,     -- that it has learned from
    decisions INTEGER NOT NULL, -- its own, in those
    work INTEGER NOT NULL,      -- all its games, with those of its best responses
    finished INTEGER NOT NULL,  -- 1 once it is in `policies`
    checkpoint BLOB,            -- to resume from; NULL once it is finished
    PRIMARY KEY (condition, policy)
);

CREATE TABLE training_points (
    condition INTEGER NOT NULL REFERENCES conditions,
    policy INTEGER NOT NULL,
    point INTEGER NOT NULL, -- from 1
    games INTEGER NOT NULL,
    stage TEXT NOT NULL,
    round INTEGER NOT NULL,
    learner INTEGER, -- the place of its role among the game's, from 0; NULL if both were learning
    measures BLOB NOT NULL,
    PRIMARY KEY (condition, policy, point)
) WITHOUT ROWID;

CREATE TABLE policies (
    condition INTEGER NOT NULL REFERENCES conditions,
    policy INTEGER NOT NULL,
    role TEXT NOT NULL,
    hidden_units INTEGER NOT NULL,
    weights BLOB NOT NULL, -- little-endian floats of 32 bits
    PRIMARY KEY (condition, policy, role)
);

-- The shards that an experiment's results were merged from.
CREATE TABLE merged_shards (
    experiment INTEGER NOT NULL REFERENCES experiments,
    shards INTEGER NOT NULL,
    shard INTEGER NOT NULL,
    lost_usd REAL NOT NULL, -- its part of the experiment's
    plans TEXT NOT NULL,    -- JSON: from each plan's replications to the runs that it had by then
    PRIMARY KEY (experiment, shards, shard)
) WITHOUT ROWID;
