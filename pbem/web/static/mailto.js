// Offers the plan as a ready reply (RFC 6068), or as text to copy if that would be too long.

import { byId } from "./dom.js";

const LONGEST_LINK = 1999;

// A report's link has the token after "#". Without one, the judge will ask for a YES.
export function offerMail(state, lines) {
  const token = state.token ?? location.hash.slice(1).match(/^[a-z2-7]{16}/)?.[0];
  const { address, takesPlus } = state.judge;
  const to = token && takesPlus ? address.replace("@", `+${token}@`) : address;
  const foot = token ? `KEY ${token}` : `GAME ${state.name}`;
  const body = [...lines.flatMap((line) => line.split("\n")), "", foot, ""].join("\r\n");
  const encode = (text) => encodeURIComponent(text.toWellFormed?.() ?? text);
  const start = `mailto:${encode(to).replace("%40", "@")}?subject=${encode(`Re: ${state.subject}`)}`;
  const whole = `${start}&body=${encode(body)}`;
  const fits = whole.length <= LONGEST_LINK;
  const link = byId("send-by-mail");
  link.href = fits ? whole : start;
  link.onclick = (event) => {
    if (fits) return;
    event.preventDefault();
    byId("copy-address").textContent = to;
    byId("copy-text").value = body;
    byId("copy").textContent = "Copy";
    byId("copy-dialog").showModal();
  };
}

byId("copy").onclick = async () => {
  byId("copy-text").select();
  await navigator.clipboard?.writeText(byId("copy-text").value);
  if (navigator.clipboard) byId("copy").textContent = "Copied";
};
