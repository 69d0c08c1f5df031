import { element } from "./elements.js";
import { report } from "./words.js";

const [log, input, problem, unlock, tokenInput, compose, analysis, restart] = [
  "log", "text", "problem", "unlock", "token", "compose", "analysis", "restart",
].map((id) => document.getElementById(id));

// Not randomUUID, which a page served over plain HTTP lacks.
const randomId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

let conversation = `web-${randomId()}`;
let token = "";
let failed = null; // The last message, if it got no reply. Sent again it keeps its id, so it cannot count twice.
let queue = Promise.resolve(); // Messages go out one at a time, in the order in which they were written.

async function call(method, path, body) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  unlock.hidden = response.status !== 401;
  if (response.status === 401) throw new Error(token ? "That token is wrong." : "This bot needs its token.");
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The server answered ${response.status}.`);
  return answer;
}

function append(entry) {
  log.append(entry);
  log.scrollTop = log.scrollHeight;
}

function button(className, title, onClick) {
  const made = element("button", className, title);
  made.addEventListener("click", onClick);
  return made;
}

function showReply(bubble, reply) {
  const explain = () => {
    log.querySelector(".chosen")?.classList.remove("chosen");
    bubble.classList.add("chosen");
    analysis.replaceChildren(...report(reply));
  };
  bubble.addEventListener("click", explain);
  explain();
  for (const { text, buttons, custom } of reply.messages) {
    if (text) append(element("p", "bot", text));
    if (custom) append(element("pre", "bot", JSON.stringify(custom, null, 2)));
    if (buttons) {
      append(element("div", "choices", ...buttons.map(({ title, payload }) => button("", title, () => send(payload, title)))));
    }
  }
}

function send(text, title = text) {
  const message = failed?.text === text ? failed : { text, title, id: randomId() };
  failed = null;
  queue = queue.then(async () => {
    const bubble = element("button", "user", message.title);
    append(bubble);
    problem.hidden = true;
    try {
      showReply(bubble, await call("POST", "reply", { conversation, text, message_id: message.id, explain: true }));
    } catch (error) {
      bubble.remove();
      failed = message;
      input.value ||= text;
      problem.textContent = error.message;
      problem.hidden = false;
      (unlock.hidden ? input : tokenInput).focus();
    }
  });
}

compose.addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) send(input.value);
  input.value = "";
  input.focus();
});

input.addEventListener("keydown", (event) => {
  // Safari ends the composition before this event, and leaves only the key code 229 to tell by.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  compose.requestSubmit();
});

unlock.addEventListener("submit", (event) => {
  event.preventDefault();
  token = tokenInput.value.trim();
  tokenInput.value = "";
  unlock.hidden = problem.hidden = true;
  compose.requestSubmit();
});

restart.addEventListener("click", () => {
  queue = queue.then(async () => {
    // If this fails, the conversation expires by itself.
    if (log.firstChild) await call("DELETE", `conversations/${conversation}`).catch(() => {});
    conversation = `web-${randomId()}`;
    log.replaceChildren();
    analysis.replaceChildren();
    input.focus();
  });
});
