-- An invented hotel group, from January 2025 to 13 October 2026.
-- roll() gives 0..n-1 from a hash, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE hotels AS FROM (VALUES
    (1, 'Casa Azulejo', 'Lisbon', 'Portugal', 4), (2, 'Ribeira House', 'Porto', 'Portugal', 3),
    (3, 'Palacio del Olivo', 'Seville', 'Spain', 5), (4, 'Mirador Málaga', 'Málaga', 'Spain', 4),
    (5, 'The Gaslight', 'Dublin', 'Ireland', 4), (6, 'Maison Lavande', 'Lyon', 'France', 5),
    (7, 'Tram Stop Inn', 'Lisbon', 'Portugal', 3)
) AS t(hotel_id, hotel_name, city, country, stars);

CREATE TABLE guests AS
SELECT
    i::INTEGER AS guest_id,
    ['Elena', 'Jonas', 'Maeve', 'Pablo', 'Sofia', 'Tariq', 'Wen', 'Greta', 'Colin', 'Inês', 'Bruno'][1 + i % 11] || ' '
        || ['Adler', 'Byrne', 'Costa', 'Duval', 'Engel', 'Ferrer', 'Guo', 'Holt', 'Ivers', 'Jansen', 'Keane', 'Lowe', 'Marsh'][1 + i % 13] AS guest_name,
    pick('nationality', i, ['UK', 'UK', 'Germany', 'Germany', 'USA', 'Spain', 'France', 'China', 'Brazil']) AS nationality,
    pick('loyalty', i, ['Member', 'Member', 'Member', 'Silver', 'Silver', 'Platinum']) AS loyalty_level,
    'P' || (7000000 + i * 37) AS passport_number
FROM range(1, 141) AS t(i);

CREATE TABLE bookings AS
SELECT
    80000 + i AS booking_id, hotel_id, guest_id, check_in, nights, room_type,
    check_in - roll('lead', i, 60) AS booked_on,
    pick('source', i, ['Website', 'Website', 'Travel Agent', 'Walk-in', 'Corporate', 'OTA', 'OTA', 'OTA']) AS source,
    roll('breakfast', i, 3) = 0 AS has_breakfast,
    CASE WHEN roll('cancelled', i, 8) = 0 THEN 'cancelled' WHEN roll('absent', i, 30) = 0 THEN 'no-show' ELSE 'stayed' END AS status,
    (nights * (stars * 22 + CASE room_type WHEN 'Suite' THEN 140 WHEN 'Deluxe' THEN 50 ELSE 0 END + roll('rate', i, 5000) * 0.01))::DECIMAL(10, 2) AS amount
FROM (
    SELECT
        i::INTEGER AS i,
        1 + least(roll('hotel', i, 7), roll('flagship', i, 14)) AS hotel_id,
        1 + least(roll('guest', i, 136), roll('regular', i, 300)) AS guest_id,
        DATE '2026-10-13' - least(roll('day', i, 651), roll('growth', i, 2400)) AS check_in,
        pick('nights', i, [1, 1, 2, 2, 2, 3, 3, 4, 5, 7, 10]) AS nights,
        pick('room', i, ['Single', 'Double', 'Double', 'Double', 'Deluxe', 'Deluxe', 'Suite']) AS room_type
    FROM range(1, 4201) AS t(i)
)
JOIN hotels USING (hotel_id);

CREATE TABLE extras AS
SELECT
    booking_id * 10 + n AS extra_id, booking_id,
    check_in + roll('when', extra_id, nights) AS charged_on,
    pick('outlet', extra_id, ['Restaurant', 'Restaurant', 'Bar', 'Bar', 'Spa', 'Parking', 'Laundry']) AS outlet,
    (6 + roll('charge', extra_id, 9000) * 0.01)::DECIMAL(10, 2) AS charge
FROM bookings, range(3) AS t(n)
WHERE status = 'stayed' AND roll('bought', extra_id, 3) = 0 AND charged_on <= DATE '2026-10-13';

CREATE TABLE reviews AS
SELECT booking_id AS review_id, booking_id, check_in + nights + roll('posted', booking_id, 6) AS posted_on,
    pick('score', booking_id, [3, 5, 6, 7, 8, 8, 9, 9, 10, 10]) AS score
FROM bookings
WHERE status = 'stayed' AND roll('reviewed', booking_id, 5) < 2 AND posted_on <= DATE '2026-10-13';

CREATE TABLE nightly_counts AS
SELECT hotel_id, DATE '2026-10-12' - d::INTEGER AS night, 12 + stars * 2 + hotel_id AS rooms_open,
    least(rooms_open, 6 + roll('full', d * 10 + hotel_id, 20)) AS rooms_occupied
FROM hotels, range(650) AS t(d);
