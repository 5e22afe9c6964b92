-- bot/store/format_2.py runs next. It converts the stored JSON, fills these tables from `sheets`, and drops that.
DROP TRIGGER carry_hit_points;

-- From here on, changes.carried holds the state that each saved character had before this change brought it in.
UPDATE changes SET carried = NULL WHERE carried NOT NULL;

-- The columns are those of bot.model.character.Character.
CREATE TABLE characters (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    guild       INTEGER NOT NULL,
    owner       INTEGER NOT NULL,
    rules       TEXT    NOT NULL,
    key         TEXT    NOT NULL,
    name        TEXT    NOT NULL,
    version     INTEGER NOT NULL DEFAULT 0,
    channel     INTEGER NOT NULL DEFAULT 0,
    playing     INTEGER NOT NULL DEFAULT 0,
    state_since INTEGER NOT NULL DEFAULT 0,
    stats_since INTEGER NOT NULL DEFAULT 0,
    state       BLOB    NOT NULL,
    stats       BLOB    NOT NULL,
    UNIQUE (owner, guild, rules, key)
);
CREATE INDEX characters_by_server ON characters (guild);
CREATE INDEX characters_by_channel ON characters (channel) WHERE channel <> 0;

-- Old fights may still name a deleted character, so its id is never used again.
INSERT INTO sqlite_sequence SELECT 'characters', seq FROM sqlite_sequence WHERE name = 'sheets';

-- A write made from a stale copy fails, and takes the fight's change with it.
CREATE TRIGGER one_writer_a_version BEFORE UPDATE OF version ON characters WHEN NEW.version <> OLD.version + 1
BEGIN
    SELECT RAISE(ABORT, 'the character has changed');
END;

CREATE TABLE monsters (
    guild  INTEGER NOT NULL,
    owner  INTEGER NOT NULL,
    rules  TEXT    NOT NULL,
    key    TEXT    NOT NULL,
    name   TEXT    NOT NULL,
    shared INTEGER NOT NULL DEFAULT 0,
    stats  BLOB    NOT NULL,
    UNIQUE (guild, owner, rules, key)
);
CREATE UNIQUE INDEX shared_monsters ON monsters (guild, rules, key) WHERE shared;

-- The room that each channel's fight and history take, as last measured.
CREATE TABLE channels (
    channel INTEGER PRIMARY KEY,
    guild   INTEGER NOT NULL,
    owner   INTEGER NOT NULL,  -- who began its last fight
    running INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    bytes   INTEGER NOT NULL
);
CREATE INDEX channels_by_server ON channels (guild);

-- Only a server that has chosen its default rules has a row.
CREATE TABLE usual_rules (
    guild INTEGER PRIMARY KEY,
    rules TEXT    NOT NULL
);
