// Sends the plan, or one line, to be run, and shows the judge's answer.

import { newKey, play } from "./api.js";
import { button, byId, say } from "./dom.js";

const NOT_RUN = ["refused", "nothing", "checked"];

export class Playing {
  // The last single line that has had no answer. Sent again with its key, it acts only once.
  #unanswered = {};

  // `board` is described in board.js. `refresh(options)` loads the position again.
  constructor(board, planning, refresh) {
    this.board = board;
    this.planning = planning;
    this.refresh = refresh;
  }

  // Asks first if the turn would go on, but with some of its phases over.
  async pressPlay() {
    await this.planning.addPending();
    const { review } = this.planning;
    const isWarned = byId("message").querySelector(".closes");
    const needsWarning = review?.closes && !review.mistakes.length && !isWarned;
    if (this.board.plan.saved.isSent || !needsWarning) return this.sendPlan();
    say(
      `Once these orders have run, you can no longer ${review.closes} in this turn.`,
      button("Play them", () => this.board.work.run(() => this.sendPlan()), { class: "closes" }),
      button("Plan more", () => say()),
    );
    byId("message").querySelector("button").focus();
  }

  async sendPlan() {
    const { plan, base } = this.board;
    const { key, version, entries } = plan.saved;
    plan.markSent();
    say("Playing…");
    let answer;
    try {
      answer = await play(`${base}/play`, { key, version, lines: entries.map(({ line }) => line) });
    } catch (problem) {
      if (problem.mayPass || problem.status === 401) throw problem;
      // After a fault or a limit the orders may yet run, so Play must send the same request again.
      if (problem.status === 429 || problem.status === 500) plan.markUnsure();
      else plan.markAnswered(key, false);
      return this.#showRefusal(problem);
    }
    plan.markAnswered(key, !NOT_RUN.includes(answer.result));
    await this.#showAnswer(answer);
  }

  // Sends one line, and leaves the plan alone. Gives false if it was not run.
  async sendLine(line, confirms = 0) {
    const { state, base } = this.board;
    const request = { version: state.version, lines: [line], confirms };
    const asked = JSON.stringify(request);
    if (this.#unanswered.asked !== asked) this.#unanswered = { asked, key: newKey() };
    let answer;
    try {
      answer = await play(`${base}/play`, { ...request, key: this.#unanswered.key });
    } catch (problem) {
      if (problem.status !== 409) throw problem;
      await this.#showRefusal(problem);
      return false;
    }
    this.#unanswered = {};
    await this.#showAnswer(answer);
    return !NOT_RUN.includes(answer.result);
  }

  async #showRefusal(problem) {
    await this.refresh();
    byId("message").prepend(`${problem.message} `);
  }

  async #showAnswer(answer) {
    const isOtherGame = answer.game && answer.game !== this.board.state.name;
    if (isOtherGame) return location.assign(`/games/${answer.game}`);
    await this.refresh({ answer });
    if (!answer.draft?.length || this.planning.entries.length) return;
    await this.planning.edit(answer.draft.map((line) => ({ line })));
    say("These orders have not run. Change them as you like, and press Play.");
  }
}
