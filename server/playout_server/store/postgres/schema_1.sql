-- The tables of sqlite/migrations.py, which explains them, and those that only several servers need.

CREATE TABLE playout_schema AS SELECT 1 AS version;
CREATE TABLE server (id text NOT NULL, cursor bigint NOT NULL);
INSERT INTO server VALUES (substr(md5(gen_random_uuid()::text), 1, 16), 0);
CREATE TABLE settings (name text PRIMARY KEY, value text NOT NULL);

CREATE TABLE players (
    id text PRIMARY KEY,
    name text NOT NULL,
    kind text NOT NULL,
    asked text NOT NULL,
    role text NOT NULL DEFAULT 'player',
    status text NOT NULL DEFAULT 'active',
    teacher text,
    admitted boolean NOT NULL DEFAULT false,
    fixed_name boolean NOT NULL DEFAULT false
);
CREATE TABLE names (
    key text PRIMARY KEY,
    player text NOT NULL,
    name text NOT NULL,
    asked_key text NOT NULL,
    suffix bigint NOT NULL
);
CREATE INDEX ON names (asked_key, suffix);
CREATE INDEX ON names (player, asked_key);
CREATE TABLE tokens (hash bytea PRIMARY KEY, player text NOT NULL);
CREATE INDEX ON tokens (player);
CREATE TABLE codes (
    hash bytea PRIMARY KEY,
    player text,
    expires float8,
    purpose text NOT NULL,
    role text,
    uses bigint
);
CREATE TABLE acts (
    number bigint PRIMARY KEY,
    at float8 NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    player text,
    detail text NOT NULL
);

CREATE TABLE matches (
    number bigserial PRIMARY KEY,
    id text NOT NULL UNIQUE,
    game text NOT NULL,
    unlisted boolean NOT NULL,
    terms text NOT NULL
);
CREATE TABLE unfinished (match bigint PRIMARY KEY, rematch_of text UNIQUE);
CREATE TABLE events (
    cursor bigint PRIMARY KEY,
    match bigint NOT NULL,
    seq bigint NOT NULL,
    frame bytea NOT NULL,
    at float8,
    UNIQUE (match, seq)
);
CREATE TABLE searches (cursor bigint PRIMARY KEY, stats bytea NOT NULL);
CREATE TABLE results (
    place bigint PRIMARY KEY,
    match bigint NOT NULL UNIQUE,
    game text NOT NULL,
    unlisted boolean NOT NULL,
    rated boolean NOT NULL,
    tournament text,
    snapshot text NOT NULL
);
CREATE INDEX ON results (place) WHERE rated;
CREATE INDEX ON results (tournament, place) WHERE tournament IS NOT NULL;
CREATE TABLE played (player text NOT NULL, place bigint NOT NULL, PRIMARY KEY (player, place));
CREATE TABLE sides (
    place bigint NOT NULL,
    seat text NOT NULL,
    player text NOT NULL,
    subject text NOT NULL,
    folded_name text NOT NULL,
    score float8,
    result text,
    game text NOT NULL,
    unlisted boolean NOT NULL,
    rated boolean NOT NULL,
    in_tournament boolean NOT NULL,
    created float8 NOT NULL,
    PRIMARY KEY (place, seat)
);
CREATE INDEX ON sides (subject, place);
CREATE TABLE usage (player text PRIMARY KEY, bytes bigint NOT NULL);
CREATE TABLE reviews (
    match text PRIMARY KEY,
    player text NOT NULL,
    made float8 NOT NULL,
    frame text NOT NULL
);
CREATE INDEX ON reviews (player, made);

CREATE TABLE skills (
    game text NOT NULL,
    subject text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    mu float8 NOT NULL,
    sigma float8 NOT NULL,
    games bigint NOT NULL,
    place bigint NOT NULL,
    PRIMARY KEY (game, subject)
);
CREATE INDEX ON skills (subject);
CREATE TABLE rating_points (
    subject text NOT NULL,
    game text NOT NULL,
    games bigint NOT NULL,
    created float8 NOT NULL,
    mu float8 NOT NULL,
    PRIMARY KEY (subject, game, games)
);

CREATE TABLE tournaments (
    id text PRIMARY KEY,
    organiser text NOT NULL,
    updated float8 NOT NULL,
    frame text NOT NULL,
    plan text,
    status text
);
CREATE INDEX ON tournaments (updated);
CREATE TABLE entrants (
    tournament text NOT NULL,
    number bigint NOT NULL,
    who text NOT NULL,
    withdrawn boolean NOT NULL,
    PRIMARY KEY (tournament, who)
);
CREATE TABLE pairings (
    tournament text NOT NULL,
    number bigint NOT NULL,
    round bigint NOT NULL,
    entrants text NOT NULL,
    PRIMARY KEY (tournament, number)
);

