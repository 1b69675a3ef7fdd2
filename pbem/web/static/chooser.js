// Builds one order from the judge's choices, by taps on the map or on buttons.

import { button, byId, element } from "./dom.js";

const FEW = 8;
const VERY_MANY = 250;
const HINTS = {
  ready: "a piece with a green ring",
  piece: "a piece with a green ring",
  place: "a green place",
  risk: "an amber place (a danger)",
  target: "a target with a red ring",
  attack: "a target with a red ring",
};

export class Chooser {
  #roots = [];
  // What has been picked so far. Each level has a title, its choices, and perhaps a whole order.
  #levels = [];
  #commands = {};
  #advice = "";
  // The last order that was added, if it has further steps.
  #lastAdded = null;
  #hadFocus = false;

  // `actions` has steps(paths), add(choice), addLine(text), takeBack(order), about(name)
  // and run(work).
  constructor(map, actions) {
    this.map = map;
    this.actions = actions;
    this.isActive = true;
    map.onOtherTap = (pieces, places) => this.#tapElsewhere(pieces, places);
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.#levels.length) this.#back();
    });
  }

  // Starts again from these first steps. The only thing to do is opened at once.
  async begin(roots, commands, lines, advice) {
    this.#roots = roots.filter((choice) => choice.seldom || !choice.endsTurn);
    this.#commands = commands;
    this.#advice = advice;
    this.#levels = [];
    if (!lines.includes(this.#lastAdded?.order)) this.#lastAdded = null;
    const usual = this.#roots.filter((choice) => !choice.seldom);
    const isForced = usual.length === 1 && !usual[0].order && roots.length === this.#roots.length;
    if (isForced && !lines.length) await this.#descend(usual[0]);
    this.show();
  }

  // The order that is whole, but has not yet been added.
  get pending() {
    const choice = this.#levels.findLast((level) => !level.isList)?.choice;
    return choice?.order ? choice : null;
  }

  show() {
    const level = this.#levels.at(-1);
    const hadFocus = byId("choosing").contains(document.activeElement) || this.#hadFocus;
    this.#hadFocus = false;
    byId("orders").classList.toggle("is-choosing", Boolean(level));
    byId("choosing").replaceChildren(...(level ? this.#levelPanel(level) : this.#rootPanel()));
    byId("hint").textContent = this.#words(level);
    this.actions.onShow();
    if (level) byId("orders").scrollTop = 0;
    if (hadFocus) byId("choosing").querySelector("[data-choice], summary")?.focus();
    if (this.isActive) this.#showOnMap(level);
  }

  #areaOf(choice) {
    return this.map.piece(choice.piece) ?? this.map.place(choice.place);
  }

  // The map

  #showOnMap(level) {
    const choices = level?.isList ? [] : (level?.choices ?? this.#roots);
    const offered = level ? choices.filter((choice) => !choice.seldom) : choices;
    const groups = [...this.#byOutline(offered).values()];
    const spots = groups.map((group) => ({
      area: this.#areaOf(group[0]),
      label: group[0].label,
      kind: this.#kindOf(group, level, groups.length),
      onTap: () => this.actions.run(() => this.#tapGroup(group, level)),
    }));
    const picked = this.#levels.flatMap((each) => each.areas);
    byId("marks")
      .querySelectorAll(".picked")
      .forEach((shape) => shape.remove());
    byId("marks").append(...picked.map((area) => area.shape("picked")));
    this.map.offer(spots);
    const areas = spots.map((spot) => spot.area);
    const targets = spots.filter((spot) => spot.kind === "attack").map((spot) => spot.area);
    const isUnseen = (some) => some.length && !some.some((area) => this.map.isInSight(area));
    if (level && isUnseen(areas)) this.map.reveal(areas);
    else if (isUnseen(targets)) this.map.reveal([...picked, ...targets]);
    byId("orders").classList.toggle("is-off-map", !areas.length);
  }

  #byOutline(choices) {
    const groups = new Map();
    for (const choice of choices) {
      const outline = this.#areaOf(choice)?.outline;
      if (outline) groups.set(outline, [...(groups.get(outline) ?? []), choice]);
    }
    return groups;
  }

  #kindOf(group, level, count) {
    const marks = group.map((choice) => choice.mark);
    if (!level && group.every((choice) => choice.seldom)) return "unmarked";
    if (marks.includes("attack")) return level ? "attack" : "target";
    if (marks.includes("risk")) return "risk";
    if (this.map.piece(group[0].piece)) return level ? "piece" : "ready";
    if (count > VERY_MANY) return "place faint";
    return count > 0 && count <= FEW ? "place bold" : "place";
  }

  async #tapGroup(group, level) {
    const usual = group.filter((choice) => !choice.seldom);
    const pieces = new Set(group.map((choice) => choice.piece ?? choice.place));
    const isOnePiece = !level && pieces.size === 1 && group[0].piece;
    if (usual.length === 1 && group.length === 1) await this.#pick(usual[0]);
    else if (isOnePiece) await this.#openPiece(group);
    else this.#openList(group, level);
  }

  // Shows at once all that a piece can do, such as its reach and its targets.
  async #openPiece(group) {
    const branches = group.filter((choice) => !choice.seldom && !choice.order);
    const lists = branches.length ? await this.actions.steps(branches.map(({ path }) => path)) : [];
    const steps = lists.flatMap((list, at) =>
      list.map((choice) => ({ ...choice, under: branches.length > 1 && branches[at].label })),
    );
    const others = group.filter((choice) => !branches.includes(choice));
    const area = this.#areaOf(group[0]);
    this.map.tell([area.about]);
    this.#push({
      title: branches.map((choice) => choice.label).join(" · ") || group[0].piece,
      choices: [...steps, ...others.map((choice) => ({ ...choice, piece: "", place: "" }))],
      areas: [area],
    });
  }

  // Lets a stack, or the two levels of a place, be picked apart.
  #openList(group, level) {
    const nameOf = (choice) => choice.piece ?? choice.place;
    const names = level ? [] : [...new Set(group.map(nameOf))];
    const choices = names.map((name) => {
      const own = group.filter((choice) => nameOf(choice) === name);
      const label = own.length > 1 ? name : own[0].label;
      const onPick = () => (own.length > 1 ? this.#openPiece(own) : this.#pick(own[0]));
      return { label, note: this.map.piece(name)?.about, onPick };
    });
    const areas = [this.#areaOf(group[0])];
    const listed = names.length > 1 ? choices : group;
    this.#push({ title: "Which one?", choices: listed, areas, isList: true });
  }

  #tapElsewhere(pieces, places) {
    this.map.tell([...pieces, ...places].map((area) => area.about));
    const level = this.#levels.at(-1);
    const isJustBegun = this.#levels.length === 1 && level.areas.length && !level.choice?.order;
    if (!this.isActive || (level && !isJustBegun)) return;
    const isSamePiece = level && pieces.includes(level.areas[0]);
    const group = this.#byOutline(this.#roots).get(pieces[0]?.outline);
    this.actions.run(async () => {
      this.#levels = [];
      if (group && !isSamePiece) return this.#tapGroup(group);
      this.show();
      if (pieces.length && !isSamePiece) await this.#explain(pieces[0]);
    });
  }

  // Says why a piece can do nothing now, and shows where it could go in its own turn.
  async #explain(piece) {
    const { facts, reach } = await this.actions.about(piece.name);
    const places = reach.map((name) => this.map.place(name)).filter(Boolean);
    byId("marks").append(...[piece, ...places].map((area) => area.shape("picked looked-at")));
    if (facts.length) byId("hint").textContent = facts.join(" ");
    byId("orders").scrollTop = 0;
  }

  // Steps

  async #pick(choice) {
    if (choice.onPick) return choice.onPick();
    const isWhole = choice.order && (!choice.hasSteps || choice.usualEnd) && !needsThought(choice);
    if (isWhole || !(await this.#descend(choice))) return this.#add(choice);
    this.show();
  }

  // Goes one step on. It gives false if the order is whole and there is no more to say of it.
  async #descend(choice) {
    const [steps] = await this.actions.steps([choice.path]);
    if (choice.order && !steps.length && !needsThought(choice)) return false;
    const isRefinement = choice.usualEnd && needsThought(choice);
    const choices = steps.map((step) => (isRefinement ? { ...step, seldom: true } : step));
    const area = this.#areaOf(choice);
    this.map.tell([area?.about]);
    const before = this.#levels.findLast((level) => !level.isList)?.title;
    const start = choice.under || before;
    const title = choice.order ?? (start ? `${start} › ${choice.label}` : choice.label);
    this.#levels.push({ title, choice, choices, areas: area ? [area] : [] });
    return true;
  }

  #push(level) {
    this.#levels.push(level);
    this.show();
  }

  #back() {
    do this.#levels.pop();
    while (this.#levels.at(-1)?.isList);
    this.map.tell([]);
    this.show();
  }

  async #add(choice) {
    this.#hadFocus = byId("choosing").contains(document.activeElement);
    this.#lastAdded = choice.usualEnd && choice.hasSteps ? choice : null;
    this.#levels = [];
    this.map.tell([choice.order, choice.note]);
    await this.actions.add(choice);
  }

  // Takes the last order out of the plan again, and shows its further steps.
  async #refine() {
    const choice = this.#lastAdded;
    await this.actions.takeBack(choice.order);
    this.#levels = [];
    if (await this.#descend(choice)) this.show();
    else await this.actions.add(choice);
  }

  // The panel

  #rootPanel() {
    const extras = Object.entries(this.#commands).map(([label, line]) =>
      button(label, () => this.actions.run(() => this.actions.addLine(line))),
    );
    if (this.#lastAdded) {
      const refine = () => this.actions.run(() => this.#refine());
      extras.unshift(button(`Change the way of ${this.#lastAdded.order}`, refine));
    }
    return this.#lists(this.#roots, extras);
  }

  #levelPanel(level) {
    const { title, choice, choices, isList } = level;
    const add = () => this.actions.run(() => this.#add(choice));
    const back = button("‹ Back", () => this.#back());
    const whole =
      choice?.order && button("Add order", add, { class: "primary", "data-choice": "" });
    return [
      element("div", { class: "level" }, back, element("h2", {}, title), whole),
      choice?.note && element("p", { class: "note" }, choice.note),
      !choices.length && !whole && element("p", {}, "There is nothing more that it can do."),
      ...(isList ? [this.#buttons(choices)] : this.#lists(choices, [])),
    ].filter(Boolean);
  }

  #words(level) {
    if (level) return level.isList ? "" : this.#hint(level.choices, level);
    return this.#advice || this.#hint(this.#roots, null);
  }

  // Says what the marks on the map mean.
  #hint(choices, level) {
    const onMap = choices.filter((choice) => !choice.seldom && this.#areaOf(choice));
    const kinds = new Set(onMap.map((choice) => this.#kindOf([choice], level, 0)));
    const things = Object.keys(HINTS).filter((kind) => kinds.has(kind));
    if (!things.length) return "";
    const start = level?.choice?.order ? "To add to it, tap" : "Tap";
    return `${start} ${things.map((kind) => HINTS[kind]).join(", or ")}.`;
  }

  // Every choice is a button too. Long lists stay folded until they are wanted.
  #lists(choices, extras) {
    const seldom = choices.filter((choice) => choice.seldom);
    const usual = choices.filter((choice) => !choice.seldom);
    const onMap = usual.filter((choice) => this.#areaOf(choice));
    const isFolded = onMap.length > FEW;
    const attacks = onMap.filter((choice) => choice.mark === "attack" && choice.note);
    const offMap = usual.filter((choice) => !onMap.includes(choice));
    const open = isFolded ? [...(attacks.length > FEW ? [] : attacks), ...offMap] : usual;
    const more = () => [this.#buttons(seldom), element("div", { class: "choices" }, extras)];
    return [
      this.#buttons(open),
      isFolded && folded(`Or pick from a list of ${onMap.length}`, () => [this.#buttons(onMap)]),
      seldom.length + extras.length > 0 && folded("More", more),
    ].filter(Boolean);
  }

  #buttons(choices) {
    return element(
      "div",
      { class: "choices" },
      choices.map((each) => this.#button(each)),
    );
  }

  #button(choice) {
    const isBareName = [choice.piece, choice.place].includes(choice.label);
    const isPlain = !choice.under && !isBareName;
    const label =
      (!isPlain && choice.order) || [choice.under, choice.label].filter(Boolean).join(": ");
    const needsDots = !choice.order && !choice.onPick && !label.endsWith("…");
    const point = () => this.isActive && this.map.pointAt(this.#areaOf(choice));
    return element(
      "button",
      {
        type: "button",
        class: [choice.mark, needsDots && "goes-on"].filter(Boolean).join(" "),
        "data-choice": choice.label,
        onclick: () => this.actions.run(() => this.#pick(choice)),
        onfocus: (event) => event.target.matches(":focus-visible") && point(),
        onpointerenter: (event) => event.pointerType === "mouse" && point(),
      },
      element("b", {}, label),
      choice.note && element("small", {}, ` ${choice.note}`),
    );
  }
}

// A danger or an attack is shown with its note before it joins the plan.
function needsThought(choice) {
  return Boolean(choice.mark && choice.note);
}

function folded(summary, contents) {
  const head = element("summary", {}, summary);
  const details = element("details", {}, head);
  details.addEventListener("toggle", () => {
    [...details.children].slice(1).forEach((child) => child.remove());
    if (details.open) details.append(...contents());
  });
  return details;
}
