-- Written for SQLite, in what PostgreSQL also reads. postgres.py rewords the rest.
-- Each table comes after those that it refers to, which is the order that they are copied in.

CREATE TABLE club (
    version INTEGER NOT NULL,
    secret TEXT NOT NULL,
    invite_only BOOLEAN NOT NULL,
    guests BOOLEAN NOT NULL,
    checks BIGINT NOT NULL,
    address TEXT
);
INSERT INTO club VALUES (0, '', FALSE, TRUE, 0, NULL);

-- A node raises its beat for as long as it lives. Deleting it frees its leases and stops its writes.
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    beat BIGINT NOT NULL
);

CREATE TABLE leases (
    thing TEXT PRIMARY KEY,
    node TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE
);
CREATE INDEX leases_of_node ON leases (node);

-- A member is a player with a name_key: their name in the form in which two names count as one.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    computer BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL,
    name_key TEXT,
    password TEXT,
    admin BOOLEAN NOT NULL DEFAULT FALSE,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    deleted BOOLEAN NOT NULL DEFAULT FALSE,
    preferences TEXT
);
CREATE UNIQUE INDEX members ON players (name_key);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    white TEXT NOT NULL REFERENCES players,
    black TEXT NOT NULL REFERENCES players,
    terms TEXT NOT NULL,
    began_at BIGINT NOT NULL,
    ended_at BIGINT,
    winner TEXT,
    ending TEXT,
    mode TEXT NOT NULL,
    white_keeps BOOLEAN NOT NULL DEFAULT TRUE,
    black_keeps BOOLEAN NOT NULL DEFAULT TRUE
);
CREATE INDEX games_as_white ON games (white, began_at);
CREATE INDEX games_as_black ON games (black, began_at);
CREATE INDEX live_as_white ON games (white) WHERE ended_at IS NULL;
CREATE INDEX live_as_black ON games (black) WHERE ended_at IS NULL;
CREATE INDEX games_by_age ON games (ended_at);

-- A player's words stand apart from the event, because they are deleted sooner.
CREATE TABLE events (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    happened_at BIGINT NOT NULL,
    event TEXT NOT NULL,
    words TEXT,
    speaker TEXT,
    PRIMARY KEY (game, version)
) WITHOUT ROWID;
CREATE INDEX events_with_words ON events (happened_at) WHERE words IS NOT NULL;

CREATE TABLE invites (
    id TEXT PRIMARY KEY,
    host TEXT NOT NULL REFERENCES players,
    choice TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    challenged TEXT REFERENCES players
);
CREATE INDEX invites_by_age ON invites (created_at);
CREATE INDEX challenges ON invites (challenged) WHERE challenged IS NOT NULL;

-- A link counts as used while its game exists, so it must not outlive the game.
-- An opponent who is not in the club is only a name on one game's score sheet.
CREATE TRIGGER what_goes_with_a_game AFTER DELETE ON games
BEGIN
    DELETE FROM invites WHERE id = OLD.id;
    DELETE FROM players WHERE id IN (OLD.white, OLD.black) AND id = 'outsider.' || OLD.id;
END;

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

CREATE TABLE blocks (
    blocker TEXT NOT NULL REFERENCES players,
    blocked TEXT NOT NULL REFERENCES players,
    PRIMARY KEY (blocker, blocked)
);
CREATE INDEX blocks_against ON blocks (blocked);

CREATE TABLE ratings (
    player TEXT NOT NULL REFERENCES players,
    mode TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    provisional BOOLEAN NOT NULL,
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

CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players,
    played_at BIGINT NOT NULL,
    imported_at BIGINT NOT NULL,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    color TEXT,
    result TEXT NOT NULL,
    sheet TEXT NOT NULL,
    uploaded BOOLEAN NOT NULL
);
CREATE INDEX imports_of_player ON imports (player, played_at, id);
CREATE INDEX imports_by_age ON imports (imported_at);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    admin TEXT NOT NULL REFERENCES players,
    settings TEXT NOT NULL,
    public BOOLEAN NOT NULL,
    wall TEXT NOT NULL,
    visited_at BIGINT NOT NULL
);
CREATE INDEX rooms_of_admin ON rooms (admin);
CREATE INDEX rooms_by_visit ON rooms (public, visited_at);

CREATE TABLE room_games (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (room, number)
);
CREATE INDEX room_games_by_game ON room_games (game);

CREATE TABLE room_sanctions (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players,
    sanction TEXT NOT NULL,
    PRIMARY KEY (room, player)
);

CREATE TABLE drills (
    player TEXT NOT NULL REFERENCES players,
    drill TEXT NOT NULL,
    tries INTEGER NOT NULL,
    "right" INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (player, drill)
) WITHOUT ROWID;

CREATE TABLE arenas (
    id TEXT PRIMARY KEY,
    organiser TEXT NOT NULL REFERENCES players,
    settings TEXT NOT NULL,
    listed BOOLEAN NOT NULL,
    starts_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL
);
CREATE INDEX arenas_by_end ON arenas (ends_at);

CREATE TABLE arena_entrants (
    arena TEXT NOT NULL REFERENCES arenas ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players,
    rating INTEGER NOT NULL,
    withdrawn BOOLEAN NOT NULL,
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
CREATE INDEX unscored_games ON arena_games (arena) WHERE outcome IS NULL;

CREATE TABLE lichess_links (
    player TEXT PRIMARY KEY REFERENCES players,
    lichess_id TEXT NOT NULL UNIQUE,
    username TEXT NOT NULL
);

-- A seat of '0' is a player in a browser. The time control is kept as the client wrote it.
CREATE TABLE relay_games (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    white_steam_id TEXT NOT NULL,
    black_steam_id TEXT NOT NULL,
    time_control TEXT NOT NULL
);

CREATE TABLE uploads (
    id TEXT PRIMARY KEY,
    client_game_id TEXT NOT NULL UNIQUE,
    pgn TEXT NOT NULL,
    white_steam_id TEXT,
    black_steam_id TEXT,
    result TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    submitted_by TEXT NOT NULL
);
CREATE INDEX uploads_by_age ON uploads (played_at);

-- Those who have not deleted it. The copy is the import or the game that stands for it in their web archive.
CREATE TABLE upload_keepers (
    steam_id TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    upload TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
    copy TEXT NOT NULL,
    PRIMARY KEY (steam_id, played_at, upload)
) WITHOUT ROWID;
CREATE INDEX keepers_of_upload ON upload_keepers (upload);

CREATE TRIGGER uploads_go_with_their_keepers AFTER DELETE ON upload_keepers
BEGIN
    DELETE FROM uploads WHERE id = OLD.upload AND NOT EXISTS (SELECT 1 FROM upload_keepers WHERE upload = OLD.upload);
END;

-- gamchess tokens are checked with no I/O. Those issued before this moment no longer count.
CREATE TABLE steam_sign_outs (
    steam_id TEXT PRIMARY KEY,
    happened_at BIGINT NOT NULL
);
