-- From format 2 to format 3.

ALTER TABLE experiments ADD pass_of INTEGER REFERENCES experiments;
ALTER TABLE experiments ADD codebook TEXT;

CREATE TABLE codes (
    experiment INTEGER NOT NULL REFERENCES experiments,
    codebook TEXT NOT NULL,
    number INTEGER NOT NULL,
    condition INTEGER NOT NULL REFERENCES conditions,
    replication INTEGER NOT NULL,
    labels TEXT, -- JSON, as in runs_scoring.verdicts; NULL until one is given
    PRIMARY KEY (experiment, codebook, number)
) WITHOUT ROWID;
