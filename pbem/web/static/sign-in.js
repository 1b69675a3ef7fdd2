// Asks for a code, and takes it. The ticket is kept, since a phone may reload the page while
// its owner reads the mail.

import { keep, post, recall } from "./api.js";
import { byId } from "./dom.js";

const CODE_LASTS = 15 * 60_000;
const DOUBLE_TAP = 3000;
let asked = recall("ticket");
let lastRequest = {};

export const isCodeAwaited = () => Boolean(asked && Date.now() - asked.at < CODE_LASTS);

// `answer` is shown once the judge has taken the request. A double tap asks once, since only the
// second of two codes would work.
export async function askForCode(path, body, answer) {
  const text = JSON.stringify(body);
  if (text === lastRequest.text && Date.now() - lastRequest.at < DOUBLE_TAP) return;
  lastRequest = { text, at: Date.now() };
  await report(async () => {
    const { ticket } = await post(path, body);
    asked = { ticket, at: Date.now() };
    keep("ticket", asked);
    byId("code-form").hidden = false;
    byId("code").focus();
    return answer;
  });
}

async function report(work) {
  byId("sign-in-message").textContent = await work().catch((problem) => problem.message);
}

byId("code-form").hidden = !isCodeAwaited();
byId("code-form").onsubmit = (event) => {
  event.preventDefault();
  report(async () => {
    await post("/sign-in", { ticket: asked.ticket, code: byId("code").value });
    keep("ticket", null);
    location.reload();
    return "";
  });
};
