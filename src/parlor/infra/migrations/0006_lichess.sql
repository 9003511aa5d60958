CREATE TABLE lichess_links (
    player TEXT PRIMARY KEY REFERENCES players,
    lichess_id TEXT NOT NULL UNIQUE,
    username TEXT NOT NULL
);