-- Each running server renews its lease. Its players are present for as long as that lasts.
CREATE TABLE leases (server text PRIMARY KEY, began float8 NOT NULL, expires float8 NOT NULL);
CREATE TABLE presence (server text, player text, frame text NOT NULL, PRIMARY KEY (server, player));
CREATE TABLE notices (
    number bigint PRIMARY KEY,
    at float8 NOT NULL,
    server text NOT NULL,
    frame text NOT NULL
);

CREATE TYPE new_match AS (id text, game text, unlisted boolean, terms text, rematch_of text);
CREATE TYPE new_event AS (id text, seq bigint, at float8, frame bytea, stats bytea);
CREATE TYPE new_result AS (
    id text, rated boolean, tournament text, snapshot text, creator text, players text[]
);
CREATE TYPE new_side AS (
    id text, seat text, player text, subject text, folded_name text, score float8, result text,
    game text, unlisted boolean, rated boolean, in_tournament boolean, created float8
);

-- One row's lock orders all appends, so cursors have no gaps and rise in the order of commits.
-- A match is `lost` if it has an entry that the caller has not `seen`, or if its id or its being a
-- rematch is taken. The other matches are written all the same.
CREATE FUNCTION append(
    seen bigint, opened new_match[], logged new_event[], closed new_result[], listed new_side[],
    OUT before bigint, OUT lost text[]
) LANGUAGE plpgsql
-- Plans are kept, and those made while the tables were small would scan them whole.
SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
DECLARE
    added bigint;
BEGIN
    SELECT cursor INTO before FROM server FOR UPDATE;
    lost := ARRAY(
        (SELECT (SELECT id FROM matches WHERE number = match) FROM events WHERE cursor > seen
            INTERSECT SELECT id FROM unnest(logged))
        UNION SELECT o.id FROM unnest(opened) AS o
        WHERE (SELECT true FROM matches WHERE id = o.id)
            OR (SELECT true FROM unfinished WHERE rematch_of = o.rematch_of)
    );

    WITH made AS (
        INSERT INTO matches (id, game, unlisted, terms)
        SELECT id, game, unlisted, terms FROM unnest(opened) WHERE id <> ALL (lost)
        RETURNING number, id
    )
    INSERT INTO unfinished SELECT number, rematch_of FROM made JOIN unnest(opened) USING (id);

    WITH numbered AS (
        SELECT before + row_number() OVER (ORDER BY ordinality) AS cursor, e.*
        FROM unnest(logged) WITH ORDINALITY AS e WHERE id <> ALL (lost)
    ), kept AS (
        INSERT INTO searches SELECT cursor, stats FROM numbered WHERE stats IS NOT NULL
    )
    INSERT INTO events
    SELECT cursor, (SELECT number FROM matches WHERE id = numbered.id),
        CASE seq WHEN 0 THEN -cursor ELSE seq END, frame, at
    FROM numbered;
    GET DIAGNOSTICS added = ROW_COUNT;
    UPDATE server SET cursor = before + added;

    WITH ended AS MATERIALIZED (
        SELECT c.*, m.number, m.game, m.unlisted, whole.*
        FROM unnest(closed) AS c,
        LATERAL (SELECT * FROM matches WHERE id = c.id OFFSET 0) AS m,
        LATERAL (
            SELECT max(cursor) AS place, sum(length(frame) + coalesce(
                (SELECT length(stats) FROM searches WHERE cursor = events.cursor), 0
            )) AS bytes
            FROM events WHERE match = m.number
        ) AS whole
        WHERE c.id <> ALL (lost)
    ), resulted AS (
        INSERT INTO results
        SELECT place, number, game, unlisted, rated, tournament, snapshot FROM ended
    ), finished AS (
        DELETE FROM unfinished WHERE match = ANY (ARRAY(SELECT number FROM ended))
    ), credited AS (
        INSERT INTO played SELECT unnest(players), place FROM ended
    ), sided AS (
        INSERT INTO sides
        SELECT ended.place, seat, player, subject, folded_name, score, result,
            s.game, s.unlisted, s.rated, in_tournament, created
        FROM ended JOIN unnest(listed) AS s USING (id)
    )
    INSERT INTO usage SELECT creator, sum(bytes + length(snapshot)) FROM ended GROUP BY creator
    ON CONFLICT (player) DO UPDATE SET bytes = usage.bytes + excluded.bytes;
END
$$;
