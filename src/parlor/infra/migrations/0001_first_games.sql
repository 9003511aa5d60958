CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    computer INTEGER NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    white TEXT NOT NULL REFERENCES players,
    black TEXT NOT NULL REFERENCES players,
    terms TEXT NOT NULL,
    began_at BIGINT NOT NULL,
    ended_at BIGINT,
    winner TEXT,
    ending TEXT
);
CREATE INDEX games_as_white ON games (white, began_at);
CREATE INDEX games_as_black ON games (black, began_at);
CREATE INDEX live_games ON games (id) WHERE ended_at IS NULL;

-- A player's words stand apart from the event, because they are deleted sooner.
CREATE TABLE events (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    happened_at BIGINT NOT NULL,
    event TEXT NOT NULL,
    words TEXT,
    PRIMARY KEY (game, version)
) WITHOUT ROWID;
CREATE INDEX events_with_words ON events (happened_at) WHERE words IS NOT NULL;

CREATE TABLE invites (
    id TEXT PRIMARY KEY,
    host TEXT NOT NULL REFERENCES players,
    choice TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX invites_by_age ON invites (created_at);
