import { $ } from "./dom.js";

const wording = await (await fetch("/static/words.json")).json();

export let language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const tagOf = (language) => (language === "zh" ? "zh-Hans" : "en");

export const has = (key) => key in wording[language];

export const say = (key, values) => wording[language][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

// Words the page's fixed parts, now and after each switch of language.
export function translatePage(onSwitch) {
  translate();
  $("#language").onclick = () => {
    language = language === "zh" ? "en" : "zh";
    localStorage.setItem("language", language);
    translate();
    onSwitch();
  };
}

function translate() {
  document.documentElement.lang = tagOf(language);
  for (const [data, property] of [
    ["text", "textContent"],
    ["label", "ariaLabel"],
    ["placeholder", "placeholder"],
  ]) {
    for (const element of document.querySelectorAll(`[data-${data}]`)) element[property] = say(element.dataset[data]);
  }
}
