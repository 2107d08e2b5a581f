import { el } from "./dom.js";
import { has, language, say } from "./words.js";

// The token comes after the #, which a browser sends to nobody, and then leaves the address bar.
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    sessionStorage.setItem("token", token);
    history.replaceState(null, "", location.pathname);
  }
  return token;
}
takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());

export class Problem extends Error {
  constructor(status, detail) {
    super(has(`problem.${status}`) ? say(`problem.${status}`) : detail || say("problem.other"));
    this.status = status;
  }
}

export const explain = (error) => (error instanceof Problem ? error.message : say("problem.offline"));

export async function call(path, { json, accept = "*/*", ...options } = {}) {
  const token = sessionStorage.getItem("token");
  const headers = { Accept: accept, "Accept-Language": language };
  if (token) headers.Authorization = `Bearer ${encodeURI(token)}`;
  if (json) headers["Content-Type"] = "application/json";
  const response = await fetch(path, { headers, body: json && JSON.stringify(json), ...options });
  if (!response.ok) throw new Problem(response.status, (await response.json().catch(() => ({}))).detail);
  return response;
}

// Reads server-sent events by hand, since EventSource can neither post nor send a token.
export async function send(chat, json, signal, onStep) {
  const options = { method: "POST", accept: "text/event-stream", json, signal };
  const response = await call(`/v1/chats/${chat}/messages?max_rows=0`, options);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop();
    for (const event of events) {
      const [, name, data] = event.match(/^event: (\w+)\ndata: (.*)/s) ?? [];
      if (name === "step") onStep(JSON.parse(data).step);
      if (name === "answer") return JSON.parse(data);
      if (name === "error") throw new Problem(500, JSON.parse(data).detail);
    }
  }
  throw new Error("the stream was cut");
}

// What a page shows in place of its content: a way to give a token, if that is what it lacks.
export function blocked(error) {
  const why = el("p", { role: "alert" }, error.status === 401 ? say("locked_how") : explain(error));
  if (![401, 403].includes(error.status)) return el("div.notice", {}, why);
  const input = el("input", { type: "password", autocomplete: "off", required: true });
  input.ariaLabel = input.placeholder = say("token");
  const onsubmit = (event) => {
    event.preventDefault();
    sessionStorage.setItem("token", input.value.trim().split("#token=").pop());
    location.reload();
  };
  const form = el("form", { onsubmit }, input, el("button.primary", {}, say("unlock")));
  return el("div.notice", {}, error.status === 401 && el("h1", {}, say("locked")), why, form);
}
