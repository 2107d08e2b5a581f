# The small words of a question, under the roles they can play. A key may name several roles, and a phrase may
# stand under several keys. The longest phrase wins, and a term of the model wins over a phrase of the same length.

# A word with one of these roles may be left over. Any other must be taken by a rule, or the bot asks.
soft_roles: [filler, request, greeting, of, possessive, de, prep, within, and, or, but, comma, stop, be, we, verb, rel,
  which, who, list, all, total, combined, each, by, per, how_many, how_much, count, distinct, more, instead, add, only,
  again, that, quote, both, name, value_word, trend, now, ever, open, close, dash, respectively, so, asking, classifier,
  to, because, across, aspect, aside, goods, people, liking, alongside, towards, wanting]
# A word with no other roles than these is dropped, once greetings and purposes have been told from the question.
idle_roles: [an, thanks, if, you, filler, greeting, fresh, eq, asking, wanting, aside, aspect, polite, determiner,
  disposal, qualifier, speaker, occasion, here, modal, auxiliary, apiece]

roles:
  # Words that cannot change an answer. They are dropped before any rule runs.
  filler: [a, an, the, our, ours, your, me, i, you, u, please, pls, plz, pleeease, kindly, thanks, thank you, thx, ty,
    tia, thanks a lot, thanks so much, thank you so much, thanks in advance, many thanks, thanks again, cheers,
    much appreciated, appreciate it, appreciated, sorry, sorry to bother you, sorry to bug you, apologies, excuse me,
    quick question, quick q, quick one, one more thing, one more question, one more, last one, last question,
    last thing, question, quickly, quick, real quick, quick check, quick look, quick sanity check, sanity check,
    gut check, asap, urgently, when you can, when you get a chance, when you have a chance, when you get a sec,
    when you have a sec, when you have a moment, when you get a moment, when you have a minute, when you get a minute,
    if you can, if you could, if possible, if you don't mind, if you have it, no rush, no hurry, by any chance,
    any chance, any idea, do you know, do we know, happen to know, happen to have, can, could, would, will, should,
    shall, might, would you mind, do you mind, mind, be able to, are you able to, is it possible to, i'd like,
    i would like, i'd love, would love, would be great, that'd be great, it would be great, would be helpful,
    would help, would be nice, want, wanna, need, needs, needed, like to, want to, need to, love to, trying to, i'm,
    i am, i'd, i'll, i've, i was, wondering, wondering if, wonder, curious, just curious, out of curiosity,
    curious about, looking for, looking at, interested in, i'm after, let me, let's, lets, lemme, know, let me know,
    remind me, remind me of, help me, help me with, help me out, help me understand, ok, okay, k, kk, cool, great, nice,
    perfect, awesome, good, fine, alright, all right, right, sure, got it, gotcha, makes sense, interesting, wow, huh,
    hm, hmm, hmmm, um, umm, uh, er, erm, ah, oh, ooh, oops, whoops, well, yeah, yep, yes, yup, lol, haha, btw,
    by the way, fyi, anyway, anyhow, really, exactly, roughly, approximately, approx, ballpark, basically, honestly,
    simply, maybe, perhaps, possibly, even, there, here, bot, threadcount, team, guys, folks, mate, buddy, everyone,
    y'all, figure, figures, numbers, the number, data, stats, statistics, info, information, result, results, metric,
    metrics, kpi, kpis, summary, overview, snapshot, rundown, readout, picture, view, report, update, an update on,
    status update, look, look like, looks like, looking, looking like, looked, looked like, doing, going, going on,
    performing, performed, perform, tracking, shaping up, coming along, holding up, fare, fared, stand, stands,
    standing, land, landed, end up, ended up, come in at, came in at, come to, came to, come out, came out, turn out,
    turned out, work out to, amount to, add up to, sitting, sit, sits, sitting at, running at, still, already, yet,
    some, any, anything, something, at all, actual, the whole, entire, full, whole, company-wide, companywide,
    company wide, company, business, as a company, as a whole, with us, from us, to us, for us, on the books, on file,
    on record, in the system, in the database, on hand, one's, for me, how, what's up with, "'d", "'ll", "'ve", "'re",
    "'m", do, does, did, done, been, being, having been, kind of, sort of, a bit, a little, too many, too much,
    too long, that's too many, that's a lot, at a glance, in one go, period, time period, timeframe, time frame,
    the period of, calendar, "*", "`", "_", "#", "@", "~", "…", "|", "\\", "^", "•", "·", catalog, catalogue,
    in the catalog, in our catalog, in the catalogue, in our catalogue, in the library, on our books, in our system,
    on the platform, a single, smooth, smoothed, smooth out, may i, may i have, might i, can i have, could i have,
    do you have, have you got, got a sec, got a minute, hoping, hoping to, hoping you could, i was hoping, keen to,
    while i have you, while you're at it, while we're at it, while you're there, at your convenience, on that note,
    is enough, are enough, enough, is fine, are fine, is plenty, will do, would do, is all i need, that's all i need,
    for now, for starters, to start, to start with, first off, first things first, finally, lastly, in a nutshell,
    rough, rough idea, an idea, idea, a sense, get a sense, sense of, a feel for, a read on, where things stand, pacing,
    give or take, or so, ish, out of interest, recall, do me a favor, do me a favour, favor, favour, be a star,
    if you would, if you will, if that's ok, if it's not too much trouble, if available, if handy, handy, whenever,
    whenever you can, sometime, tho, ta, cheers mate, thank u, thanx, thnx, tysm, thanks so much in advance,
    thanks a bunch, thanks a million, thank you very much, much obliged, brilliant, excellent, amazing, lovely, sweet,
    super, fantastic, wonderful, helpful, useful, noted, understood, i see, i think, i guess, i believe, apparently,
    okey, okie, oki, hey hey, oh and, ah ok, argh, ugh, phew, yikes, precisely, exact, just checking, just wondering,
    checking in, follow-up, follow up, followup, small ask, quick ask, quick request, quick favor, random question,
    dumb question, silly question, simple one, easy one, another one, next one, next question, final question,
    one last thing, performance, situation, outcome, levels, shape up, shaped up, turning out, trending at, at now,
    looking so far, end up with, ended up with, wind up, wound up, finish, finished at, close out, closed out at,
    clock in at, coming to, comes to, works out to, worked out to, in the end, after all, as usual, as always, you have,
    you've got, we've got, have got, our end, on our side, for the record, in the data, in our data, in our records,
    in there, out there, in general, generally, overall picture, big picture, high level, high-level, headline, plain,
    simple, please and thank you, how concentrated, someone, somebody, whichever, whatever, whoever, be so kind,
    so kind, kind enough, if you'd be so kind, would you be so kind as to, trouble you, trouble you for, bother you,
    bother you for, possible, if so, indeed, quite, very, pretty, certainly, definitely, probably, obviously, clearly,
    literally, anyways, either way, at any rate, in any case, once again, yet again, as such, i.e., e.g., namely,
    that is, etc, must, gonna, gotta, got to, have to, ought to, able to, going to, about to, let, think, guess,
    suppose, say, tell you what, believe, reckon, mentioned, a moment, a second, a sec, a minute, sec, one sec, hang on,
    hold on, build-up, build up, appreciate, when you're free, if you're free, when you have time, when free,
    at some point, can anyone, could anyone, does anyone know, anyone know, can anybody, does anybody know, many, much,
    a lot of, lots of, regards, best regards, kind regards, warm regards, sincerely, thanks and regards, have since,
    has since, everything that's, everything that is, understand, like to understand, to understand, get an idea of,
    a breakdown for me, see if, check if, check whether, whether, tell me if, if any]
  filler greeting: [hi, hello, hey, heya, hiya, yo, howdy, morning, good morning, afternoon, good afternoon, evening,
    good evening, gm, hi there, hey there, hello there, hi all, hey all, hi team, hey team, morning all, morning team,
    greetings, dear, dear team, dear all, dear bot, hello team, hello all, hi everyone]
  request: [show, show me, show us, give, give me, give us, gimme, get me, get us, tell, tell me, tell us, send,
    send me, send over, send us, sending, pull, pull up, pulling, pulling up, pull together, put together, fetch, grab,
    grabbing, find, find out, look up, look at, look into, take a look at, have a look at, check, check on, checking,
    see, seeing, display, provide, share with me, bring up, run, run me, calculate, compute, work out, figure out,
    dig up, shoot me, throw me, drop me, showing, giving, telling, getting, summarize, summarise, recap, identify,
    confirm, double check, double-check, report on, query, lay out, walk me through, go, try, use, using, put, sharing,
    send through, send across, ping me, shoot over, shoot, pass me, pass along, fire over, dig out, pull out, whip up,
    knock up, build, build me, make me, prepare, get, verify, sanity-check, find me, grab me, pull me, fetch me,
    let me see, let me have, bring me, hit me with, tally up, present, spit out, remind us, advise, share with us,
    let us know, inform me of, furnish, dig, dig it out]
  help: [help, what can you do, what can i ask, what can i ask you, what do you know, how do i use this,
    how does this work, what do you do, who are you, how do you work, get started, examples, what can you help with,
    what can you help me with]
  we: [we, us, we've, we're, we'd]
  we they: [they, they've, he, she]
  mine: [my, mine, myself]
  mine speaker: [my]
  of: [of, out of, worth of]
  possessive: ["'s", "'"]
  prep: [in, for, from, on, at, to, into, onto, during, over, across, through, thru, throughout, via, under, about,
    around, regarding, re, within, among, amongst, inside, as, up, out, off, toward, towards, between, based in,
    located in, living in, live in, lives in, based out of, headquartered in, coming from, originating from,
    belonging to, belong to, belongs to, in the case of, as for, when it comes to, with regard to, related to,
    associated with, attributed to, attributable to, tied to, tied up in, assigned to, falling under, falling in, abt]
  prep purpose: [for, ahead of, before the, before our, before my, in time for]
  prep across: [across]
  prep towards: [to]
  prep out: [out, "off"]
  prep among: [among, amongst]
  and: [and, "&", "+", plus, as well as, along with, alongside, together with, and also]
  and per slash: ["/"]
  and with_word: [plus]
  or: [or, and/or, either]
  but: [but, but then, though, although, however, while, whereas]
  comma: [",", ":", ";"]
  dash: ["-", "--", "->", "=>", "→"]
  stop: [".", "?", "!"]
  open: ["(", "["]
  close: [")", "]"]
  quote: ['"']
  be: [is, are, was, were, be, that's, it's, there's, there are, there is, there were, are there, were there, is there]
  be which: [what's, whats, what're, what is, what are, what was, what were]
  filler how: [how's, hows, how is, how are, how was, how were, how did, how has, how have, how does, how do, how're,
    where are we on, where are we at, where are we with, where do we stand on, where did we land on, where's]
  rel prep: [with, w/]
  rel: [that have, that has, that had, whose, where, having, for which, in which]
  rel that: [that]
  rel with_word: [with]
  that: [it, this, these, those, them, their, its, his, her, that one, this one, ones, the ones, the above, of those,
    of these, of them, of that, out of those]
  which rel: [which]
  which: [what, which one, which ones, which of, what kind of, what type of, what kinds of, what types of,
    are there any, were there any, is there any, wat, wht]
  who rel: [who, whom, who's, whos]
  who: [anyone, anybody]
  list: [list, list of, a list of, list out, listing, names of, the names of, name the, details, details of, detail,
    records, roster, line by line, itemize]
  all: [all, all of, all the, all our]
  total: [total, totals, in total, overall, altogether, all together, all told, all in, all-in, all up, in all,
    grand total, sum, sum of, sum up, summed, add up, added up, aggregate, in aggregate, totaling, totalling, totaled,
    totalled, tot, ttl, in sum, summed up, totaled up, total up, don't need the breakdown, don't need a breakdown,
    no need for a breakdown, no breakdown needed]
  total combined: [combined, together, one number, single number, a single number, one figure, single figure, as one,
    lumped together, one total, collectively, between them, put together]
  both: [both]
  distinct: [distinct, unique, different, separate, individual]
  now: [now, right now, currently, current, at the moment, at present, presently, as it stands, these days, as of now,
    as of right now, rn, atm, at this point, at this time, as things stand, at the minute, nowadays]
  ever: [ever, so far, thus far, to date, historically, historical, lifetime, in history, of all time, on the whole]
  name: [name, names]
  called: [called, named, titled, entitled]

  # Verbs that only say two things are related.
  verb have: [have, has, had]
  verb gain: [get, gets, got, gotten, win, won, gain, gained, acquire, acquired, create, created, added]
  verb: [make, makes, made, making, take, takes, took, taken, taking, take in, took in, place, places, placed, placing,
    put in, receive, receives, received, receiving, generate, generates, generated, generating, bring, brings, brought,
    bring in, brought in, brings in, bringing in, pull in, pulled in, rake in, raked in, rack up, racked up, ring up,
    rang up, handle, handles, handled, handling, process, processed, record, recorded, log, logged, logging, post,
    posted, book, booked, achieve, achieved, hit, reach, reached, saw, seen, come, comes, came, coming, went,
    went through, gone, give away, gave away, given away, gave, given, gave out, give out, hand out, handed out, carry,
    carries, carried, hold, holds, held, own, owns, owned, manage, manages, managed, serve, serves, served, offer,
    offers, offered, used, uses, incur, incurred, contribute, contributes, contributed, drive, drives, drove, driven,
    produced, earn, earns, earned, earning, win, won, gain, gained, acquire, acquired, work, works, worked, working,
    work with, worked with, deal with, dealt with, look after, looks after, cover, covers, covered, happen, happened,
    occur, occurred, exist, move, moved, ran, raise, raised, file, filed, submit, submitted, create, created, supply,
    supplies, supplied, provided, fall in, fall under, keep, employ, account for, accounts for, accounted for, make up,
    makes up, made up, represent, represents, represented, goes, going to be, managed to, tend to,
    took place, dealing with, processes, sent, handed, pulled, pulls, ended, run through, flow through, flowed through,
    come through, came through, come from, comes from, came from, give, gives, clock, clocked, notch, notched,
    notched up, chalk up, chalked up, run up, ran up, shift, shifted, put through, went out, go out, send out, sent out,
    host, hosted, welcome, welcomed, issue, issued, sit in, belong, live, lives, based, located, went into, go into,
    goes into, racking up, landing, doing business, did business, do business, consume, consumed, stay, stays, stayed,
    staying, come in, came in, coming in, comes in, put up, bagged, secured]
  verb rel contain: [include, includes, included, including, contain, contains, contained, containing, involve,
    involves, involved, involving, featuring]
  verb buy: [buy, buys, bought, buying, purchase, purchased, purchasing, shop, shopped]
  verb earn: [make, makes, made, making, earn, earns, earned, earning, take, took, taken, take in, took in, bring in,
    brought in, brings in, bringing in, pull in, pulled in, rake in, raked in, generate, generates, generated, ring up,
    rang up, sell, sells, sold, selling]
  verb takings: [earn, earns, earned, earning, bring in, brought in, brings in, bringing in, rake in, raked in, take in,
    took in]
  pay: [pay, pays, paid, paying, spend, spends, spent, spending, cost us, charge, charged, shell out, shelled out]
  pay charge: [charge, charged]
  pay agent_noun: [spender]
  pay agent_noun many: [spenders]

  # What to count, and in which unit.
  how_many: [how many, number of, the number of, no. of, no of, num of, num, "# of", count of, a count of, nr of,
    amount of, volume of, headcount of, count the, count how many, tally of]
  count: [count, counts, number, headcount, volume, tally, quantity, qty]
  count plain_number: [number, tally]
  how_much: [how much, how big, how large, how high]
  duration: [how long, how fast, how quickly, how quick, how much time]
  duration in_days: [how many days, in days]
  duration in_hours: [how many hours, in hours]
  duration in_minutes: [how many minutes, in minutes]
  money: [money, in money, money wise, money-wise, "$", "$$", "$$$", in $, $ wise, $-wise, $ amount, $ value, $ terms,
    in $ terms, in value, value wise, monetary, in cash terms, worth, bucks, total worth of, the worth of]
  money value_word: [value, values, amount, amounts, size]
  money how_much: [how much business]
  money valued: [value, worth, total worth of, the worth of]
  money usd: [dollar, dollars, usd, in dollars, in usd, dollar wise, dollar-wise, dollar amount, dollar value,
    dollar terms, in dollar terms]
  money eur: [euro, euros, eur, "€", in euros, in eur]
  money gbp: [pounds, gbp, "£", in pounds, in gbp, sterling, quid]
  money cny: [yuan, rmb, cny, "¥", in yuan, in rmb, in cny]
  percent share: ["%", percent, percentage, percentages, pct, per cent, "%age", in %, in percent, as a %, as a percent,
    as a percentage, as percentages, in percentage terms, percentage wise, "% wise"]
  percent rate: [rate, rates]
  absolute: [absolute, in absolute terms]

  # Groups.
  by: [by, broken down by, broken out by, split by, split out by, grouped by, group by, segmented by, sliced by, cut by,
    bucketed by, split across, split between, split into, spread across, distributed across, then by, and by]
  by basis: [based on, in terms of, according to, measured by, going by, on the basis of]
  by each: [each, every, for each, for every, in each, by each, each of, within each, from each, per each]
  by per: [per]
  respectively: [respectively, separately, individually, apiece, one by one, each one, each one's, for each of them,
    each of them]
  respectively split: [breakdown, break down, break up, break out, broken down, broken out, split, split up, split out,
    splits, group, grouped, distribution, distributed, spread, wise, level, drill down, drill into, drill in, break,
    down, dig into, slice it, slice that, slice this, cut it, cut that, cut this, dice it, dice that, dice this,
    slice and dice]
  hour: [hour, hours]
  day: [day, days, date, dates]
  week: [week, weeks, wk]
  month: [month, months, mth, mo, month end, month-end, month ends]
  quarter: [quarter, quarters, qtr, quarter end, quarter-end]
  year: [year, years, yr, year end, year-end]
  fiscal_quarter: [fiscal quarter, fiscal quarters, financial quarter, fq]
  fiscal_year: [fiscal year, fiscal years, financial year, financial years, fy]
  weekday: [weekday, day of week, day of the week, days of the week, day-of-week, dow]
  hour_of_day: [hour of day, hour of the day, time of day, hours of the day, time of the day]
  day_of_month: [day of month, day of the month]
  month_of_year: [month of the year, month of year, calendar month]
  hour periodic: [hourly, hour by hour]
  day periodic: [daily, day by day, day-by-day, day to day, day-to-day, on a daily basis, one point per day,
    one row per day, one line per day, one figure per day, one number per day, a line per day, a row per day,
    one day at a time]
  week periodic: [weekly, week by week, week-by-week, week to week, week-to-week, on a weekly basis, one point per week,
    one row per week, one line per week, one figure per week, one number per week, a line per week, a row per week,
    one week at a time]
  month periodic: [monthly, month by month, month-by-month, month to month, month-to-month, on a monthly basis,
    end of each month, end of every month, one point per month, one row per month, one line per month,
    one figure per month, one number per month, a line per month, a row per month, one month at a time]
  quarter periodic: [quarterly, quarter by quarter, quarter-by-quarter, quarter to quarter, on a quarterly basis,
    end of each quarter, end of every quarter, one point per quarter, one row per quarter, one line per quarter,
    one figure per quarter, one number per quarter, a line per quarter, a row per quarter, one quarter at a time]
  year periodic: [yearly, annually, annual, year by year, year-by-year, year to year, on a yearly basis,
    one point per year, one row per year, one line per year, one figure per year, one number per year, a line per year,
    a row per year, one year at a time]
  day periodic per: [a day]
  week periodic per: [a week]
  week whole_unit: [the week, the whole week, the full week, the entire week]
  month periodic per: [a month]
  month whole_unit: [the month, the whole month, the full month, the entire month]
  quarter periodic per: [a quarter]
  quarter whole_unit: [the quarter, the whole quarter, the full quarter, the entire quarter]
  year periodic per: [a year]
  year whole_unit: [the year, the whole year, the full year, the entire year]
  trend: [trend, trends, trended, trending, trendline, trend line, over time, through time, timeline, time series,
    trajectory, evolution, evolve, evolved, progression, history, curve]
  on_1: [monday, mondays]
  on_2: [tuesday, tuesdays]
  on_3: [wednesday, wednesdays]
  on_4: [thursday, thursdays]
  on_5: [friday, fridays]
  on_6: [saturday, saturdays]
  on_7: [sunday, sundays]
  on_6 on_7: [weekend, weekends]
  on_1 on_2 on_3 on_4 on_5: [weekdays, on a weekday]

  # Conditions.
  not: [not, "n't", isn't, aren't, wasn't, weren't, isnt, arent, wasnt, werent, don't, doesn't, didn't, dont, doesnt,
    didnt, haven't, hasn't, hadn't, havent, hasnt, neither, nor, not yet, yet to, failed to, waiting to, waiting to be,
    yet to be, still to, still to be, still have to, have yet to, has yet to]
  not never: [never, not once, not ever]
  not none: [no, without, w/o, zero, not a single, without any, nothing, none]
  not prefix: [non, non-]
  not except: [except, except for, excluding, exclude, excludes, excl, excl., ex, ex-, other than, apart from,
    aside from, besides, outside, outside of, not including, not counting, don't count, don't include, do not include,
    leave out, leaving out, take out, taking out, strip out, stripping out, filter out, ignoring, ignore, minus, omit,
    omitting, skip, all but, everything but, everyone but, everything except, everyone except, everywhere except,
    everywhere but, anything but, barring, sans, net of]
  not except drop: [drop, remove, removing, dropping, get rid of, lose, take away, take off, forget, forget about,
    scrap, clear]
  drop: [regardless of, no matter the, no matter which, never mind the]
  filter: [filter, filters, restriction, condition, limit]
  except_after: [excluded, left out, aside, removed, taken out, stripped out, filtered out]
  other: [other, others, the rest, rest of, else, everyone else, everything else, everywhere else, anywhere else,
    all the others, all others]
  gt: [">", more than, greater than, higher than, larger than, bigger than, longer than, heavier than, older than,
    above, over, exceed, exceeds, exceeded, exceeding, in excess of, north of, beyond, past, topped, surpassed,
    upwards of]
  ge: [">=", "≥", at least, no less than, no fewer than, not less than, a minimum of, minimum of, at or above,
    greater than or equal to]
  lt: ["<", less than, fewer than, lower than, smaller than, shorter than, cheaper than, younger than, below, under,
    south of, short of]
  le: ["<=", "≤", at most, no more than, not more than, up to, a maximum of, at or below, less than or equal to,
    not exceeding]
  eq be: ["=", "==", equal to, equals]
  eq filler: [exactly]
  ge_after: [or more, or above, or higher, or over, or greater, or better, or longer, and above, and up, and over, "+",
    plus]
  le_after: [or less, or fewer, or below, or lower, or under, and below, and under]
  between: [between]
  to: [to, and, "-", "~"]
  times: [times, time]
  times_1: [once]
  times_2: [twice]
  contains: [contain, contains, containing, include, includes, including, with the word, like, matching, mentioning,
    mentions]
  in_name: [in the name, in their name, in its name, in their names, in the title, in their title]
  starts_with: [start with, starts with, starting with, begin with, begins with, beginning with]
  ends_with: [end with, ends with, ending with, ending in, ends in, end in]
  blank: [blank, empty, missing, "null", unassigned, not set, unspecified]

  # Rankings.
  top: [top, leading, the top]
  top low: [bottom]
  top one: [number one, "#1", no. 1, no.1, first place, leader, leads, led, lead, winner, champion, came top, on top]
  top one low: [last place, dead last]
  most: [most, highest, largest, greatest, maximum, max, peak, peaked, heaviest, the most, most often, most frequent,
    most frequently, hardest]
  most size: [biggest, largest, most valuable, most important]
  most low: [least, lowest, fewest, minimum, min, lightest]
  most low size: [smallest]
  most best: [best, strongest, best performing, best-performing, top performing, top-performing, most successful,
    highest performing]
  most best low: [worst, weakest, poorest, worst performing, worst-performing, lowest performing]
  most busy: [busiest, most popular, most active, most common, most used, hottest, we use the most, we use most]
  most busy low: [quietest, least popular, least active, least common, least used]
  most speed: [slowest, longest]
  most speed low: [fastest, quickest, shortest, speediest]
  most price: [most expensive, priciest, costliest, dearest, highest priced, highest-priced]
  most price low: [cheapest, least expensive, lowest priced, lowest-priced]
  most change fall: [lost the most, loses the most, lost most]
  most change rise: [gained the most, gained most, added the most]
  performer: [performer]
  performer many: [performers]
  sort: [rank, ranked, ranking, rankings, ranks, sort, sorted, leaderboard, league table, in order, in order of,
    rank order, stack rank]
  sort descending: [descending, desc, high to low, highest to lowest, highest first, largest first, biggest first,
    most first, most to least, largest to smallest, biggest to smallest, top to bottom, top down, most to fewest,
    greatest to least, largest to least, most to lowest, decreasing order, descending order]
  sort descending best: [best to worst, best first]
  sort ascending: [ascending, asc, low to high, lowest to highest, lowest first, smallest first, least to most,
    smallest to largest, fewest first, fewest to most, least to greatest, smallest to biggest, increasing order,
    ascending order, bottom up, running low on, low on]
  sort ascending best: [worst to best, worst first]
  sort alphabetical: [alphabetical, alphabetically, a to z, a-z, sort by name, sorted by name, by name]
  sort yields: [order, ordered]
  first: [first, earliest, oldest, very first, first ever, first-ever, for the first time, first time, first-time]
  last: [last, latest, newest, most recent, most recently, last time, the last time, final]
  when: [when]
  new: [new, brand new, newly, net new]

  # Comparisons and derived figures.
  versus: [vs, vs., v, v., versus, against, compare, compared, compares, comparing, comparison, compared to,
    compared with, compare to, compare with, compares to, comparison of, in comparison to, in comparison with,
    relative to, stack up, stacks up, stack up against, stacked up against, head to head, stack up to, stacks up to,
    stacked up to, stack up with, measure up to, measure up against, as opposed to, set against, benchmarked against]
  versus than: [than]
  versus difference: [difference, diff, gap, differ]
  versus difference comparative: [more, higher, bigger, larger, greater, better, less, lower, fewer, smaller, worse,
    ahead of, behind, beat, outsell, outperform]
  change: [change, changes, changed, changing, delta, variance, movement, swing, up or down, go up or down,
    higher or lower, better or worse, more or less, increase or decrease, grow or shrink, rise or fall]
  change growth: [growth, grow, grows, grew, grown, growing]
  change growth percent: [growth rate, growth rates, rate of change]
  change rise: [increase, increased, increases, increasing, rise, rose, risen, rising, go up, went up, gone up,
    going up, jump, jumped, climb, climbed, gains, gainers, uplift, climbing, surged, spiked, pick up, picking up,
    ticked up, tick up, crept up, shot up, bounce back, bounced back]
  change improve: [improve, improved, improvement, improving, improves]
  change fall: [decrease, decreased, decreases, decreasing, decline, declined, declines, declining, fall, fell, fallen,
    falling, dropped, drop, drops, go down, went down, gone down, going down, shrink, shrank, shrunk, shrinking, dip,
    dipped, slipped, slipping, dipping, dropping off, tanked, slumped, slow down, slowed down, slowing down, tail off,
    tailed off, fell off, fall off, dropped off, drop off]
  up: [up]
  down: [down]
  yoy: [yoy, y/y, y-o-y, year over year, year-over-year, year on year, year-on-year]
  previous: [period over period, period-over-period, period on period, sequentially, sequential]
  previous step_quarter: [qoq, q/q, quarter over quarter, quarter-over-quarter, quarter on quarter, quarter-on-quarter]
  previous step_month: [mom, m/m, m-o-m, month over month, month-over-month, month on month, month-on-month]
  previous step_week: [wow, w/w, week over week, week-over-week, week on week, week-on-week]
  previous step_day: [dod, day over day, day-over-day, day on day]
  share: [share, shares, proportion, proportions, portion, fraction, contribution, mix, what part, concentration, slice,
    chunk, piece of the pie, how much of our, cut of]
  share sharing: [share]
  ratio: [ratio, ratio of]
  divided: [divided by, "÷"]
  running: [cumulative, cumulatively, running total, running sum, running totals, running, accumulated, cumulated]
  moving: [moving average, moving avg, rolling average, rolling avg, rolling mean, trailing average, moving averages]
  moving rolling: [rolling, moving]
  average: [average, avg, avg., mean, on average, averaged, averaging, averages, typical, typically, usually]
  average on_average: [on average]

  # Follow-ups.
  more: [what about, how about, what abt, how bout, and what about, what if, same for, same but, same thing,
    same thing for, same thing but, same question, the same, same, do the same, ditto, likewise, now for, now do,
    now show]
  more same: [same, the same, same for, same but, same thing, same thing for, same thing but, same question,
    do the same, ditto]
  so: [so, then, next, wait]
  instead: [instead, rather, actually, make it, make that, switch to, switch it to, switch that to, change to,
    change it to, change that to, swap to, swap it for, swap in, i meant, i mean, meant, i said, should be, redo,
    redo it, go back to, back to, scratch that, my bad, correction, nope, flip it to, change this to, switch this to,
    swap that for, swap that to, typo, i wanted, should have said, meant to say, flip it, flip that, the other way,
    other way round, conversely, wrong one, expand to, expand it to, expand that to, extend to, extend it to,
    extend that to, widen to, widen it to, widen that to, bump it to, bump that to, bump it up to, make this,
    try again with]
  not instead_of: [instead of, rather than, in place of]
  not except except_after: [don't count, doesn't count, do not count, shouldn't count]
  add: [add, also, too, as well, add in, throw in, tack on, additionally, in addition, further, on top of that, adding]
  add beside: [next to it, alongside it, beside it, next to that, side by side with]
  only: [only, just, only for, just for, solely, exclusively, alone, specifically, limit to, limited to, limit it to,
    restrict to, restricted to, restrict it to, filter to, filter for, filter on, filter by, filtered to, filter it to,
    filter that to, filter down to, narrow to, narrow it to, narrow it down to, narrow that to, narrow that down to,
    narrow down to, focus on, zoom in on, keep only, cut it to, trim it to, limit that to, limit this to,
    restrict that to, restrict this to, narrow this to, narrow this down to, filter this to, scope it to, scope that to,
    cut that to, keep it to, stick to, stick with]
  again: [again, once more, rerun, re-run, refresh]
  filler fresh: [new question, different question, another question, separate question, unrelated, unrelated question,
    separately though, new topic, different topic, switching gears, switching topics, changing topic, change of topic,
    changing the subject, on another note, on a different note, start over, moving on, something else, forget that,
    never mind, nevermind]
  filler aside: [i'm, i am, i've, hope, sorry, thanks, thank you, apologies]
  filler wanting: [needs]
  filler qualifier: [business, company, team, good, great, nice, fine, perfect, quick, full, whole, data, report, view,
    update, result, results, calendar, bot, period, standing, summary, picture]
  filler polite: [please, pls, plz, kindly, could, can, would]
  filler determiner: [the, a, an, our]
  filler speaker: [i, i'm, i am, i've, i was]
  filler occasion: [report, update]
  filler if: [if, whenever]
  filler if you: [if you]
  filler you: [you, u]
  filler thanks: [thanks, thank you, thx, ty, cheers, many thanks, thanks a lot, thanks so much, thank you so much, ok,
    okay, great, perfect, got it, cool, nice]
  filler how amount: [what do, what does, what did, what has, what have]

  # How to show it.
  show_chart: [chart, graph, plot, visual, visualize, visualise, visualization, diagram, as a chart, chart it, graph it,
    plot it, charted, plotted, draw]
  show_table: [table, as a table, in a table, table form, table format, tabular, tabulate, raw numbers, pivot table,
    crosstab, cross-tab, one table, the same table, matrix, grid]
  show_sql: [sql, the sql, the query, sql query, the sql behind, the query behind, what query did you run,
    what sql did you run]
  show_csv: [csv, as csv, csv file, export, download, export to csv, as a file]
  show_xlsx: [excel, xlsx, xls, spreadsheet, excel file, excel sheet, export to excel]
  chart_line: [line chart, line graph, line plot, as a line, as lines]
  chart_area: [area chart, area graph]
  chart_column: [column chart, column graph, as columns, vertical bars]
  chart_bar: [bar chart, bar graph, bar plot, barchart, as a bar, as bars, bars, horizontal bar, horizontal bars,
    horizontal bar chart]
  chart_grouped: [grouped bar, grouped bars, grouped bar chart, clustered bar chart]
  chart_stacked: [stacked, stacked bar, stacked bars, stacked bar chart, stacked chart, stacked column chart]
  chart_stacked100: [100% stacked, 100% stacked bar, 100% stacked bar chart]
  chart_combo: [combo chart, dual axis, dual-axis chart]
  chart_donut: [pie, pie chart, piechart, donut, donut chart, doughnut, doughnut chart]
  chart_scatter: [scatter, scatter plot, scatterplot, scatter chart]
  chart_heatmap: [heatmap, heat map]
  chart_funnel: [funnel chart, as a funnel]
  chart_waterfall: [waterfall, waterfall chart]

  # Orders to change the data. They count only at the start of a sentence.
  write: [mark, set, update, change, delete, remove, insert, create, cancel, edit, modify, rename, assign, reassign,
    approve, reject, refund, void, archive, erase, wipe, truncate, drop table, overwrite, reset, merge, close, reopen,
    raise, increase, decrease, lower, reduce, add, issue, fix, correct, adjust, upgrade, downgrade, deactivate, purge,
    bump, move, transfer, apply]
  write destroy: [delete, erase, wipe, truncate, purge, cancel, rename, mark, drop table]

  # An aside opens with one of these, or holds an occasion, and is skipped if nothing in it could change the answer.
  occasion: [deck, board deck, slide, slides, presentation, meeting, meetings, call, standup, stand-up, sync, review,
    qbr, mbr, wbr, all-hands, all hands, town hall, offsite, board, board meeting, board pack, newsletter, memo,
    writeup, write-up, doc, one-pager, "1:1", one-on-one, audit, planning, pitch, boss, ceo, cfo, coo, cmo, cto, vp,
    exec, execs, leadership, investors, investor, auditors, auditor, finance, accounting, management, stakeholders,
    colleague, dashboard, recap email, weekly report, monthly report, quarterly report, annual report, weekly update,
    monthly update, reference, context, a friend, email, recap, summary email, forecast call, catch-up, catchup,
    kickoff, retro, workshop, briefing, proposal, write up, notes, pack, committee, huddle, one on one, 1-1, 1on1,
    presentations, owners, director, directors, team meeting, leadership team, budget meeting, front desk, head office,
    hq, accountant, accountants, bookkeeper, controller, treasurer, shareholders, tax return]
  asking: [asking, asked, asks, wants, wants to know, is after, chasing, pinged, wondered, forgot, remember, prep,
    prepping, preparing, putting together, working on, writing, drafting, building, finishing, heading into,
    pulling together, getting ready, filling in, filling out, updating]
  asking wanting: [asked, asks, wants, wants to know, is asking, was asking, asked me, asked for, asked about, is after,
    would like, is looking for, keeps asking, requested, pinged me, wanted]

  # Words that one rule each looks for.
  aside qualifier: [happy]
  because: [because, so that, so i can, so we can, since i, as i, before i, "'cause"]
  lesser: [less, lower, fewer, smaller, worse, behind]
  people: [people, person, persons, individuals, ppl]
  goods: [stuff, goods, items, item, things]
  kind_word: [category, categories, segment, segments, market, markets, region, regions, area, type, types, line, lines,
    tier, sector, industry, space, side, range, brand, channel, division, department, office, plan, status, campaign,
    genre, music, vertical]
  remaining yields: [left, remaining, remain, left over, holding, sitting on]
  answers_to: [report to, reports to, reporting to, reported to, managed by]
  meets: [meet, meets, met, hit, hits, hitting, beat, beats, beating, reach, reached, achieve, achieved, ahead of]
  misses: [miss, missed, misses, missing, fell short of, behind, behind on]
  phrasal: [leave, take, leaving, taking, strip, cut, filter, keep]
  time_unit in_minutes yields: [minute, minutes, mins]
  time_unit in_seconds yields: [seconds, secs]
  alongside: [side by side, next to each other]
  prep against: ["on", from]
  verb course: [move, moved]
  rel place: [where]
  sort shortage: [running low on, low on]
  sort ascending shortage: [running low, running out, running out of, running short, running short of, short on]
  of lacking: [out of]
  none lacking: [run out of, ran out of, sold out of]
  filler crew: [team]
  membership: [fall in, falling in]
  how_many amount_of: [amount of, volume of]
  most speed pace: [slowest]
  most speed pace low: [fastest, quickest]
  moving turnover: [moving]
  filler here: [here]
  filler modal: [can, could, would, should, might]
  filler auxiliary: [do, does, did]
  which partitive: [which of, which one of]
  extent: [long, in length]
  # These change the question in a way that no rule reads.
  unread: [should have, could have, would have, should've, could've, would've, might have, supposed to, over the weekend,
    per head, per capita]
  unread yields: [owe, owes, owed, owing, give up, gave up, given up, let go, on hold, held up, hold up, hold back,
    held back, take back, took back, give back, gave back, put off, called off, go under, went under, ran out, run out]

# Everyday verbs, under the words that a model may use for the same act.
paraphrases:
  buy, purchase, order: [buy, buys, bought, buying, purchase, purchased, purchasing, shop, shopped]
  ship, dispatch, send: [go out, went out, gone out, goes out, go out the door, went out the door, out the door,
    sent out, send out, ship out, shipped out, dispatched]
  sign up, register, join, hire, enroll: [signed up, sign up, registered, joined, enrolled, onboarded]
  hire, join, start: [hired, recruited]
  resolve, close, solve: [solved, resolved, closed, closed out]
  open, create: [opened]
  sell, sale: [sell, sells, sold, selling]
  spend, pay: [spender, spenders]
  profit: [profitable]
  invoice, charge: [billed]

# Short forms, under the word that a model may have in full.
equivalents:
  quantity, qty: [units]
  revenue: [rev, revs, top line, top-line, topline]
  customer: [cust, custs, client, clients]
  category: [cat, cats]
  product: [prod, prods]
  department: [dept, depts]
  account: [acct, accts]
  employee: [emp, emps, staff, staff member, staff members, workers]
  supplier: [vendor, vendors]
  vendor: [supplier, suppliers]
  client: [customer, customers]
  transaction: [txn, txns]
  outstanding, unpaid, receivable: [owe us, owes us, owed to us, are we owed, we are owed, we're owed]
  satisfaction, csat: [how happy, how satisfied]
  age: [years old, aged, years of age]

irregular: {sold: sell, bought: buy, spent: spend, paid: pay, brought: bring, made: make, took: take, taken: take, gave: give, given: give, sent: send, lost: lose, won: win,
  held: hold, kept: keep, left: leave, lent: lend, built: build, drove: drive, driven: drive, flew: fly, flown: fly, rode: ride, ridden: ride, ran: run, saw: see, seen: see,
  taught: teach, wrote: write, written: write, met: meet, began: begin, begun: begin, withdrew: withdraw, withdrawn: withdraw, used: use, owed: owe, heard: hear, dealt: deal,
  admission: admit, submission: submit, subscription: subscribe, prescription: prescribe, resolution: resolve, application: apply, registration: register, redemption: redeem,
  attendance: attend, conversion: convert, consumption: consume, acquisition: acquire, departure: depart, closure: close, failure: fail, usage: use}
plurals: {ins: in, ups: up, people: person, children: child, men: man, women: woman, salespeople: salesperson, salesmen: salesman, statuses: statu, buses: bus, campuses: campu, bonuses: bonu,
  skus: sku, diagnoses: diagnosis, analyses: analysis, indices: index, shelves: shelf, leaves: leave, caches: cache, niches: niche, news: news, heroes: hero, cargoes: cargo}

# What people leave off a name.
metric_heads: [total, sum of, sum, number of, count of, num, average, avg, mean, total number of]
metric_tails: [amount, count, total, value, volume, sum, score]
date_words: [date, at, on, time, timestamp, datetime, day, dt, ts, date of, utc]
flag_words: [is, has, was, flag, with]
name_words: [name, code, label, desc, title]
table_affixes: [dim, fact, fct, tbl, stg, record, records, log, info, master]
too_general: [cost, name, id, number, date, time, at, "on", of, count, total, value, amount, rate, average, net, gross, per,
  code, key, new, first, last, day, month, year, line, lines, entry, detail, details, to, by, type id, in]

# Ordinary words that qualify a noun. They are never taken for part of a name, nor corrected into another word.
ordinary: [active, inactive, big, small, large, little, old, young, good, bad, great, high, low, key, major, minor,
  main, core, prime, premium, standard, regular, special, basic, top, vip, gold, silver, platinum, loyal, repeat,
  returning, returned, return, returns, lost, online, offline, digital, mobile, web, retail, wholesale, direct,
  indirect, local, global, domestic, foreign, international, national, regional, overseas, north, south, east, west,
  northern, southern, eastern, western, central, urban, rural, organic, natural, fresh, frozen, hot, cold, green, red,
  blue, black, white, free, paid, cheap, luxury, express, rush, urgent, fast, slow, late, early, open, closed, pending,
  cancelled, canceled, complete, failed, real, fake, test, trial, internal, external, private, public, corporate,
  personal, family, student, senior, junior, male, female, net, gross, tax, taxes, profit, margin, cost, costs, price,
  prices, budget, target, quota, goal, plan, forecast, bonus, commission, salary, refund, credit, cash, card, gift,
  bulk, custom, original, classic, seasonal, holiday, summer, winter, spring, autumn, night, home, house, store, shop,
  market, marketing, food, world, life, love, time, people, thing, things, stuff, way, service, services, support,
  group, trade, trading, import, imports, export, exports, contract, contact, county, produce, rating, stars, review,
  reviews, channel, source, region, state, industry, segment, type, status, age, gender, color, brand, model, median,
  lunch, dinner, coffee, weather, joke, recent, recently, lately, expected, planned, projected, estimated, potential,
  future, churn, churned, risk, damaged, broken, wrong, unusual, strange, happy, unhappy, sample, demo, partner, member,
  members, enterprise, government, season, lease, loss, losses, rent, stuck, quote, quality]
unit_days: [day]
unit_hours: [hour]
unit_minutes: [minute]
lengths_of_time: [time, days, minutes, hours, seconds, milliseconds, duration, length, tenure]
prices: [price, cost, fee, rent]
buying: [buy, order]
selling: [sell]
departments: [finance, accounting, accounts, sales, marketing, support, legal, hr, ops, operations, engineering, product,
  procurement, purchasing, payroll, audit, compliance, logistics, customer success]
lower_case_dates: [today, yesterday, tomorrow, tonight]
person_endings: [er, or, ee, ent, ist, ant, ian, man, person, rep, account, staff, guest, fan, nurse, coach, lead,
  contact, company, host, chef, crew, patron, clerk, subscriber]
not_persons: [order, tier, quarter, number, center, container, trailer, transfer, offer, voucher, folder, chapter,
  semester, sector, color, floor, sensor, department, payment, shipment, segment, event, treatment, appointment,
  equipment, component, document, enrollment, enrolment, apartment, plant, restaurant, variant, list, playlist, content,
  incident, rent, comment, assessment, seller, charger, server, meter, scooter, cluster, ledger, banner, tournament,
  error, register]
ages: [age]
bills: [charge, charges, bill, bills, fee, fees, cost, costs, expense, expenses]
outgoings: [cost, spend, expense, pay, paid, payroll, salary, wage, purchase]
places: [country, region, city, state, province, market, territory, location]
# Common words. In lower case and alone, they are not taken for part of a name.
common: [save, saved, head, back, front, end, side, point, part, piece, case, fact, hand, eye, face, heart, mind, body,
  man, men, woman, women, boy, girl, kid, kids, child, children, baby, friend, friends, mother, father, lady, king,
  help, call, ask, feel, leave, turn, start, stop, play, played, plays, hear, listen, talk, speak, read, write, written,
  walk, stay, wait, waiting, meet, open, shut, break, broke, fix, lose, losing, miss, pick, push, drop, throw, catch,
  fly, ride, burn, kill, die, dead, alive, born, care, hate, wish, dream, forget, believe, follow, lead, watch, learn,
  teach, send, cancel, deliver, delivered, delivery, release, released, stream, streams, skip, rate, rated, like, liked,
  far, near, away, ahead, long, short, wide, deep, hard, easy, heavy, light, dark, bright, soft, strong, weak, rich,
  poor, true, false, sweet, wild, crazy, sad, angry, safe, sick, tired, ready, busy, quiet, loud, clean, dirty, dry,
  wet, warm, often, always, sometimes, soon, forever, almost, before, after, until, behind, above, below, beyond, round,
  road, street, town, land, ground, field, hill, river, sea, water, fire, air, wind, rain, sun, moon, star, sky, earth,
  door, window, wall, room, floor, school, church, party, game, story, word, words, letter, book, page, paper, sign,
  power, force, war, peace, fight, trouble, problem, problems, pain, fear, luck, chance, reason, answer, truth, lie,
  secret, promise, job, deal, deals, sale, bill, billed, debt, loan, fee, fees, due, waste, damage, complaint,
  complaints, traffic, demand, supply, stock, size, weight, speed, distance, half, double, single, extra, spare, hit,
  hits, favorite, favourite, popular, original, modern, normal, usual, common, rare, wrong, bottom, middle, sing, sang,
  sung, wrote, perform]
unit_seconds: [second]
