// Shows the judge's new letters, in place of those that the player has seen.

import { byId, element } from "./dom.js";
import { Presence } from "./presence.js";

export class Notices {
  #presence;

  // From now on, tells the judge at `path` which letters have been seen.
  reportTo(path) {
    this.#presence ??= new Presence(path);
  }

  // Puts up an answer, if there is one, and then the other letters. Gives their numbers.
  // Their HTML comes escaped from the judge.
  show(letters, answer) {
    const others = letters.filter((notice) => notice.number !== answer?.number);
    const notices = [answer, ...others].filter(Boolean);
    if (!notices.length) return [];
    const cards = notices
      .filter((notice) => notice.html)
      .map((notice) => {
        const card = element("div", { class: "notice", "data-number": notice.number });
        card.innerHTML = notice.html;
        return card;
      });
    this.dropSeen();
    byId("notices").append(...cards);
    byId("orders").scrollTop = 0;
    return notices.map((notice) => notice.number).filter(Boolean);
  }

  markShown(numbers) {
    this.#presence?.shown(numbers);
  }

  dropSeen() {
    for (const card of [...byId("notices").children]) {
      if (!this.#presence?.isUnseen(Number(card.dataset.number))) card.remove();
    }
  }
}
