-- One row a command: the whole commit is this one insert, and the same row serves undo and the log.
CREATE TABLE changes (
    channel   INTEGER NOT NULL,
    revision  INTEGER NOT NULL,
    guild     INTEGER NOT NULL,
    encounter INTEGER NOT NULL,
    kind      TEXT    NOT NULL,  -- command, answer, undo or redo
    origin    INTEGER NOT NULL,  -- the revision of the command that it belongs to
    user      INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    label     TEXT    NOT NULL,
    carried   TEXT,              -- JSON: hit points by saved character
    cards     BLOB    NOT NULL,
    onward    BLOB    NOT NULL,
    back      BLOB    NOT NULL,
    UNIQUE (channel, revision)
);

-- A fight is its snapshot and the changes after it.
CREATE TABLE snapshots (
    channel  INTEGER PRIMARY KEY,
    guild    INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    state    BLOB    NOT NULL
);

-- Players' characters; and, with owner 0, the server's own bestiary.
CREATE TABLE sheets (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    guild  INTEGER NOT NULL,
    owner  INTEGER NOT NULL,
    rules  TEXT    NOT NULL,
    key    TEXT    NOT NULL,
    name   TEXT    NOT NULL,
    keeper INTEGER NOT NULL,
    hp     INTEGER NOT NULL,
    stats  TEXT    NOT NULL,
    UNIQUE (guild, owner, rules, key)
);

CREATE TRIGGER carry_hit_points AFTER INSERT ON changes WHEN NEW.carried IS NOT NULL
BEGIN
    UPDATE sheets
    SET hp = (SELECT value FROM json_each(NEW.carried) AS each WHERE CAST(each.key AS INTEGER) = sheets.id)
    WHERE id IN (SELECT CAST(each.key AS INTEGER) FROM json_each(NEW.carried) AS each);
END;

CREATE TABLE prepared (
    guild  INTEGER NOT NULL,
    owner  INTEGER NOT NULL,
    key    TEXT    NOT NULL,
    name   TEXT    NOT NULL,
    export BLOB    NOT NULL,
    UNIQUE (guild, owner, key)
);

CREATE TABLE trackers (
    channel   INTEGER PRIMARY KEY,
    guild     INTEGER NOT NULL,
    encounter INTEGER NOT NULL,
    message   INTEGER  -- NULL once the GM has been told that it cannot be kept up
);

CREATE TABLE servers (
    guild   INTEGER PRIMARY KEY,
    left_at INTEGER  -- NULL while the bot is a member
);
