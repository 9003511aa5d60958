CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    admin TEXT NOT NULL REFERENCES players,
    settings TEXT NOT NULL,
    public INTEGER NOT NULL,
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
