-- An invented music shop, from January 2025 to 10 June 2026. Many names are everyday words on purpose.
-- roll() gives 0..n-1 from a hash, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE genres AS FROM (VALUES
    (1, 'Rock'), (2, 'Pop'), (3, 'Jazz'), (4, 'Hip Hop'), (5, 'Classical'), (6, 'Folk'), (7, 'Other')
) AS t(genre_id, genre_name);

CREATE TABLE artists AS FROM (VALUES
    (1, 'The Tin Sparrows', 'UK'), (2, 'May', 'Canada'), (3, 'Zoë Marlowe', 'UK'), (4, 'Velvet Antler', 'USA'),
    (5, '林晚风', 'China'), (6, 'DJ Halcyon', 'Germany'), (7, 'Oskar Lindqvist Trio', 'Germany'),
    (8, 'Neon Orchard', 'USA'), (9, '南山乐队', 'China'), (10, 'Total', 'Japan')
) AS t(artist_id, artist_name, country);

CREATE TABLE albums AS FROM (VALUES
    (1, 'Salt and Static', 1), (2, 'Greatest Hits', 1), (3, 'Weekend', 2), (4, 'Glasshouse', 3), (5, 'Wild Acre', 4),
    (6, '人间四季', 5), (7, 'Afterglow', 6), (8, 'Blue Hours', 7), (9, 'Electric Harvest', 8), (10, '山外山', 9),
    (11, 'Number One', 10), (12, 'Moth Light', 3)
) AS t(album_id, album_title, artist_id);

CREATE TABLE tracks AS
SELECT
    i AS track_id,
    track_title,
    CASE WHEN i % 19 > 0 THEN 1 + i * 5 % 12 END AS album_id,
    CASE WHEN i <> 29 THEN 1 + roll('genre', i, 7) END AS genre_id,
    120 + roll('length', i, 300) AS seconds,
    roll('explicit', i, 5) = 0 AS is_explicit
FROM (
    SELECT unnest(titles) AS track_title, unnest(range(1, len(titles) + 1))::INTEGER AS i
    FROM (SELECT [
        'Today', 'Yesterday', 'Top', '全部', 'Thanks', 'Show Me', 'Last Summer', 'Money', 'Please', '今天',
        'Copper Moon', 'Harbour Lights', 'Paper Lanterns', 'Slow Tide', 'Café Noir', 'Midnight Ferry', '晚风吹过',
        'Gravel Road', 'Firefly Waltz', 'Northern Line', 'Honey and Smoke', '长安雨', 'Satellite Heart', 'Winter Coat',
        'Borrowed Bicycle', 'Ghost Orchid', 'Tin Roof Rain', '纸飞机', 'Amber Skies', 'Lighthouse Keeper',
        'Violet Hour', 'Open Water', 'Stone Garden', 'Silver Thread', 'Dust Parade', 'Hollow Pines', 'Quiet Engine', 'Rust Belt Lullaby'
    ] AS titles)
);

CREATE TABLE playlists AS FROM (VALUES
    (1, 'Road Trip', 'Upbeat'), (2, 'Deep Focus', 'Calm'), (3, 'Workout', 'Upbeat'), (4, 'Rainy Day', 'Moody'),
    (5, 'Best', 'Upbeat'), (6, '深夜电台', 'Calm'), (7, 'Coming Soon', 'Moody')
) AS t(playlist_id, playlist_name, mood);

CREATE TABLE playlist_tracks AS
SELECT playlist_id, track_id FROM playlists, tracks
WHERE playlist_id < 7 AND roll('listed', playlist_id * 100 + track_id, 12) < 2 + playlist_id % 3;

CREATE TABLE listeners AS
SELECT
    i::INTEGER AS listener_id,
    ['Ava', 'Liam', 'Mia', 'Hugo', 'Isla', 'Kenji', 'Nora', 'Omar'][1 + i % 8] || ' '
        || ['Hart', 'Novak', 'Singh', 'Dubois', 'Chen', 'Moreau', 'Quinn', 'Baker', 'Sato'][1 + i % 9] AS listener_name,
    pick('country', i, ['UK', 'UK', 'UK', 'USA', 'USA', 'Germany', 'France', 'Japan', 'China', 'Canada']) AS country,
    pick('membership', i, ['Free', 'Free', 'Premium', 'Premium', 'Family', 'Student']) AS membership,
    DATE '2024-06-01' + roll('joined', i, CASE WHEN i % 3 > 0 THEN 200 ELSE 720 END) AS joined_on,
    'listener' || i || '@example.com' AS email
FROM range(1, 73) AS t(i);

-- Guests buy without an account. The shop was shut for a week in January 2026, and two tracks never sold.
CREATE TABLE purchases AS
SELECT
    i::INTEGER AS purchase_id,
    CASE WHEN roll('guest', i, 30) > 0 THEN listener_id END AS listener_id,
    1 + least(roll('track', i, 36), roll('hit', i, 60)) * 7 % 36 AS track_id,
    DATE '2026-06-10' - roll('day', i, 526) AS purchased_on,
    pick('format', i, ['MP3', 'MP3', 'MP3', 'FLAC', 'FLAC', 'Vinyl']) AS format,
    (CASE format WHEN 'MP3' THEN 0.79 WHEN 'FLAC' THEN 1.49 ELSE 8.99 END + roll('price', i, 90) * 0.01)::DECIMAL(8, 2) AS price,
    (price * (40 + roll('royalty', i, 30)) * 0.01)::DECIMAL(8, 4) AS royalty
FROM range(1, 2201) AS t(i) JOIN listeners ON listener_id = 1 + least(roll('buyer', i, 68), roll('fan', i, 110))
WHERE purchased_on >= joined_on AND purchased_on NOT BETWEEN DATE '2026-01-11' AND DATE '2026-01-17';

CREATE TABLE plays AS
SELECT
    i::INTEGER AS play_id,
    listener_id,
    1 + least(roll('song', i, 38), roll('favourite', i, 60)) * 3 % 38 AS track_id,
    DATE '2026-06-10' - least(roll('played', i, 526), roll('recent', i, 1200)) AS played_on,
    pick('device', i, ['iPhone', 'iPhone', 'Android', 'Android', 'Web', 'Smart Speaker']) AS device,
    5 + roll('heard', i, 240) AS seconds_played
FROM range(1, 4001) AS t(i) JOIN listeners ON listener_id = 1 + roll('listener', i, 72)
WHERE played_on >= joined_on;
