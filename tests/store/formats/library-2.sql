-- Format 2 as it was released. Never edit this: it stands for the files that readers have.
PRAGMA user_version = 2;
PRAGMA journal_mode = WAL;
CREATE TABLE roots (path BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    stamp TEXT NOT NULL,
    next_line INTEGER,
    document_count INTEGER NOT NULL
);
CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    url TEXT NOT NULL,
    title TEXT NOT NULL,
    published TEXT,
    paged INTEGER NOT NULL
);
ALTER TABLE documents ADD COLUMN unread_pages TEXT NOT NULL DEFAULT '';
CREATE INDEX documents_by_file ON documents (file);
CREATE TABLE chunks (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    position INTEGER NOT NULL,
    page INTEGER NOT NULL,
    heading TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (document, position)
);
ALTER TABLE chunks ADD COLUMN places TEXT NOT NULL DEFAULT '';
CREATE VIEW labelled_chunks AS
    SELECT chunks.id, file, document, title || ' ' || heading AS label, text
    FROM chunks JOIN documents ON documents.id = document;
CREATE VIRTUAL TABLE chunk_index USING fts5 (
    label, text,
    content = labelled_chunks, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE chunk_terms USING fts5vocab (chunk_index, row);
CREATE TABLE common_terms (term TEXT PRIMARY KEY, chunks INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE totals (chunks INTEGER NOT NULL, changed_since_count INTEGER NOT NULL);
INSERT INTO totals VALUES (0, 0);

INSERT INTO roots VALUES (CAST('/papers' AS BLOB));
INSERT INTO files VALUES (1, CAST('/papers/coast.txt' AS BLOB), 'document', '37 1700000000000000000', NULL, 1);
INSERT INTO documents VALUES (1, 1, 'file:///papers/coast.txt', 'coast.txt', NULL, 0, '[2]');
INSERT INTO chunks VALUES (1, 1, 0, 1, '', 'The lighthouse was first lit in 1874.', '[[0,"Lights","A2:B2",""]]');
INSERT INTO chunk_index (chunk_index) VALUES ('rebuild');
UPDATE totals SET chunks = 1;
