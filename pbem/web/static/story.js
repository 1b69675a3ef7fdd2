// "What happened": steps through events on the map, one at a time.

import { get } from "./api.js";
import { button, byId, element, svgElement } from "./dom.js";
import { tag } from "./map.js";

export class Story {
  #steps = [];
  #at = 0;

  constructor(map, base, run) {
    this.map = map;
    this.base = base;
    byId("step-back").onclick = () => run(() => this.#move(-1));
    byId("step-on").onclick = () => run(() => this.#move(1));
    for (const id of ["chapter", "viewer"]) byId(id).onchange = () => run(() => this.open());
    byId("story").addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by && event.target.tagName !== "SELECT") run(() => this.#move(by));
    });
  }

  // Loads the chosen chapter. A game under way has one, which opens on the other side's first event.
  // A finished game opens on its last chapter for a player, and on its first for the public.
  async open({ atEnd = false, isPlayer = false } = {}) {
    const chosen = byId("chapter").selectedIndex;
    const chapter = isPlayer ? chosen : Math.max(0, chosen);
    const viewer = Math.max(0, byId("viewer").selectedIndex);
    const part = await get(`${this.base}/story`, {
      chapter,
      viewer,
      backdrop: this.map.backdropKey,
    });
    this.map.draw(part.picture);
    this.#steps = part.steps;
    fillSelect(
      byId("chapter"),
      part.chapters.map((title, at) => numbered(part.chapters, title, at)),
      part.chapter,
    );
    fillSelect(byId("viewer"), part.viewers, viewer);
    byId("chapters").hidden = !part.chapters.length;
    const item = (step, at) =>
      element(
        "li",
        { class: `weight-${step.weight}` },
        button(step.text, () => this.#show(at)),
      );
    byId("events").replaceChildren(...part.steps.map(item));
    const isNews = (step, at) => at >= part.oldSteps && step.isOthers;
    const first = part.chapters.length ? 0 : part.steps.findIndex(isNews);
    this.#show(atEnd ? part.steps.length - 1 : Math.max(0, first));
  }

  // After a rollback, the chapter that was chosen may no longer be there.
  forgetChapter() {
    byId("chapter").replaceChildren();
  }

  async #move(by) {
    if (this.#steps[this.#at + by]) return this.#show(this.#at + by);
    if (!this.#hasChapter(by)) return;
    byId("chapter").selectedIndex += by;
    await this.open({ atEnd: by < 0 });
  }

  #hasChapter(by) {
    return Boolean(byId("chapter").options[byId("chapter").selectedIndex + by]);
  }

  #show(at) {
    this.#at = at;
    const step = this.#steps[at];
    for (const [id, by] of [
      ["step-back", -1],
      ["step-on", 1],
    ]) {
      byId(id).setAttribute("aria-disabled", !this.#steps[at + by] && !this.#hasChapter(by));
    }
    byId("step-count").textContent = step ? `${at + 1} of ${this.#steps.length}` : "";
    const dice = step?.dice && element("small", { class: "quiet" }, ` [${step.dice}]`);
    byId("step").replaceChildren(step?.text ?? "Nothing has happened yet.", dice || "");
    [...byId("events").children].forEach((item, index) => {
      item.firstChild.setAttribute("aria-current", index === at);
    });
    if (step) this.#draw(step);
  }

  #draw(step) {
    const known = (areas) => areas.filter(Boolean);
    const places = known(step.places.map((name) => this.map.place(name)));
    const areas = places.length ? places : known(step.pieces.map((name) => this.map.piece(name)));
    const arrows = svgElement("g");
    arrows.innerHTML = step.svg;
    this.map.tell([]);
    const standsThere = (piece) => piece && areas.some((area) => area.holds(piece.centre));
    const gone = step.pieces.filter((name) => !standsThere(this.map.piece(name)));
    const tags = gone.length && places.length ? [tag(places.at(-1), gone.join(" "))] : [];
    this.map.mark([...areas.map((area) => area.shape("event")), arrows, ...tags]);
    this.map.reveal(areas);
  }
}

function fillSelect(select, labels, chosen) {
  select.replaceChildren(...labels.map((label) => element("option", {}, label)));
  select.selectedIndex = chosen;
}

// Each side's part of a turn has the same title.
function numbered(titles, title, at) {
  const isShared = titles.indexOf(title) !== titles.lastIndexOf(title);
  return isShared ? `${title}, part ${at - titles.indexOf(title) + 1}` : title;
}
