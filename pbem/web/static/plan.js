// The orders that a player has planned. They are kept in the browser, and shared by its tabs.

import { keep, newKey, recall } from "./api.js";
import { button, byId, element } from "./dom.js";

export class Plan {
  // `name` is the game and seat. `onOtherTab` is called when another tab changes the plan.
  constructor(name, onOtherTab) {
    this.name = `plan ${name}`;
    this.#load();
    addEventListener("storage", (event) => {
      if (event.key !== this.name) return;
      this.#load();
      onOtherTab();
    });
  }

  // `key` names one press of Play, and `isSent` says that its answer has not yet come.
  #load() {
    this.saved = recall(this.name) ?? { entries: [] };
  }

  // Each entry has a line, and perhaps a note and whether it ends the turn.
  entriesFor(state) {
    return this.saved.version === state.version ? this.saved.entries : [];
  }

  set(state, entries) {
    const { version, turn } = state;
    this.#save({ version, turn, entries: endLast(entries), key: newKey() });
  }

  markSent() {
    this.#save({ ...this.saved, isSent: true });
  }

  markUnsure() {
    this.#save({ ...this.saved, isSent: false });
  }

  // Another tab may have had the answer first, and begun a new plan.
  markAnswered(key, hasRun) {
    if (key !== this.saved.key) return;
    const entries = hasRun ? [] : this.saved.entries;
    this.#save({ ...this.saved, entries, isSent: false, key: newKey() });
  }

  #save(saved) {
    this.saved = saved;
    keep(this.name, saved.entries.length ? saved : null);
  }
}

// Puts the entry that ends the turn after the others.
export function endLast(entries) {
  return entries.toSorted((one, other) => !!one.endsTurn - !!other.endsTurn);
}

// Gives the line that sends a text to the other players. After SAY, a semicolon could start an order.
export function asMessage(text) {
  return text.includes(";") ? `PRESS ${text}\nENDPRESS` : `SAY ${text}`;
}

// Lists the plan, each line with what the check found. `replace(entry, line)` edits or removes one.
export function listPlan(entries, review, replace) {
  const mistakes = new Set(review?.mistakes);
  const items = entries.map((entry) => {
    const { line } = entry;
    const own = [...mistakes].filter((mistake) => line.includes(mistake.line));
    own.forEach((mistake) => mistakes.delete(mistake));
    const isIgnored = review?.ignored.includes(line) || review?.understood[line] === "";
    const readAs = review?.understood[line];
    const fixes = own.filter(({ fix }) => fix).map(({ fix }) => [`Change to ${fix}`, fix]);
    if (isIgnored) fixes.push(["Send it as a message", asMessage(line)]);
    const remarks = [
      readAs && remark("quiet", `Read as ${readAs}`),
      entry.note && remark("quiet", entry.note),
      isIgnored && remark("bad", "This is not an order."),
      ...own.map(({ reason }) => remark("bad", reason)),
      ...fixes.map(([label, fixed]) => button(label, () => replace(entry, fixed))),
    ];
    // The cross comes from the style sheet, so that a line's text is only its order.
    const remove = button("", () => replace(entry, ""), {
      class: "remove",
      "aria-label": `Remove ${line}`,
    });
    const below = remarks.some(Boolean) && element("div", { class: "remarks" }, remarks);
    const text = element("b", {}, line);
    return element("li", { class: own.length > 0 && "faulty" }, text, remove, below);
  });
  byId("plan").replaceChildren(...items);
  byId("answers").innerHTML = review?.answers ?? "";
  byId("answers").prepend(...[...mistakes].map(({ reason }) => remark("bad", reason)));
  byId("answers").prepend(...(review?.effects ?? []).map((text) => remark("quiet", text)));
  byId("planned").hidden = !entries.length;
}

function remark(tone, text) {
  return element("p", { class: tone }, text);
}
