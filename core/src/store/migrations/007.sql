-- The one secret from which the displacements of quiet zones are drawn.
CREATE TABLE zone_secret (secret BLOB NOT NULL) STRICT;
-- The first policy's random stamp is in each earlier backup too, so restoring one of those draws the same zones again.
INSERT INTO zone_secret
    VALUES (coalesce((SELECT CAST(stamp AS BLOB) FROM policies ORDER BY version LIMIT 1), randomblob(32)));

-- Where the middle of its quiet zone lies, for each circle that a hidden place has had.
CREATE TABLE displacements (
    id INTEGER PRIMARY KEY,
    place INTEGER NOT NULL REFERENCES names ON DELETE CASCADE,
    lat INTEGER NOT NULL,
    lon INTEGER NOT NULL,
    radius INTEGER NOT NULL,
    bearing INTEGER NOT NULL,
    metres INTEGER NOT NULL,
    UNIQUE (place, lat, lon, radius)
) STRICT;

-- The maps that health spots have come from, each with the editions of it that have been read.
CREATE TABLE health_maps (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, editions TEXT NOT NULL) STRICT;

CREATE TABLE health_spots (
    south INTEGER NOT NULL,
    north INTEGER NOT NULL,
    west INTEGER NOT NULL,
    east INTEGER NOT NULL,
    map INTEGER NOT NULL REFERENCES health_maps ON DELETE CASCADE,
    name TEXT NOT NULL,
    outline TEXT NOT NULL,
    UNIQUE (south, north, west, east, map)
) STRICT;

-- Rules from before now may have been made without the exception for health places, which their owner is offered.
INSERT INTO state SELECT 'health_offer', 'true' WHERE EXISTS (SELECT * FROM policies);
