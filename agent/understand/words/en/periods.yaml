# Each section is a kind of word that the rules in periods/ name. It lists words, or lists them under their values.

unit:
  hour: [hour, hours, hr, hrs, h]
  day: [day, days, d, calendar days, full days, complete days, dyas]
  week: [week, weeks, wk, wks, w, calendar week, calendar weeks, full week, full weeks, complete week, complete weeks,
    wek, weel, weeek, wekk, weks]
  month: [month, months, mo, mos, mth, mths, m, calendar month, calendar months, full month, full months, complete month,
    complete months, whole months, mnth, mnths, monht, monhts, montsh, mont, motnh, motnhs, monts, monthes, mounth, moth]
  quarter: [quarter, quarters, qtr, qtrs, q, calendar quarter, calendar quarters, full quarter, full quarters,
    complete quarter, complete quarters, qrt, qrtr]
  year: [year, years, yr, yrs, y, calendar year, calendar years, full year, full years, complete year, complete years,
    yaer, yaers, yera, yeat, yer, yeaar]
  fiscal_quarter: [fiscal quarter, fiscal quarters, financial quarter, fiscal qtr, fq]
  fiscal_year: [fiscal year, fiscal years, financial year, financial years, fiscal yr, fy, fiscal]
# A count and a unit in one.
stretch:
  2 week: [fortnight]
  6 month: [half year, half-year, half a year]
  10 year: [decade]
# A unit, and how many of them ago.
named:
  day 0: [today, todays, tdy, tday, toady, current date]
  day 1: [yesterday, yesterdays, yday, ytday]
  day 2: [day before yesterday]
  day -1: [tomorrow]
  day -2: [day after tomorrow]
  week 1: [lw, lastweek]
  week 2: [week before last]
  month 1: [lastmonth]
  month 2: [month before last]
  quarter 2: [quarter before last]
  year 1: [ly, lastyear]
  year 2: [year before last]
running:
  week: [wtd]
  month: [mtd]
  quarter: [qtd]
  year: [ytd]
  fiscal_quarter: [fqtd, fiscal qtd]
  fiscal_year: [fytd, fiscal ytd, fy ytd]
trailing:
  18 month: [past year and a half, last year and a half]
  12 month: [ttm, ltm, past year, this past year, the last year]
latest_past: [last, past, this past, previous]  # before `shift`, so that "last Friday" is the latest one
shift:
  0: [this, current, present, ths, tihs]
  1: [last, past, this past, lst, lsat, las, last completed]
  -1: [next, coming, upcoming]
last: [last, past, this past, trailing, rolling, recent, most recent, latest, lst, lsat, l]
previous: [previous, prior, preceding, prev]
next: [next, coming, upcoming]
ago: [ago, back]
earlier: [before, earlier, prior, before that, before it, prior to that]
previous_year: [a year ago, year-ago, one year earlier, py]
previous_period: [previous period, prior period, preceding period, last period, period before, period before that,
  one before, one before that, one before it, previous one, prior one]
elided: [last, previous, prior, the last, the previous, the prior, the last one]
latest: [latest, most recent, trailing]
that_period: [that period, that time, that timeframe]
one: [a, an]
that: [that, that same]
same: [same, corresponding, equivalent]
period: [period, time, timeframe, time frame, time period, point, dates, days, window, stretch, range]
same_period: [this time, this point]
same_last_year: [sply, stly, lytd, pytd]
first: [first, 1st, opening]
final: [final, closing]
final_of: [last]
few: [few, couple, couple of, several]

month:
  1: [january, jan]
  2: [february, feb]
  3: [march, mar, marhc, mrach]
  4: [april, apr, apirl, aprl, arpil]
  5: [may]
  6: [june, jun]
  7: [july, jul]
  8: [august, aug, agust, augest, augsut]
  9: [september, sep, sept]
  10: [october, oct]
  11: [november, nov]
  12: [december, dec]
weekday:
  1: [monday, mon]
  2: [tuesday, tue, tues]
  3: [wednesday, wed, weds]
  4: [thursday, thu, thur, thurs]
  5: [friday, fri]
  6: [saturday, sat]
  7: [sunday, sun]
weekend: [weekend]
q: [q, qtr, quarter]
q_after: [q]
h: [h]
half: [half]
week_number: [week, weeks, wk, w, cw, calendar week, week number, "week #"]
fiscal: [fiscal, fy, financial, f]
fiscal_year: [fy, fiscal, fiscal year, financial year, fye]
cy: [cy]
calendar_year: [calendar, calendar year, year, year of, full year, full-year, "yr"]
month_of: [month of]
in_week:
  holding: [week of]
  starting: [w/c, week commencing, week beginning, week starting, week beginning on, week starting on]
  ending: [week ending, week ended, w/e, week ending on]
edge:
  start: [start of, beginning of]
  end: [end of, close of, end]
