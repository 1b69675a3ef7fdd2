// The board's page: loads a position, follows the game, and joins the page's parts and controls.

import { get, pause } from "./api.js";
import { button, byId, element, say } from "./dom.js";
import { GameMap } from "./map.js";
import { Notices } from "./notices.js";
import { asMessage, Plan } from "./plan.js";
import { Planning } from "./planning.js";
import { Playing } from "./playing.js";
import { askForCode, isCodeAwaited } from "./sign-in.js";
import { Story } from "./story.js";
import { showTips } from "./tips.js";
import { Work } from "./work.js";

const RETRY_SECONDS = 3;
const base = location.pathname;
const map = new GameMap();
const notices = new Notices();
const work = new Work(explain);
// What the page's parts share. `state` is the judge's last word on the game (web/state.py).
const board = { base, map, notices, work, state: null, plan: null };
const story = new Story(map, base, work.run);
const planning = new Planning(board, addCommand);
const playing = new Playing(board, planning, refresh);
let tab = "orders";
let retry;

// The position

// Loads the position as it now stands. An unanswered press of Play is settled first.
// News that leaves the position as it was, such as a message, does not disturb an order being made.
async function refresh({ answer, isNews } = {}) {
  if (answer) tab = "orders";
  const before = board.state;
  const state = await loadState(before?.letters);
  // An old report's plan is kept apart, so that it cannot replace the present one.
  const name = [state.name, state.seat, state.isStale ? "old" : "now"].join(" ");
  board.plan ??= new Plan(name, () => work.queue(refresh));
  if (state.mayAct) notices.reportTo(`${base}/seen`);
  if (board.plan.saved.isSent && state.mayAct) {
    board.state ??= { ...state, letters: 0 };
    return playing.sendPlan();
  }
  board.state = state;
  const hasMoved = before?.version !== state.version;
  const isUndisturbed = isNews && !hasMoved;
  if (!isUndisturbed) say();
  showState(state);
  const numbers = notices.show(state.notices, answer);
  planning.carryOver();
  if (hasMoved) story.forgetChapter();
  if (hasMoved || (tab === "orders" && !isUndisturbed)) await showTab(tab);
  if (hasMoved) {
    if (before?.turn !== state.turn && tab === "orders") map.openOnAction();
    map.tell([]);
    const tips = state.mayPlan ? await get(`${base}/tips`) : { tips: [] };
    showTips(`${state.kind} ${state.seat}`, tips);
  }
  notices.markShown(numbers);
}

// If the seat or the link is gone, the judge's own page says so, in place of a dead board.
async function loadState(after) {
  try {
    return await get(`${base}/state`, after ? { after } : {});
  } catch (problem) {
    if (problem.status === 404 && board.state) location.reload();
    throw problem;
  }
}

function showState(state) {
  document.documentElement.style.setProperty("--accent", state.accent);
  document.title = `${state.owes ? "● " : ""}${state.headline} · ${state.name}`;
  byId("headline").textContent = state.headline;
  byId("masthead").textContent = [state.masthead, state.due && `due ${state.due}`]
    .filter(Boolean)
    .join(" · ");
  byId("credit").textContent = state.credit;
  byId("typing").hidden = !state.mayAct && !state.mayPlan;
  byId("messages").replaceChildren(
    ...(state.messages ?? [])
      .toReversed()
      .map(({ author, text }) => element("blockquote", {}, element("b", {}, `${author}: `), text)),
  );
  if (state.isStale) {
    say(
      "The game has moved on since this report. Use your latest report, or sign in.",
      button("Sign in", openSignIn),
    );
  }
}

async function showTab(name) {
  tab = name;
  for (const each of document.querySelectorAll("[role=tab]")) {
    const panel = each.getAttribute("aria-controls");
    each.setAttribute("aria-selected", panel === name);
    byId(panel).hidden = panel !== name;
  }
  planning.chooser.isActive = name !== "story";
  if (name === "story") return story.open({ isPlayer: board.state.mayAct || board.state.isLink });
  if (name === "report") byId("report-body").innerHTML = await get(`${base}/report`);
  await planning.check();
}

