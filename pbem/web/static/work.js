// Makes the page do one thing at a time, and marks it as busy meanwhile.

import { byId } from "./dom.js";

export class Work {
  #last = Promise.resolve();
  #tasks = 0;

  // `onFailure` is given whatever a task throws.
  constructor(onFailure) {
    this.onFailure = onFailure;
  }

  // Does what a tap asks for, unless the page is still busy with the last one.
  run = (task) => {
    if (!this.#tasks) this.queue(task);
  };

  // Does a task after all earlier ones.
  queue = (task) => {
    this.#count(1);
    this.#last = this.#last
      .then(task)
      .catch(this.onFailure)
      .finally(() => this.#count(-1));
    return this.#last;
  };

  finished() {
    return this.#last;
  }

  #count(change) {
    this.#tasks += change;
    byId("board").setAttribute("aria-busy", this.#tasks > 0);
  }
}
