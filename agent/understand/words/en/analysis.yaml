# Words that ask for an analysis. A key may name several roles. Whatever the model itself calls by the same words wins.

# These ask for a method. A weak one counts only with a movement (why), a period to come (forecast) or a table (segments).
why: [why, why's, why on earth, how come, what's behind, what is behind, what was behind, what's driving, what is driving, what drove,
  what caused, what's causing, what is causing, what explains, what led to, what contributed to, root cause, root causes,
  root cause analysis, driver analysis, attribution analysis, variance analysis]
why weak noun: [reason, reasons, cause, causes, driver, drivers]
why weak: [explain, explanation, the reason behind, the reasons behind, caused, drove, driving, main driver,
  main drivers, key drivers, behind, contributed to, account for, accounts for, responsible for, diagnose,
  investigate]
why move: [what happened to, what happened with, what's happening with, what's happening to, what's wrong with, what went wrong with,
  what changed in, what changed with]
forecast: [forecast, forecasts, forecasted, forecasting, predict, predicted, prediction, predictions, projected, projection,
  projections, extrapolate, outlook]
forecast weak: [will, project, going to]
forecast weak expectation: [expect, expected, estimate, estimated]
anomalies: [anomaly, anomalies, anomalous, anomaly detection, detect anomalies, outlier, outliers, unusual, abnormal, anything odd,
  anything strange, anything weird, anything off, out of the ordinary, irregularities, spikes, spikes or dips, spikes and dips,
  spikes or drops, unusual spikes, unusual drops, unusual dips, unusual changes]
segments: [rfm, rfm analysis, rfm segments, rfm segmentation, rfm model]
segments weak: [segment, segments, segmentation, cluster]
retention: [cohort, cohorts, cohort analysis, cohort retention, retention cohorts, retention by cohort, retention analysis,
  retention curve, retention matrix, retention, retention rate, retention rates]
report: [business review, business report, performance review, performance report, executive summary, operating review]
report week: [weekly business review, weekly business report, weekly review, weekly report, wbr]
report month: [monthly business review, monthly business report, monthly review, monthly report, mbr]
report quarter: [quarterly business review, quarterly business report, quarterly review, quarterly report, qbr]
report year: [annual business review, annual review, annual report, yearly review, yearly report, year in review]

# What the asker believes happened.
move rose: [up, go up, goes up, went up, gone up, going up, rise, rises, rose, risen, rising, increase, increases, increased,
  increasing, grow, grows, grew, grown, growing, growth, jump, jumped, spike, spiked, surge, surged, soar, soared, climb, climbed,
  higher, shoot up, shot up, pick up, picked up, uptick, rebound, rebounded]
move fell: [down, go down, goes down, went down, gone down, going down, fall, falls, fell, fallen, falling, drop, drops, dropped,
  dropping, drop off, decrease, decreases, decreased, decreasing, decline, declines, declined, declining, dip, dipped, shrink,
  shrank, shrunk, shrinking, slump, slumped, plunge, plunged, plummet, plummeted, tank, tanked, crash, crashed, slip, slipped,
  lower, fewer, collapse, collapsed]
move better: [improve, improved, improving, improvement, better, get better, got better]
move worse: [worse, get worse, got worse, worsen, worsened, deteriorate, deteriorated]
move: [change, changes, changed, changing, move, moved, movement, shift, shifted, swing, differ, different, difference, variance,
  fluctuate, high, low, weak, strong, bad, flat, slow down, slowed down, slowdown]
negation: [not, "n't", didn't, didnt, hasn't, haven't, isn't, aren't, wasn't, weren't, doesn't]
degree: [so, so much, so sharply, so badly, such, this much, that much, a lot, sharply, suddenly, sudden, big, sharp, huge,
  significantly, dramatically, slightly, happen, happened]
than: [than]
remark: [that's unusual, that is unusual, how unusual, that's an outlier]
purpose: [for the, for my, for our, in the, in my, in our, ahead of, before the]

# Words that say nothing more, beside their method.
for_why: [analyze, analyse, analysis, understand, main]
for_forecast: [likely, do you think]
for_anomalies: [detect, spot, flag, activity, patterns, values, happen, happened]
for_segments: [analyze, analyse, analysis, base]
for_retention: [analyze, analyse, analysis]
for_report: [write, prepare, generate, create, build]
for_forecast rest_of year: [rest of the year, rest of this year, remainder of the year, end of the year, end of year, year end]
for_forecast rest_of quarter: [rest of the quarter, rest of this quarter, end of the quarter, end of quarter, quarter end]
for_forecast rest_of month: [rest of the month, rest of this month, end of the month, end of month, month end]

# Who is segmented or retained when the question does not say, if the model knows the word.
subjects: [customer, user, member, account, client]
