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

ALTER TABLE imports ADD COLUMN uploaded INTEGER NOT NULL DEFAULT 0;
