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
