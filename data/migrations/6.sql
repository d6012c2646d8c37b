-- From format 5 to format 6.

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

ALTER TABLE experiments ADD shard INTEGER;  -- where the file holds only this part of it, from 1,
ALTER TABLE experiments ADD shards INTEGER; -- of so many
ALTER TABLE experiments ADD awaits_shards INTEGER NOT NULL DEFAULT 0;

-- The shards that an experiment's results were merged from.
CREATE TABLE merged_shards (
    experiment INTEGER NOT NULL REFERENCES experiments,
    shards INTEGER NOT NULL,
    shard INTEGER NOT NULL,
    lost_usd REAL NOT NULL, -- its part of the experiment's
    plans TEXT NOT NULL,    -- JSON: from each plan's replications to the runs that it had by then
    PRIMARY KEY (experiment, shards, shard)
) WITHOUT ROWID;
