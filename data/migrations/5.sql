-- From format 4 to format 5.
ALTER TABLE conditions ADD COLUMN imported_columns TEXT;

CREATE TABLE figures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    spec TEXT NOT NULL -- JSON: its size and its views, which name experiments by their ids
);

-- The runs that a user has starred.
CREATE TABLE stars (
    condition INTEGER NOT NULL REFERENCES conditions,
    replication INTEGER NOT NULL,
    PRIMARY KEY (condition, replication)
) WITHOUT ROWID;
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

INSERT INTO plans (experiment, replications, last_condition, finished)
SELECT e.id, e.replications, max(c.id), 0 FROM experiments e JOIN conditions c ON c.experiment = e.id
WHERE e.pilot_of ISNULL AND e.pass_of ISNULL AND c.imported ISNULL AND e.replications NOTNULL
GROUP BY e.id;
