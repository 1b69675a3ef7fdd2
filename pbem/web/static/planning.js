// Keeps the plan checked, drawn on the map and listed, and offers what can be added to it.

import { post, Problem } from "./api.js";
import { Chooser } from "./chooser.js";
import { button, byId, say } from "./dom.js";
import { offerMail } from "./mailto.js";
import { link, trail } from "./map.js";
import { endLast, listPlan } from "./plan.js";

const WAITING = "Some of your orders are waiting, and will run after the answer.";

export class Planning {
  // What the judge found in the plan, or null while it is being checked.
  review = null;

  // `board` is described in board.js. `addLine(text)` takes a command that the player picked.
  constructor(board, addLine) {
    this.board = board;
    this.chooser = new Chooser(board.map, {
      run: board.work.run,
      steps: (paths) => this.#ask("steps", { paths }),
      about: (name) => this.#ask("about", { name }),
      add: ({ order, note, endsTurn }) => this.add({ line: order, note, endsTurn }),
      takeBack: (order) => this.edit(this.entries.filter((entry) => entry.line !== order)),
      onShow: () => this.#showButtons(),
      addLine,
    });
  }

  get entries() {
    return this.board.plan.entriesFor(this.board.state);
  }

  get #lines() {
    return this.entries.map((entry) => entry.line);
  }

  #ask(question, more) {
    const { base, state } = this.board;
    return post(`${base}/${question}`, { version: state.version, lines: this.#lines, ...more });
  }

  add(entry) {
    return this.edit([...this.entries, entry]);
  }

  async edit(entries) {
    const { plan, state, notices } = this.board;
    if (plan.saved.isSent && state.mayAct) throw new Problem(409, "This plan has been sent.");
    plan.set(state, entries);
    if (!state.isStale) say();
    notices.dropSeen();
    this.review = null;
    this.show();
    await this.check();
  }

  // Adds the order that is being made, if that is whole.
  async addPending() {
    if (this.chooser.pending && this.review) await this.edit(this.#withPending());
  }

  async check() {
    const { map, state } = this.board;
    const review = await this.#ask("plan", { backdrop: map.backdropKey });
    this.review = review;
    map.draw(review.picture);
    const trails = review.trails.flatMap((places) => trail(places.map((name) => map.place(name))));
    const links = review.unsure.flatMap((order) => linksOf(map, order));
    byId("trails").append(...trails, ...links);
    this.show();
    await this.chooser.begin(review.choices, state.commands ?? {}, this.#lines, this.#advice());
  }

  // A plan for an earlier position is never lost, and never sent unseen.
  carryOver() {
    const { plan, state, work } = this.board;
    const { entries: old, version, turn } = plan.saved;
    if (!old.length || version === state.version || !state.mayPlan || !state.mayAct) return;
    if (turn === state.turn) {
      plan.set(state, old);
      return say("The game has changed since you began this plan. Check it before you play.");
    }
    const settle = (kept) => work.run(() => this.edit(kept));
    say(
      "The game has moved on from the position that you had a plan for.",
      button("Bring the plan back", () => settle(old)),
      button("Drop it", () => settle([])),
    );
  }

  show() {
    const replace = (old, line) => {
      const inItsPlace = line ? [{ line }] : [];
      const changed = () => this.entries.flatMap((entry) => (entry === old ? inItsPlace : entry));
      this.board.work.run(() => this.edit(changed()));
    };
    listPlan(this.entries, this.review, replace);
    byId("plan").querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
    const newest = this.entries.findLast((entry) => !entry.endsTurn);
    byId("undo").hidden = !newest;
    byId("undo").onclick = () => replace(newest, "");
    this.#showButtons();
  }

  // The plan with the order that is being made, if that is whole. Sending must not leave it out.
  #withPending() {
    const { pending } = this.chooser;
    if (!pending || !this.review) return this.entries;
    return [...this.entries, { line: pending.order, note: pending.note }];
  }

  #showButtons() {
    const { state } = this.board;
    const whole = this.#withPending();
    this.#showEndTurn(whole);
    byId("play").hidden = !state.mayAct;
    byId("play").disabled = !whole.length;
    byId("send-by-mail").hidden = !state.mayPlan && !whole.length;
    byId("send-by-mail").classList.toggle("primary", state.isLink && whole.length > 0);
    byId("sign-in").hidden = !state.isLink;
    byId("sending").hidden = !state.mayAct && !state.isLink;
    const lines = endLast(whole).map((entry) => entry.line);
    if (state.subject !== undefined) offerMail(state, lines);
  }

  #showEndTurn(whole) {
    const hasEnd = whole.some((entry) => entry.endsTurn);
    const end = this.review?.choices.find((choice) => choice.endsTurn && !choice.seldom);
    const toggled = () =>
      hasEnd
        ? whole.filter((entry) => !entry.endsTurn)
        : [...whole, { line: end.order, endsTurn: true }];
    const toggle = byId("end-turn");
    toggle.hidden = !end && !hasEnd;
    toggle.setAttribute("aria-pressed", hasEnd);
    toggle.toggleAttribute("data-choice", Boolean(end));
    toggle.onclick = () => this.board.work.run(() => this.edit(toggled()));
  }

  // What to do with the plan as it stands, if that is not obvious.
  #advice() {
    const { state } = this.board;
    const { choices, mistakes, endsTurn } = this.review;
    const press = state.mayAct ? "press Play" : "press Send by mail";
    const usual = choices.filter((choice) => !choice.seldom);
    const mayAttack = usual.some((choice) => choice.mark === "attack");
    const isEmpty = !this.entries.length;
    if (mistakes.length) return "A line of your plan needs a look. It is marked below.";
    if (endsTurn && mayAttack) return `You could still attack. If you have finished, ${press}.`;
    if (endsTurn || (!isEmpty && !usual.length)) return `Your plan is ready: ${press}.`;
    if (usual.length === 1 && usual[0].endsTurn) return `That is all. Tap End turn, and ${press}.`;
    if (isEmpty) return state.waitingOrders.length ? WAITING : "";
    const end = byId("end-turn").hidden ? "" : "tap End turn, and ";
    return `Add more orders. When you have finished, ${end}${press}.`;
  }
}

// Joins the first thing that an order names to each of the others.
function linksOf(map, order) {
  const named = order.split(/\s+/).map((word) => map.piece(word) ?? map.place(word));
  const [first, ...others] = named.filter(Boolean);
  return others.flatMap((other) => link(first, other));
}
