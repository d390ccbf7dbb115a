-- Format 1 as it was released. Never edit this: it stands for the files that readers have.
PRAGMA user_version = 1;
CREATE TABLE checks (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    status TEXT NOT NULL,
    verdict TEXT,
    claim TEXT NOT NULL,
    checked_as TEXT NOT NULL,
    page_title TEXT NOT NULL,
    page_url TEXT NOT NULL,
    result TEXT NOT NULL
);
CREATE INDEX checks_by_age ON checks (created_at);
CREATE VIRTUAL TABLE check_index USING fts5 (
    claim, checked_as, page_title, page_url,
    content = checks, content_rowid = number, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TABLE cache (
    number INTEGER PRIMARY KEY,
    key_hash BLOB NOT NULL UNIQUE,
    fetched_at REAL NOT NULL,
    size INTEGER NOT NULL,
    value BLOB NOT NULL
);
CREATE INDEX cache_by_age ON cache (fetched_at, size);
CREATE TABLE cache_uses (
    entry INTEGER NOT NULL REFERENCES cache ON DELETE CASCADE,
    check_id TEXT NOT NULL,
    PRIMARY KEY (entry, check_id)
) WITHOUT ROWID;
CREATE INDEX cache_uses_by_check ON cache_uses (check_id);

INSERT INTO checks VALUES (
    1, 'first', 1700000000.0, 'done', 'supported', 'The lighthouse was lit in 1874.', 'The lighthouse was lit in 1874.',
    'Coast', 'https://example.org/',
    '{"id": "first", "claim": "The lighthouse was lit in 1874.", "checked_as": "The lighthouse was lit in 1874.", "status": "done", "stage": null, "profile": "default", "verdict": "supported", "probabilities": null, "confidence": null, "rating": null, "rating_probabilities": null, "reason": null, "evidence": [{"quote": "It was first lit in 1874.", "url": "https://example.org/coast", "title": "Coast", "stance": "supports", "page": null, "lead_in": "", "difference": null, "note": "", "site": "", "kind": "unknown", "trusted": false, "date": null, "snippet": false}], "receipt": {"queries": [], "requests": []}, "timings": {}, "notices": [], "error": null, "fact_checks": [], "searched": null, "documents": [], "as_source": false}'
);
INSERT INTO check_index (check_index) VALUES ('rebuild');
INSERT INTO cache VALUES (1, x'2c70e12b7a0646f92279f427c7b38e7334d8e5389cff167a1dc30e73f826b683', 1700000000.0, 4, x'70616765');
INSERT INTO cache_uses VALUES (1, 'first');
