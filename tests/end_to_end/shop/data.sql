-- 2024: revenue 733 (Germany 412, France 321), gross profit 583, net profit 547. 2023: revenue 186 (Germany 97).
CREATE TABLE orders (id INTEGER, day DATE, country TEXT, outlet TEXT, amount INTEGER, cost INTEGER, tax INTEGER);
INSERT INTO orders VALUES
  (1, '2023-01-01', 'Germany', 'Harbour', 97, 20, 5),
  (2, '2023-09-12', 'France', 'Station', 89, 20, 5),
  (3, '2024-02-03', 'Germany', 'Harbour', 251, 50, 12),
  (4, '2024-07-21', 'Germany', 'Station', 161, 40, 9),
  (5, '2024-12-31', 'France', 'Harbour', 321, 60, 15);
