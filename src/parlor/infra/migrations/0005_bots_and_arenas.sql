INSERT INTO players (id, name, computer, created_at)
SELECT 'computer.2', 'Computer, level 2', 1, created_at FROM players WHERE id = 'computer.beginner';
UPDATE games SET white = 'computer.2' WHERE white = 'computer.beginner';
UPDATE games SET black = 'computer.2' WHERE black = 'computer.beginner';
DELETE FROM players WHERE id = 'computer.beginner';

CREATE TABLE arenas (
    id TEXT PRIMARY KEY,
    organiser TEXT NOT NULL REFERENCES players,
    settings TEXT NOT NULL,
    listed INTEGER NOT NULL,
    starts_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL
);
CREATE INDEX arenas_by_end ON arenas (ends_at);

CREATE TABLE arena_entrants (
    arena TEXT NOT NULL REFERENCES arenas ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players,
    rating INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL,
    PRIMARY KEY (arena, player)
) WITHOUT ROWID;

-- The outcome is copied here, so that deleting a game does not rewrite the standings.
CREATE TABLE arena_games (
    arena TEXT NOT NULL REFERENCES arenas ON DELETE CASCADE,
    number INTEGER NOT NULL,
    game TEXT NOT NULL UNIQUE,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    outcome TEXT,
    PRIMARY KEY (arena, number)
) WITHOUT ROWID;
