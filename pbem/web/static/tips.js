// Shows a newcomer their goal, and then one tip at a time. The browser remembers which were read.

import { keep, recall } from "./api.js";
import { button, byId, element } from "./dom.js";

// `side` names the game and the seat, since each seat has its own goal.
export function showTips(side, { goal, tips }) {
  const read = new Set(recall("tips read"));
  const show = (id, name, text) => {
    const dismiss = () => {
      keep("tips read", [...read.add(name)]);
      showTips(side, { goal, tips });
    };
    byId(id).hidden = !text || read.has(name);
    byId(id).replaceChildren(element("p", {}, text), button("Got it", dismiss));
  };
  const tip = tips.find((each) => !read.has(each));
  show("goal", side, goal);
  show("tip", tip, tip && `Tip: ${tip}`);
}
