-- A member is a player with a name_key: their name in the form in which two names count as one.
ALTER TABLE players ADD COLUMN name_key TEXT;
ALTER TABLE players ADD COLUMN password TEXT;
ALTER TABLE players ADD COLUMN admin INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN preferences TEXT;
CREATE UNIQUE INDEX members ON players (name_key);

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players,
    created_at BIGINT NOT NULL
);
CREATE INDEX sessions_of_player ON sessions (player);

CREATE TABLE sign_ins (
    service TEXT NOT NULL,
    subject TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players,
    PRIMARY KEY (service, subject)
);
CREATE INDEX sign_ins_of_player ON sign_ins (player);

-- One-time links. Only a hash of each is kept.
CREATE TABLE tickets (
    hash TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    player TEXT REFERENCES players,
    expires_at BIGINT NOT NULL
);

-- Tickets and sign-in proofs that have been used. The key is what stops a second use.
CREATE TABLE spent (
    proof TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

CREATE TABLE house_rules (
    invite_only INTEGER NOT NULL,
    guests INTEGER NOT NULL
);
INSERT INTO house_rules VALUES (0, 1);

CREATE TABLE blocks (
    blocker TEXT NOT NULL REFERENCES players,
    blocked TEXT NOT NULL REFERENCES players,
    PRIMARY KEY (blocker, blocked)
);
CREATE INDEX blocks_against ON blocks (blocked);

ALTER TABLE invites ADD COLUMN challenged TEXT REFERENCES players;
CREATE INDEX challenges ON invites (challenged) WHERE challenged IS NOT NULL;

CREATE TABLE ratings (
    player TEXT NOT NULL REFERENCES players,
    mode TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    provisional INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, mode)
) WITHOUT ROWID;
CREATE INDEX leaderboard ON ratings (mode, provisional, rating DESC);

-- It outlives its game, so that deleting a game does not rewrite a rating's history.
CREATE TABLE rating_changes (
    player TEXT NOT NULL REFERENCES players,
    mode TEXT NOT NULL,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    rating_before DOUBLE PRECISION NOT NULL,
    deviation_before DOUBLE PRECISION NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, mode, number),
    UNIQUE (game, player)
) WITHOUT ROWID;

ALTER TABLE games ADD COLUMN mode TEXT;
UPDATE games SET mode = json_extract(terms, '$.mode');
ALTER TABLE games ADD COLUMN white_keeps INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN black_keeps INTEGER NOT NULL DEFAULT 1;
CREATE INDEX games_by_age ON games (ended_at);

-- Whose words they are, so that one player can have their own deleted.
ALTER TABLE events ADD COLUMN speaker TEXT;
UPDATE events SET speaker = CASE (
    SELECT sum(CASE json_extract(earlier.event, '$.type')
        WHEN 'moved' THEN 1 WHEN 'slipped' THEN -1 WHEN 'took_back' THEN -json_extract(earlier.event, '$.plies') END)
    FROM events earlier WHERE earlier.game = events.game AND earlier.version <= events.version
) % 2 WHEN 1 THEN 'white' ELSE 'black' END WHERE words IS NOT NULL;

CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players,
    played_at BIGINT NOT NULL,
    imported_at BIGINT NOT NULL,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    color TEXT,
    result TEXT NOT NULL,
    sheet TEXT NOT NULL
);
CREATE INDEX imports_of_player ON imports (player, played_at, id);
CREATE INDEX imports_by_age ON imports (imported_at);

-- A link counts as used while its game exists, so it must not outlive the game.
CREATE TRIGGER links_go_with_their_games AFTER DELETE ON games
BEGIN
    DELETE FROM invites WHERE id = OLD.id;
END;
