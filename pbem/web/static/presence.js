// Tells the judge that the player is at the board, and which letters they have seen, so that it
// need not mail those. An open tab proves nothing: only a recent tap or key does.

import { post } from "./api.js";

const RECENT = 60_000;
const STILL_HERE = 5 * 60_000;

export class Presence {
  #unseen = new Set();
  #touchedAt = Date.now();

  constructor(path) {
    this.path = path;
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => {
        this.#touchedAt = Date.now();
        if (this.#unseen.size) this.#tell();
      });
    }
    setInterval(() => this.#tell(), RECENT);
  }

  isUnseen(number) {
    return this.#unseen.has(number);
  }

  // Notes the letters that the page has just put up.
  shown(numbers) {
    numbers.forEach((number) => this.#unseen.add(number));
    this.#tell();
  }

  #tell() {
    const idle = Date.now() - this.#touchedAt;
    if (document.hidden || idle > STILL_HERE) return;
    const isInSight = idle < RECENT && document.getElementById("notices").offsetParent;
    const numbers = isInSight ? [...this.#unseen] : [];
    numbers.forEach((number) => this.#unseen.delete(number));
    post(this.path, { numbers }).catch(() => {});
  }
}