edge_after:
  end: [end, -end]
# Month and day, then the number of days if more than one.
holiday:
  1 1: [new year's day, new years day]
  2 14: [valentine's day, valentines day, valentine's, valentines]
  10 31: [halloween]
  11 11: [double 11, double eleven, singles day, singles' day, single's day]
  12 12: [double 12, double twelve]
  12 24: [christmas eve, xmas eve]
  12 25: [christmas, christmas day, xmas]
  12 26: [boxing day]
  12 31: [new year's eve, new years eve, new year eve, nye]
# Month, which one, weekday, then days after it.
moving_holiday:
  11 4 4 0: [thanksgiving, thanksgiving day, thanks giving, thanks giving day]
  11 4 4 1: [black friday]
  11 4 4 4: [cyber monday]
vague: [recently, lately, these days, of late, the other day, a while ago, spring, summer, autumn, fall, winter,
  holiday season, the holidays, easter, easter sunday, easter monday, good friday, ramadan, diwali, chinese new year,
  lunar new year, labor day, labour day, memorial day, mother's day, father's day, prime day, independence day, earth day, recent days, recent weeks,
  recent months, recent quarters, recent years, this morning, this afternoon, this evening, tonight, last night]
all_time: [all time, all-time, alltime, of all time, ever, lifetime, to date, so far, since inception, since the beginning,
  since the start, since day one, since launch, all history, in history, all years, all dates, any time, on record]

# Joining words
the: [the]
of: [of, in, for, "'s"]
of_only: [of]
on: [on]
inclusive: [inclusive]
comma: [","]
dot: [.]
apostrophe: ["'"]
separator: ["-", /, .]
from: [from, starting, starting from, starting in, starting on, beginning]
between: [between]
to: [to, through, thru, until, till, til, up to, up until, up through, through to, "-", "--", "~", "..", "->", "→"]
and: [and, "&"]
versus: [vs, vs., versus, against, or, compared to, compared with, with, to, over, /, +]
than: [vs, vs., versus, against, compared to, compared with, relative to, than, compare to, compare with]
compare: [compare, comparing, compares]
since: [since, ever since, starting, starting from, starting in, starting on, beginning in, on or after, as from]
since_after: [onward, onwards, and later, or later, or after, and onwards, and beyond]
now: [now, today, date, present, the present, current date, right now]
to_date: [to date, -to-date, so far, thus far, to-date]
so_far: [so far, so far in, so far for]
after: [after, later than, post-]
before: [before, prior to, earlier than, pre-]
until: [until, till, til, through, thru, up to, up until, up through, on or before, no later than]
until_after: [and earlier, or earlier, or before]
by: [by]
as_of: [as of, as at]
whole_before: [all of, the whole of, whole of, the whole, the entire, throughout]
with_current: [including today, incl today, incl. today, including this week, including this month, including this quarter,
  including this year, including the current month, through today, up to today]
without_current: [excluding today, not including today, excluding this week, excluding this month]

# Words nearby that decide whether a phrase is a period
cue: [in, during, throughout, on]
year_cue: [in, during, for]
weak: [this time, this point, may, march, mar, jan, april, june, august, ever, lifetime, to date, so far, ly, lw, py, ttm, ltm]
every: [every, each, any]
per: [by, per]
rank: [top, bottom, best, worst, first, last, over, under, above, below, than, least, most, exactly, number, "no"]
sign: ["#", $, €, £, ¥]
counted: [top, best, worst, biggest, largest, smallest, highest, lowest, most, least, bottom, times, time, or more, place,
  "%", percent, ":", am, pm, +]
units: [hours, days, weeks, months, quarters, years]
amount: ["%", percent, dollars, usd, euros, eur, bucks, $, +]
moving: [moving, rolling, ma]
average: [average, avg, mean]
rolling: [rolling, trailing]
# These change the date beside them in a way that no rule reads.
unread_before: [mid, mid-, middle of, rest of, rest, remainder of, around, lunar, morning of, night of, eve of, weekend of, next]
unread_after: [season, and a half, of each, of every, century]
timing: [early, late, earlier, later, earlier in, later in]
verb: [was, were, is, are, be, been, being, ran, came, went, out, sent, paid, ship, arrive, deliver, pay, or]
ending: [to, through, ending, ended, ending in, ending on]
decade: [s]
day_part: [morning, afternoon, evening, night, noon, weekend, week, eve]
clock: [":", am, pm, o'clock]
ordinary: [sell through, sell-through, click through, click-through, pass through, pass-through, drive through,
  precious, may i, may we, may be, may have, may not, may need, may want, you may, we may, i may, it may, last name,
  first name, first order, first time, first purchase, second hand, third party]
# Long words whose slips of typing are read.
misspelt: [january, february, september, october, november, december, quarter, quarters, yesterday, previous, tuesday,
  wednesday, thursday, saturday]
