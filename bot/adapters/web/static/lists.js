// The steward page's lists.
import { el, table } from "./dom.js";
import { language, say } from "./words.js";

export const write = {
  number: (value, options) => value.toLocaleString(language, { currencyDisplay: "narrowSymbol", ...options }),
  share: (part, whole) => (whole ? write.number(part / whole, { style: "percent" }) : "–"),
  ms: (ms) => (ms === null ? "–" : `${write.number(Math.round(ms))} ms`),
  day: (day) => new Date(day).toLocaleDateString(language, { month: "short", day: "numeric", timeZone: "UTC" }),
  time: (at, timeZone) =>
    at
      ? new Date(at).toLocaleString(language, {
          month: "short",
          day: "numeric",
          hour: "2-digit",
          minute: "2-digit",
          hour12: false,
          timeZone,
        })
      : "–",
};

const badge = (state) => el(`span.badge.${state}`, {}, say(`state.${state}`));

export function showTraces(traces, timezone) {
  return traces.map(({ record, read_as }) => {
    const asked = record.question || read_as || `(${record.intent?.name ?? record.intent?.kind ?? say("pressed")})`;
    const unknown = record.unknown.map((word) => el("mark", {}, word));
    const summary = el(
      "summary",
      {},
      el("span.asked", {}, asked, unknown),
      el("span.who", {}, record.asker.email ?? record.asker.id),
      el("time", { dateTime: record.at }, write.time(record.at, timezone)),
      badge(record.status),
    );
    return el("details", {}, summary, showTrace(record, read_as));
  });
}

function showTrace(record, read_as) {
  const steps = Object.entries(record.timings).map(([step, ms]) => `${step} ${ms.toFixed(1)}`);
  const facts = {
    read_as,
    reason: record.reason,
    sql: record.sql && el("pre", {}, record.sql),
    rows: record.rows?.toString(),
    checks: record.checks.join(", "),
    time: [write.ms(record.ms), ...steps].join(" · "),
    model_calls: record.model_calls > 0 && say("trace.tokens", record),
    version: record.model_version,
    where: record.chat_id,
    replay: el("pre", {}, `threadcount trace ${record.id.slice(0, 12)}`),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return el(
    "dl",
    {},
    known.flatMap(([name, value]) => [el("dt", {}, say(`trace.${name}`)), el("dd", {}, value)]),
  );
}

const headings = (...names) => names.map((name) => say(`column.${name}`));

export function showSubscriptions(subscriptions, timezone) {
  const rows = subscriptions.map((each) => [
    each.content,
    each.owner,
    each.schedule,
    `${each.platform} · ${each.channel ?? say("direct")}`,
    write.time(each.next_run, timezone),
    [badge(each.problem ? "failing" : each.state), each.problem && el("small", {}, each.problem)],
  ]);
  return table({ header: headings("content", "owner", "schedule", "where", "next_run", "state"), rows });
}

export function showVersions(versions, timezone) {
  const rows = versions.map((each) => [
    [each.version, each.rollback && el("small", {}, say("rollback"))],
    el("pre", {}, each.digest),
    write.time(each.published_at, timezone),
    each.published_by ?? "–",
    each.active && badge("in_use"),
  ]);
  return table({ header: headings("version", "digest", "published", "by", "state"), rows });
}
