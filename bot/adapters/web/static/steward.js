import { blocked, call } from "./api.js";
import { $, el, fill } from "./dom.js";
import { showSubscriptions, showTraces, showVersions, write } from "./lists.js";
import { has, say, translatePage } from "./words.js";

const PERIODS = [1, 7, 30, 90];
const LISTS = {
  unanswered: showTraces,
  bad_votes: showTraces,
  traces: showTraces,
  subscriptions: showSubscriptions,
  versions: showVersions,
};

let days = 7;
let list = "unanswered";

async function load() {
  try {
    const overview = await (await call(`/v1/steward?days=${days}`)).json();
    const focused = document.activeElement.id;
    $("#chat").hidden = !overview.local;
    const { usage, model_problem } = overview;
    const warning =
      model_problem && el("div.card.warning", {}, el("h2", {}, say("model_problem")), el("pre", {}, model_problem));
    fill($("main"), showHeading(overview), warning, showTiles(usage), showCharts(usage), showLists(overview));
    document.getElementById(focused)?.focus();
  } catch (error) {
    fill($("main"), blocked(error));
  }
}

// One of several: a row of buttons, of which one is pressed.
function picker(style, options, current, label, onPick) {
  const buttons = options.map((option) =>
    el("button", { id: `${style}-${option}`, ariaPressed: option === current }, label(option)),
  );
  buttons.forEach((button, at) => {
    button.onclick = () => {
      buttons.forEach((other) => (other.ariaPressed = other === button));
      onPick(options[at]);
    };
  });
  return el(`div.${style}`, {}, buttons);
}

function showHeading({ model, timezone }) {
  const label = (count) => (count === 1 ? say("today") : say("days", { count }));
  const onPick = (count) => {
    days = count;
    load();
  };
  const title = el(
    "div",
    {},
    el("h1", {}, say("steward_title")),
    el("p", {}, say("steward_about", { model, timezone })),
  );
  return el("div.heading", {}, title, picker("periods", PERIODS, days, label, onPick));
}

function showTiles(usage) {
  const { answered = 0, clarify = 0 } = usage.statuses;
  const tile = (name, value, note) =>
    el("div.card.tile", {}, el("h2", {}, say(`tile.${name}`)), el("b", {}, value), el("p", {}, note));
  const cost = write.number(usage.cost, { style: "currency", currency: "USD" });
  return el(
    "div.tiles",
    {},
    tile("turns", write.number(usage.turns), say("tile.people", { count: write.number(usage.people) })),
    tile(
      "answered",
      write.share(answered, usage.turns),
      say("tile.asked_back", { share: write.share(clarify, usage.turns) }),
    ),
    tile("helpful", write.share(usage.helpful, usage.helpful + usage.unhelpful), say("tile.votes", usage)),
    tile("median", write.ms(usage.median_ms), say("tile.median_note")),
    tile("model_calls", write.number(usage.model_calls), say("tile.cost", { cost })),
  );
}

function bar(style, side, fraction) {
  const element = el(`i.${style}`);
  element.style[side] = `${100 * fraction}%`;
  return element;
}

function showCharts({ days, routes, turns }) {
  const most = Math.max(1, ...days.map((day) => day.turns));
  const step = Math.ceil(days.length / 7);
  const columns = days.map(({ day, turns, unanswered }, at) => {
    const title = say("day_summary", { day: write.day(day), turns, unanswered });
    return el(
      "div",
      { title, role: "img", ariaLabel: title },
      days.length <= 7 && el("b", {}, write.number(turns)),
      bar("missed", "height", unanswered / most),
      bar("served", "height", (turns - unanswered) / most),
      (days.length - 1 - at) % step === 0 && el("small", {}, write.day(day)),
    );
  });
  const legend = el(
    "p.legend",
    {},
    ["served", "missed"].map((key) => el("span", {}, el(`i.${key}`), say(key))),
  );
  const rows = Object.entries(routes).flatMap(([route, count]) => [
    el("span", {}, has(`route.${route}`) ? say(`route.${route}`) : route),
    bar(route === "none" ? "missed" : "served", "width", count / Math.max(...Object.values(routes))),
    el("span.number", {}, write.number(count)),
  ]);
  return el(
    "div.charts",
    {},
    el("section.card", {}, el("header", {}, el("h2", {}, say("by_day")), legend), el("div.columns", {}, columns)),
    el(
      "section.card",
      {},
      el("h2", {}, say("by_route")),
      turns ? el("div.routes", {}, rows) : el("p.empty", {}, say("empty")),
    ),
  );
}

function showLists(overview) {
  const panel = el("div.panel");
  const show = (name) => {
    list = name;
    fill(
      panel,
      overview[name].length ? LISTS[name](overview[name], overview.timezone) : el("p.empty", {}, say("empty")),
    );
  };
  const count = ({ length }) => (length === 100 ? "100+" : String(length));
  const label = (name) => [say(`list.${name}`), el("small", {}, count(overview[name]))];
  show(list);
  return el("section.card.lists", {}, picker("tabs", Object.keys(LISTS), list, label, show), panel);
}

translatePage(load);
load();
