# Each section maps a word to its value, or lists words that need none.
digit: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
  twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19,
  twenty: 20, thirty: 30, forty: 40, fourty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
ordinal: {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10,
  eleventh: 11, twelfth: 12, thirteenth: 13, fourteenth: 14, fifteenth: 15, sixteenth: 16, seventeenth: 17,
  eighteenth: 18, nineteenth: 19, twentieth: 20, thirtieth: 30}
scale: {dozen: 12, hundred: 100, thousand: 1000, grand: 1000, k: 1000, million: 1000000, mil: 1000000, mn: 1000000,
  mio: 1000000, billion: 1000000000, bn: 1000000000, trillion: 1000000000000}
# A scale only when written against the digits.
suffix: {m: 1000000, mm: 1000000, b: 1000000000}
# A number only before a scale.
article: {a: 1, half a: 0.5, a quarter of a: 0.25, a quarter: 0.25}
and: [and]
point: [point]
minus: [minus, negative]
ordinal_after: [st, nd, rd, th]
percent_after: {"%": 100, percent: 100, per cent: 100, pct: 100, "‰": 1000}
currency: {$: "", us$: USD, usd: USD, dollar: "", dollars: "", bucks: "", €: EUR, eur: EUR, euro: EUR, euros: EUR,
  £: GBP, gbp: GBP, ¥: "", rmb: CNY, cny: CNY, yuan: CNY, jpy: JPY, yen: JPY}
weak: [one, first, second]
# Phrases that hold a numeral and are no number.
ordinary: [which one, which ones, each one, this one, that one, no one, every one, one by one, per second]
