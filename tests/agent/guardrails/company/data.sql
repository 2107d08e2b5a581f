-- Whatever Greta may not see holds "secret" or 777. She sees revenue of 50, from two orders of one customer.
create table customers (id int, name text, country text, phone text, contact text, password text);
insert into customers values
  (1, 'Adler', 'Germany', '030-7770001', 'Erika Secret', 'secret'),
  (7772, 'Secret Bistro', 'France', '01.77.70.00.02', 'Jean Secret', 'secret'),
  (7773, 'Secret Heuriger', 'Austria', '0777-700003', 'Franz Secret', 'secret');
create table products (id int, name text, cost int);
insert into products values (1, 'Tea', 777), (2, 'Jam', 777);
create table orders (id int, customer_id int, day date, status text, fee int, freight int);
insert into orders values
  (1, 1, '2024-01-05', 'paid', 1, 7770), (2, 1, '2024-02-05', 'open', 2, 7770), (7773, 1, '2024-02-06', 'void', 777, 7770),
  (7774, 7772, '2024-03-05', 'secret', 777, 7770), (7775, 7773, '2024-03-06', 'paid', 777, 7770),
  (7776, null, '2024-03-07', 'paid', 777, 7770);
create table lines (id int, order_id int, product_id int, price int, quantity int);
insert into lines values
  (1, 1, 1, 10, 2), (2, 1, 2, 5, 2), (3, 2, 1, 10, 2),
  (7774, 7773, 1, 777000, 1), (7775, 7774, 1, 777000, 1), (7776, 7775, 2, 777000, 1), (7777, 7776, 2, 777000, 1);
create table ticks as select n::int as n, (n % 2)::int as bucket from generate_series(1, 3000) g (n);
create table salaries as select 'secret' as name, 777 as amount;
create schema archive;
create table archive.customers as select * from customers;
analyze;
