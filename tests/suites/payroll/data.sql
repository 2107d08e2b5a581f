-- An invented employer's staff, pay, leave, training and hiring, up to 4 November 2026.
-- Plain arithmetic stands in for chance, so every DuckDB version builds the same rows.
create temp macro roll(i, salt, n) as
  (((i::bigint * 7919 + salt * 104729) % 1000003) * ((i::bigint * 613 + salt * 977) % 999983) % 1000003 % n)::int;
create temp macro pick(i, salt, choices) as choices[1 + roll(i, salt, len(choices))];

create table departments as from (values
  (1, 'Engineering', 'Technology'), (2, 'Data', 'Technology'), (3, 'Sales', 'Commercial'), (4, 'Marketing', 'Commercial'),
  (5, 'Customer Support', 'Commercial'), (6, 'Finance', 'Corporate'), (7, 'Legal', 'Corporate')
) t(department_id, department_name, division);

create table offices as from (values
  (1, 'Singapore'), (2, 'Shenzhen'), (3, 'Kuala Lumpur'), (4, 'Sydney'), (5, 'Manila')
) t(office_id, office_name);

create table employees as
with hired as (
  select i, date '2021-01-04' + case when i <= 70 then roll(i, 1, 1400) else 1460 + roll(i, 1, 660) end as hired_on
  from range(1, 145) t(i)
), dated as (
  select *, case when i > 8 and roll(i, 2, 10) < 4 then greatest(hired_on, date '2025-01-01') + 40 + roll(i, 3, 500) end as leaves
  from hired
)
select i as employee_id,
  ['Anika', 'Boris', 'Carmen', 'Darius', 'Elena', 'Farid', 'Grace', 'Hiro', 'Imani', 'Jonas', 'Keiko', 'Leon'][1 + i % 12] || ' ' ||
    ['Tan', 'Reyes', 'Walsh', 'Iyer', 'Lim', 'Novak', 'Zhou', 'Haddad', 'Young', 'Park', 'Moss', 'Duarte'][1 + (i // 12 + i) % 12] as full_name,
  case when i % 2 = 0 then 'Female' else 'Male' end as gender,
  pick(i, 4, [1, 1, 1, 2, 3, 3, 4, 5, 5, 6, 7]) as department_id,
  pick(i, 5, [1, 1, 1, 2, 2, 3, 4, 5]) as office_id,
  case when i > 8 then 1 + roll(i, 6, 8) when i > 1 then 1 end as manager_id,
  case when i <= 8 then 'Director' else pick(i, 7, ['Junior', 'Junior', 'Mid', 'Mid', 'Senior']) end as grade,
  pick(i, 8, ['Full-time', 'Full-time', 'Full-time', 'Part-time', 'Contractor']) as contract,
  22 + roll(i, 9, 36) as age,
  roll(i, 10, 4) = 0 as is_remote,
  hired_on,
  case when leaves <= date '2026-11-04' then leaves end as left_on,
  case when leaves <= date '2026-11-04' then pick(i, 11, ['Better offer', 'Better offer', 'Relocation', 'Dismissed', 'Further study']) end as exit_reason,
  'X' || (7000000 + i * 137) as national_id
from dated;

create table roster as
with days as (
  select last_day(month::date) as counted_on from range(date '2025-01-01', date '2026-11-01', interval 1 month) t(month)
  union all select date '2026-11-04'
)
select employee_id, counted_on from employees, days
where hired_on <= counted_on and coalesce(left_on > counted_on, true);

create table payslips as
with due as (
  select *, row_number() over (order by counted_on, employee_id) as i
  from roster join employees using (employee_id) where counted_on < date '2026-11-01'
)
select i as payslip_id, employee_id, date_trunc('month', counted_on)::date + 24 as paid_on,
  case grade when 'Junior' then 3800 when 'Mid' then 5900 when 'Senior' then 8600 else 13500 end
    + roll(employee_id, 12, 1500) + 200 * (year(counted_on) - 2025) as base_pay,
  case when roll(i, 13, 3) = 0 then 1 + roll(i, 14, 28) else 0 end as overtime_hours,
  overtime_hours * (35 + roll(employee_id, 15, 30)) as overtime_pay,
  case when month(counted_on) % 3 = 0 and roll(i, 16, 3) > 0 then 400 + roll(i, 17, 4200) else 0 end as bonus,
  round((base_pay + overtime_pay + bonus) * 0.14, 2) as tax
from due;

create table absences as
select i as absence_id, employee_id, starts_on,
  pick(i, 20, ['Annual', 'Annual', 'Annual', 'Sick', 'Sick', 'Parental', 'Unpaid']) as leave_type,
  1 + roll(i, 21, 7) as days, roll(i, 22, 12) > 0 as is_approved
from (select i, 1 + roll(i, 18, 144) as employee_id, date '2025-01-01' + roll(i, 19, 673) as starts_on from range(1, 2400) t(i))
join employees using (employee_id)
where hired_on <= starts_on and coalesce(left_on > starts_on, true);

create table trainings as
select i as training_id, employee_id, completed_on,
  pick(i, 25, ['First Aid', 'Leadership', 'Data Privacy', 'Negotiation', 'Public Speaking']) as course,
  2 + roll(i, 26, 14) as hours, 45 + roll(i, 27, 56) as score
from (select i, 1 + roll(i, 23, 144) as employee_id, date '2025-01-01' + roll(i, 24, 673) as completed_on from range(1, 900) t(i))
join employees using (employee_id)
where hired_on <= completed_on and coalesce(left_on > completed_on, true);

create table applications as
select i as application_id, date '2025-01-01' + roll(i, 28, 673) as applied_on,
  pick(i, 29, [1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7]) as department_id,
  pick(i, 30, ['Job Board', 'Job Board', 'Referral', 'Agency', 'Campus', 'Careers Page']) as source,
  roll(i, 31, 100) as progress, progress >= 60 as was_interviewed, progress >= 88 as got_offer
from range(1, 2600) t(i);
