// A reply, with the same parts and in the same order as on Slack and Feishu.
import { call, explain } from "./api.js";
import { el, table } from "./dom.js";
import { say, tagOf } from "./words.js";

export function showReply(reply, onPress, heading = "h2") {
  return el(
    "article.reply",
    { lang: tagOf(reply.language) },
    el(heading, {}, reply.headline),
    reply.lines.map((line) => el("p", {}, line)),
    (reply.chart || reply.table) &&
      el("div.figures", {}, reply.chart && showChart(reply.chart), reply.table && showTable(reply.table)),
    reply.code && showCode(reply.code),
    reply.sections.map((section) => showReply(section, onPress, "h3")),
    reply.file && showFile(reply.file),
    reply.footer && el("p.footer", {}, reply.footer),
    ["choice", "next", "tool"].map((kind) => showButtons(reply.buttons, kind, onPress)),
  );
}

export function showButtons(buttons, kind, onPress) {
  const show = (button) =>
    el("button", { value: button.value, disabled: button.settled, onclick: () => onPress(button) }, button.label);
  const row = buttons.filter((button) => button.kind === kind).map(show);
  return row.length > 0 && el(`div.buttons.${kind}`, {}, row);
}

function showChart({ url, alt }) {
  const frame = el("figure.chart.loading");
  fetchObject(url)
    .then(async (src) => {
      const image = el("img", { src, alt });
      await image.decode();
      frame.append(image);
    })
    .catch(() => frame.append(el("figcaption", {}, `${say("no_chart")} ${alt}`)))
    .finally(() => frame.classList.remove("loading"));
  return frame;
}

function showTable(content) {
  return el("div.rows", {}, table(content), content.caption && el("p.caption", {}, content.caption));
}

function showCode(code) {
  const copy = el("button.quiet", {}, say("copy"));
  copy.onclick = () => navigator.clipboard.writeText(code).then(() => (copy.textContent = say("copied")));
  return el("div.code", {}, copy, el("pre", {}, code));
}

function showFile({ url, name, size }) {
  const note = el("small", {}, say("download", { size: Math.ceil(size / 1000) }));
  const onclick = () =>
    fetchObject(url).then(
      (href) => el("a", { href, download: name }).click(),
      (error) => (note.textContent = error.status === 404 ? say("no_file") : explain(error)),
    );
  return el("button.file", { onclick }, el("b", {}, name.split(".").pop()), el("span", {}, name, note));
}

const fetchObject = async (url) => URL.createObjectURL(await (await call(url)).blob());
