// The front page: starts one, answers an invitation, enters a tournament, or signs out.

import { newKey, play, post } from "./api.js";
import { byId, say } from "./dom.js";

// The key stays while an answer is awaited or the next page loads, so that a second tap or a
// retry starts no second game.
let key = newKey();
addEventListener("pageshow", () => (key = newKey()));

async function send(path, line) {
  say("One moment…");
  try {
    const answer = await play(path, { key, lines: [line] });
    if (answer.game) return location.assign(`/games/${answer.game}`);
    if (answer.result === "ran") return location.reload();
    key = newKey();
    byId("message").innerHTML = answer.html;
  } catch (problem) {
    if (!problem.mayPass) key = newKey();
    say(problem.message);
  }
  byId("message").scrollIntoView({ block: "nearest" });
}

for (const form of document.querySelectorAll("form[data-kind]")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const { seat, ...options } = Object.fromEntries(new FormData(form));
    const bots = Array(Number(form.dataset.others)).fill("VS BOT");
    const pairs = Object.entries(options).map((pair) => pair.join("="));
    send("/play", ["NEW", form.dataset.kind, "AS", seat, ...bots, ...pairs].join(" "));
  };
}

for (const answer of document.querySelectorAll("button[data-line]")) {
  const { game, line } = answer.dataset;
  answer.onclick = () => send(game ? `/games/${game}/play` : "/play", line);
}

byId("sign-out")?.addEventListener("click", () => {
  post("/sign-out").then(
    () => location.reload(),
    (problem) => say(problem.message),
  );
});
