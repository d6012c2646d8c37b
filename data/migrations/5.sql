-- From format 4 to format 5.
ALTER TABLE conditions ADD COLUMN imported_columns TEXT;
