CREATE TABLE drills (
    player TEXT NOT NULL REFERENCES players,
    drill TEXT NOT NULL,
    tries INTEGER NOT NULL,
    "right" INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (player, drill)
) WITHOUT ROWID;

UPDATE players SET preferences = json_remove(
    json_set(preferences, '$.speaker', iif(json_extract(preferences, '$.speak'), 'parlor', 'nobody')), '$.speak'
);

-- An opponent who is not in the club is only a name on one game's score sheet.
CREATE TRIGGER outsiders_go_with_their_games AFTER DELETE ON games
BEGIN
    DELETE FROM players WHERE id IN (OLD.white, OLD.black) AND id = 'outsider.' || OLD.id;
END;