// Waits for the judge's next letter to this player, for as long as the page is open.
async function follow() {
  for (;;) {
    const known = board.state.letters;
    try {
      const { letters } = await get("/news", { letters: known });
      await work.finished();
      if (letters !== board.state.letters) await work.queue(() => refresh({ isNews: true }));
      if (letters !== known && board.state.letters === known) await pause(RETRY_SECONDS);
    } catch (problem) {
      if (problem.status === 401) return explain(problem);
      await pause(RETRY_SECONDS);
    }
  }
}

// Says why a task failed, and tries again if the cause may pass.
async function explain(problem) {
  if (problem.status === undefined) reportError(problem);
  if (problem.status === 409) return refresh().catch(explain);
  if (problem.status === 401) {
    const signIn = button("Sign in", () => location.reload());
    return say(problem.message, signIn);
  }
  if (!problem.mayPass) return say(problem.message);
  const isSent = board.plan?.saved.isSent;
  const fate = isSent ? "Your orders will run once, and only once." : "Your plan is kept.";
  say(`${problem.message} ${fate} Trying again…`);
  if (board.plan) planning.show();
  clearTimeout(retry);
  retry = setTimeout(() => work.queue(refresh), RETRY_SECONDS * 1000);
}

// Controls

// A command that only asks is sent at once. Any other joins the plan, to be sent with Play.
async function addCommand(line) {
  if (line === "SUGGEST" && planning.entries.length)
    return say("A suggestion is a whole turn. Play or empty your plan first.");
  if (line === "SUGGEST" && board.state.mayAct) return playing.sendLine(line);
  await planning.add({ line });
  byId("planned").scrollIntoView({ block: "nearest" });
}

function addMessage(text) {
  const line = asMessage(text);
  return board.state.mayAct ? playing.sendLine(line) : addCommand(line);
}

// The box is emptied at once, so that a double tap finds nothing. The text comes back if
// `use(line)` fails or gives false, unless it has reached the plan.
function takeTyped(use) {
  const box = byId("line");
  const line = box.value.trim();
  if (!line) return box.focus();
  box.value = "";
  work.queue(async () => {
    const planned = planning.entries.length;
    let isTaken = false;
    try {
      isTaken = (await use(line)) !== false;
    } finally {
      if (!isTaken && planning.entries.length <= planned) box.value ||= line;
    }
  });
}

function openSignIn() {
  byId("sign-in-dialog").showModal();
}

for (const each of document.querySelectorAll("[role=tab]")) {
  each.onclick = () => work.queue(() => showTab(each.getAttribute("aria-controls")));
}
for (const close of document.querySelectorAll("dialog .close")) {
  close.onclick = () => close.closest("dialog").close();
}
// The second half of a double tap must not answer the warning that the first half brought up.
byId("play").onclick = (event) => event.detail < 2 && work.run(() => playing.pressPlay());
byId("sign-in").onclick = openSignIn;
byId("mail-code").onclick = () => askForCode(`${base}/code`, {}, "The code is on its way.");
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  takeTyped(addCommand);
};
byId("say").onclick = () => takeTyped(addMessage);
// An order in a report or a letter is a button too. YES answers the letter that it is in.
byId("panel").addEventListener("click", (event) => {
  if (event.target.dataset.tab) return work.run(() => showTab(event.target.dataset.tab));
  const order = event.target.closest("[data-order]")?.dataset.order;
  const letter = Number(event.target.closest(".notice")?.dataset.number);
  const isAnswer = order === "YES" && letter && board.state.mayAct;
  if (isAnswer) work.run(() => playing.sendLine(order, letter));
  else if (order) work.run(() => showTab("orders").then(() => addCommand(order)));
});

while (!board.state) {
  await work.queue(refresh);
  if (!board.state) await pause(RETRY_SECONDS);
}
if (!board.state.mayAct && !board.state.isLink) work.queue(() => showTab("story"));
if (board.state.isLink && isCodeAwaited()) openSignIn();
if (board.state.mayAct) follow();
