-- From format 4 to format 5.
ALTER TABLE conditions ADD COLUMN imported_columns TEXT;

CREATE TABLE figures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    spec TEXT NOT NULL -- JSON: its size and its views, which name experiments by their ids
);
