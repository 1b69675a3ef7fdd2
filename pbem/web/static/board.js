// The board's page: loads a position, keeps the plan checked, sends it, and follows the game.

import { get, newKey, pause, play, post } from "./api.js";
import { Chooser } from "./chooser.js";
import { button, byId, element, say } from "./dom.js";
import { offerMail } from "./mailto.js";
import { GameMap, link, trail } from "./map.js";
import { listPlan, Plan } from "./plan.js";
import { Presence } from "./presence.js";
import { askForCode, isCodeAwaited } from "./sign-in.js";
import { Story } from "./story.js";
import { showTips } from "./tips.js";

const RETRY_SECONDS = 3;
const WAITING = "Some of your orders are waiting, and will run after the answer.";
const base = location.pathname;
const map = new GameMap();
const story = new Story(map, base, run);
const chooser = new Chooser(map, {
  run,
  steps: (paths) => post(`${base}/steps`, { version: state.version, lines: lines(), paths }),
  add: ({ order, note, endsTurn }) => edit([...entries(), { line: order, note, endsTurn }]),
  about: (name) => post(`${base}/about`, { version: state.version, lines: lines(), name }),
  onShow: showSending,
  addLine: addCommand,
  takeBack: (order) => edit(entries().filter((entry) => entry.line !== order)),
});
let state, plan, review, presence;
let tab = "orders";
let work = Promise.resolve();
let tasks = 0;

const entries = () => plan.entriesFor(state);
const lines = () => entries().map((entry) => entry.line);

// Work

// Does what a tap asks for, unless the page is still busy with the last one.
function run(task) {
  if (!tasks) queue(task);
}

// Does one thing at a time, and shows why if it fails.
function queue(task) {
  tasks += 1;
  byId("board").setAttribute("aria-busy", true);
  work = work
    .then(task)
    .catch(explain)
    .finally(() => {
      tasks -= 1;
      byId("board").setAttribute("aria-busy", tasks > 0);
    });
  return work;
}

async function explain(problem) {
  if (problem.status === undefined) reportError(problem);
  if (problem.status === 409) return refresh().catch(explain);
  if (problem.status === 401)
    return say(
      problem.message,
      button("Sign in", () => location.reload()),
    );
  if (!problem.mayPass) return say(problem.message);
  const fate = plan?.saved.isSent
    ? "Your orders will run once, and only once."
    : "Your plan is kept.";
  say(`${problem.message} ${fate} Trying again…`);
  if (plan) showPlan();
  clearTimeout(explain.retry);
  explain.retry = setTimeout(() => queue(refresh), RETRY_SECONDS * 1000);
}

// The position

// Loads the position as it now stands. An unanswered press of Play is settled first.
// News that leaves the position as it was, such as a message, does not disturb an order being made.
async function refresh({ answer, isNews } = {}) {
  const before = state;
  const fresh = await get(`${base}/state`, before?.letters ? { after: before.letters } : {});
  // An old report's plan is kept apart, so that it cannot replace the present one.
  const name = [fresh.name, fresh.seat, fresh.isStale ? "old" : "now"].join(" ");
  plan ??= new Plan(name, () => queue(refresh));
  if (fresh.mayAct) presence ??= new Presence(`${base}/seen`);
  if (plan.saved.isSent && fresh.mayAct) {
    state ??= { ...fresh, letters: 0 };
    return send();
  }
  state = fresh;
  const hasMoved = before?.version !== state.version;
  const isUndisturbed = isNews && !hasMoved;
  if (!isUndisturbed) say();
  showState();
  const numbers = showNotices(answer);
  carryPlanOver();
  if (hasMoved || (tab === "orders" && !isUndisturbed)) await showTab(tab);
  if (hasMoved && before?.turn !== state.turn && tab === "orders") map.openOnAction();
  if (hasMoved) map.tell([]);
  if (hasMoved && state.mayPlan) showTips(`${state.kind} ${state.seat}`, await get(`${base}/tips`));
  presence?.shown(numbers);
}

