import { blocked, call, explain, send } from "./api.js";
import { $, el, fill } from "./dom.js";
import { showButtons, showReply } from "./reply.js";
import { has, say, translatePage } from "./words.js";

const KEPT_TURNS = 30; // over a reload, in this tab alone
const question = $("#question");

let chat = JSON.parse(sessionStorage.getItem("chat")); // {id, turns: [{said, reply}]}
let opening = null; // what is typed early waits for this
let running = null; // the AbortController of the turn under way
let lastTyped = "";

async function openChat() {
  running?.abort();
  chat = null;
  sessionStorage.removeItem("chat");
  fill($("#turns"));
  try {
    const { id, greeting } = await (await call("/v1/chats?greet=true", { method: "POST" })).json();
    chat = { id, turns: [] };
    fill($("#greeting"), showGreeting(greeting));
  } catch (error) {
    fill($("#greeting"), blocked(error));
  }
  $("#composer").hidden = !chat;
  focusQuestion();
}

function showGreeting({ headline, lines, buttons }) {
  return [
    el("img", { src: "/static/logo.svg", alt: "" }),
    el("h1", {}, say("welcome")),
    el("p.lead", {}, headline),
    showButtons(buttons, "next", press),
    el(
      "div.about",
      {},
      lines.map((line) => el("p", {}, line)),
    ),
  ];
}

function addTurn(said, content) {
  const turn = el("section.turn", {}, el("p.said", {}, said), content);
  fill($("#greeting"));
  $("#turns").append(turn);
  turn.scrollIntoView();
}

async function ask(said, message) {
  await opening;
  const asked = chat;
  if (!asked || running) return;
  const status = el("p.working", {}, say("step.supervise"));
  const onStep = (step) => has(`step.${step}`) && (status.textContent = say(`step.${step}`));
  addTurn(said, status);
  setRunning(new AbortController());
  try {
    const { reply } = await send(asked.id, message, running.signal, onStep);
    status.replaceWith(showReply(reply, press));
    if (message.button) settle(message.button);
    asked.turns = [...asked.turns, { said, reply }].slice(-KEPT_TURNS);
    sessionStorage.setItem("chat", JSON.stringify(asked));
  } catch (error) {
    if (error.status === 404) status.replaceWith(el("p.failed", { role: "alert" }, say("no_chat")));
    else if (running.signal.aborted) status.replaceWith(el("p.stopped", {}, say("stopped")));
    else {
      const retry = el("button", { onclick: () => ask(said, message) }, say("retry"));
      status.replaceWith(el("p.failed", { role: "alert" }, explain(error), retry));
    }
  } finally {
    setRunning(null);
  }
}

function press(button) {
  ask(button.label, { button: button.value });
  focusQuestion();
}

// A question is answered once, so its choices are spent.
function settle(value) {
  for (const { reply } of chat.turns) {
    const choices = reply.buttons.filter((button) => button.kind === "choice");
    if (choices.some((button) => button.value === value)) choices.forEach((button) => (button.settled = true));
  }
  for (const row of document.querySelectorAll(".buttons.choice")) {
    const buttons = [...row.children];
    if (buttons.some((button) => button.value === value)) buttons.forEach((button) => (button.disabled = true));
  }
}

function setRunning(controller) {
  running = controller;
  $("#send").hidden = !!running;
  $("#stop").hidden = !running;
}

// On a phone, the focus would raise the keyboard over the answer.
function focusQuestion() {
  if (matchMedia("(pointer: coarse)").matches) return;
  question.focus({ preventScroll: true });
}

function setQuestion(text) {
  question.value = text;
  fitQuestion();
}

function fitQuestion() {
  question.style.height = "auto";
  question.style.height = `${question.scrollHeight}px`;
}

$("#composer").onsubmit = (event) => {
  event.preventDefault();
  const text = question.value.trim();
  if (!text || running) return;
  lastTyped = text;
  setQuestion("");
  ask(text, { text });
};
question.oninput = fitQuestion;
question.onkeydown = (event) => {
  // An input method's own Enter picks a word. Safari sends it after the composition ends, marked only by 229.
  if (event.isComposing || event.keyCode === 229) return;
  if (event.key === "Enter" && !event.shiftKey) $("#composer").requestSubmit();
  else if (event.key === "ArrowUp" && !question.value) setQuestion(lastTyped);
  else if (event.key === "Escape") running?.abort();
  else return;
  event.preventDefault();
};
$("#stop").onclick = () => running?.abort();
$("#new").onclick = () => (opening = openChat());
translatePage(() => chat?.turns.length || running || (opening = openChat()));

if (chat) chat.turns.forEach(({ said, reply }) => addTurn(said, showReply(reply, press)));
else opening = openChat();
