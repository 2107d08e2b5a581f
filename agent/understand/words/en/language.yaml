# Small words that show a sentence to be English, whatever names it holds.
[the, of, for, in, on, at, to, from, with, without, by, per, and, or, is, are, was, were, do, does, did, has, have,
 how, what, which, who, when, why, many, much, show, give, list, me, we, our, us, you, this, that, last, each, about,
 only, just, excluding, except, since, between, compare, please, today, yesterday, month, year, week, quarter]