function showState() {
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

// Shows the judge's new letters in place of those that were seen, and gives their numbers.
// Their HTML comes escaped from the judge.
function showNotices(answer) {
  const others = state.notices.filter((notice) => notice.number !== answer?.number);
  const notices = [answer, ...others].filter(Boolean);
  if (!notices.length) return [];
  const shown = notices
    .filter((notice) => notice.html)
    .map((notice) => {
      const card = element("div", { class: "notice", "data-number": notice.number });
      card.innerHTML = notice.html;
      return card;
    });
  dropSeenNotices();
  byId("notices").append(...shown);
  byId("orders").scrollTop = 0;
  return notices.map((notice) => notice.number).filter(Boolean);
}

function dropSeenNotices() {
  for (const card of [...byId("notices").children]) {
    if (!presence?.isUnseen(Number(card.dataset.number))) card.remove();
  }
}

// A plan for an earlier position is never lost, and never sent unseen.
function carryPlanOver() {
  const { entries: old, version, turn } = plan.saved;
  if (!old.length || version === state.version || !state.mayPlan || state.isStale) return;
  if (state.mayAct && turn === state.turn) {
    plan.set(state, old);
    say("The game has changed since you began this plan. Check it before you play.");
  } else if (state.mayAct) {
    const settle = (kept) => run(() => edit(kept));
    say(
      "The game has moved on from the position that you had a plan for.",
      button("Bring the plan back", () => settle(old)),
      button("Drop it", () => settle([])),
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
  chooser.isActive = name !== "story";
  if (name === "story") return story.open({ isPlayer: state.mayAct || state.isLink });
  if (name === "report") byId("report-body").innerHTML = await get(`${base}/report`);
  await check();
}

// The plan

async function edit(changed) {
  if (plan.saved.isSent) return send();
  plan.set(state, changed);
  if (!state.isStale) say();
  dropSeenNotices();
  review = null;
  showPlan();
  await check();
}

async function check() {
  const asked = { version: state.version, lines: lines(), backdrop: map.backdropKey };
  review = await post(`${base}/plan`, asked);
  map.draw(review.picture);
  const trails = review.trails.map((places) => places.map((name) => map.place(name)));
  byId("trails").append(...trails.flatMap(trail), ...review.unsure.flatMap(linksOf));
  showPlan();
  await chooser.begin(review.choices, state.commands ?? {}, lines(), advice());
}

// What to do with the plan as it stands, if that is not obvious.
function advice() {
  const press = state.mayAct ? "press Play" : "press Send by mail";
  const usual = review.choices.filter((choice) => !choice.seldom);
  if (review.mistakes.length) return "A line of your plan needs a look. It is marked below.";
  const mayAttack = usual.some((choice) => choice.mark === "attack");
  if (review.endsTurn && mayAttack)
    return `You could still attack. If you have finished, ${press}.`;
  if (review.endsTurn || (entries().length && !usual.length))
    return `Your plan is ready: ${press}.`;
  if (usual.length === 1 && usual[0].endsTurn) return `That is all. Tap End turn, and ${press}.`;
  if (!entries().length) return state.waitingOrders.length ? WAITING : "";
  const end = byId("end-turn").hidden ? "" : "tap End turn, and ";
  return `Add more orders. When you have finished, ${end}${press}.`;
}

// Joins the first thing that an order names to each of the others.
function linksOf(order) {
  const named = order.split(/\s+/).map((word) => map.piece(word) ?? map.place(word));
  const [first, ...others] = named.filter(Boolean);
  return others.flatMap((other) => link(first, other));
}

function showPlan() {
  const replace = (old, line) =>
    run(() => edit(entries().flatMap((entry) => (entry !== old ? entry : line ? { line } : []))));
  listPlan(entries(), review, replace);
  byId("plan").querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
  const newest = entries().findLast((entry) => !entry.endsTurn);
  byId("undo").hidden = !newest;
  byId("undo").onclick = () => replace(newest, "");
  showSending();
}

// The plan with the order that is being made, if that is whole. Sending must not leave it out.
function wholePlan() {
  const { pending } = chooser;
  return pending && review
    ? [...entries(), { line: pending.order, note: pending.note }]
    : entries();
}

function showSending() {
  const whole = wholePlan();
  const hasEnd = whole.some((entry) => entry.endsTurn);
  const last = review?.choices.find((choice) => choice.endsTurn && !choice.seldom);
  const ends = byId("end-turn");
  ends.hidden = !last && !hasEnd;
  ends.setAttribute("aria-pressed", hasEnd);
  ends.toggleAttribute("data-choice", Boolean(last));
  const toggled = () =>
    hasEnd
      ? whole.filter((entry) => !entry.endsTurn)
      : [...whole, { line: last.order, endsTurn: true }];
  ends.onclick = () => run(() => edit(toggled()));
  byId("play").hidden = !state.mayAct;
  byId("play").disabled = !whole.length;
  byId("send-by-mail").hidden = !state.mayPlan && !whole.length;
  byId("send-by-mail").classList.toggle("primary", state.isLink && whole.length > 0);
  byId("sign-in").hidden = !state.isLink;
  byId("sending").hidden = !state.mayAct && !state.isLink;
  const inOrder = [...whole].sort((one, other) => !!one.endsTurn - !!other.endsTurn);
  if (state.subject !== undefined)
    offerMail(
      state,
      inOrder.map((entry) => entry.line),
    );
}

// A command that only asks is sent at once. Any other joins the plan, to be sent with Play.
async function addCommand(line) {
  if (line === "SUGGEST" && entries().length)
    return say("A suggestion is a whole turn. Play or empty your plan first.");
  if (line === "SUGGEST" && state.mayAct) return sendAlone(line);
  await edit([...entries(), { line }]);
  byId("planned").scrollIntoView({ block: "nearest" });
}

// Playing

// Asks first if the turn would go on, but with some of its phases over.
async function pressPlay() {
  if (chooser.pending && review) await edit(wholePlan());
  const isWarned = byId("message").querySelector(".closes");
  if (plan.saved.isSent || !review?.closes || review.mistakes.length || isWarned) return send();
  say(
    `Once these orders have run, you can no longer ${review.closes} in this turn.`,
    button("Play them", () => run(send), { class: "closes" }),
    button("Plan more", () => say()),
  );
  byId("message").querySelector("button").focus();
}

async function send() {
  const { key, version, entries: sent } = plan.saved;
  const request = { key, version, lines: sent.map((entry) => entry.line) };
  plan.markSent();
  say("Playing…");
  let answer;
  try {
    answer = await play(`${base}/play`, request);
  } catch (problem) {
    if (problem.mayPass || problem.status === 401) throw problem;
    // After a fault or a limit the orders may yet run, so Play must send the same request again.
    if (problem.status === 429 || problem.status === 500) plan.markUnsure();
    else plan.markAnswered(key, false);
    await refresh();
    byId("message").prepend(`${problem.message} `);
    return;
  }
  plan.markAnswered(key, !["refused", "nothing", "checked"].includes(answer.result));
  await showAnswer(answer);
}

// Sends one line, and leaves the plan alone.
async function sendAlone(line, confirms = 0) {
  const asked = JSON.stringify([line, state.version, confirms]);
  if (sendAlone.asked !== asked) Object.assign(sendAlone, { asked, key: newKey() });
  const request = { key: sendAlone.key, version: state.version, lines: [line], confirms };
  const answer = await play(`${base}/play`, request);
  sendAlone.asked = "";
  await showAnswer(answer);
}

async function showAnswer(answer) {
  if (answer.game && answer.game !== state.name) return location.assign(`/games/${answer.game}`);
  tab = "orders";
  await refresh({ answer });
  if (!answer.draft?.length || entries().length) return;
  await edit(answer.draft.map((line) => ({ line })));
  say("These orders have not run. Change them as you like, and press Play.");
}

// Waits for the judge's next letter to this player, for as long as the page is open.
async function follow() {
  for (;;) {
    const known = state.letters;
    try {
      const { letters } = await get("/news", { letters: known });
      await work;
      if (letters !== state.letters) await queue(() => refresh({ isNews: true }));
      if (letters !== state.letters && known === state.letters) await pause(RETRY_SECONDS);
    } catch (problem) {
      if (problem.status === 401) return explain(problem);
      await pause(RETRY_SECONDS);
    }
  }
}

// Controls

function openSignIn() {
  byId("sign-in-dialog").showModal();
}

function takeTyped(use) {
  const line = byId("line").value.trim();
  if (!line) return byId("line").focus();
  queue(async () => {
    await use(line);
    byId("line").value = "";
  });
}

for (const each of document.querySelectorAll("[role=tab]")) {
  each.onclick = () => queue(() => showTab(each.getAttribute("aria-controls")));
}
for (const close of document.querySelectorAll("dialog .close")) {
  close.onclick = () => close.closest("dialog").close();
}
byId("play").onclick = () => run(pressPlay);
byId("sign-in").onclick = openSignIn;
byId("mail-code").onclick = () => askForCode(`${base}/code`, {}, "The code is on its way.");
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  takeTyped(addCommand);
};
byId("say").onclick = () =>
  takeTyped((text) => (state.mayAct ? sendAlone(`SAY ${text}`) : addCommand(`SAY ${text}`)));
// An order in a report or a letter is a button too. YES answers the letter that it is in.
byId("panel").addEventListener("click", (event) => {
  if (event.target.dataset.tab) return run(() => showTab(event.target.dataset.tab));
  const order = event.target.closest("[data-order]")?.dataset.order;
  const letter = Number(event.target.closest(".notice")?.dataset.number);
  if (order === "YES" && letter && state.mayAct) return run(() => sendAlone(order, letter));
  if (order) run(() => showTab("orders").then(() => addCommand(order)));
});

while (!state) {
  await queue(refresh);
  if (!state) await pause(RETRY_SECONDS);
}
if (!state.mayAct && !state.isLink) queue(() => showTab("story"));
if (state.isLink && isCodeAwaited()) openSignIn();
if (state.mayAct) follow();
