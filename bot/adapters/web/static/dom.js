// The only way that the pages make elements. A string child becomes a text node, never markup.
export function el(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  element.classList.add(...classes);
  element.append(...shown(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...shown(children));
}

export const $ = (selector) => document.querySelector(selector);

const shown = (children) => children.flat().filter(Boolean);

export function table({ header, rows, numeric = [], has_total }) {
  const cell = (tag, content, at, properties) => el(numeric[at] ? `${tag}.number` : tag, properties, content);
  const head = el(
    "tr",
    {},
    header.map((text, at) => cell("th", text, at, { scope: "col" })),
  );
  const body = rows.map((row) =>
    el(
      "tr",
      {},
      row.map((content, at) => cell("td", content, at)),
    ),
  );
  return el("div.scroller", {}, el(has_total ? "table.totalled" : "table", {}, el("thead", {}, head), el("tbody", {}, body)));
}
