const byId = (id) => document.getElementById(id);
const bytes = Uint8Array.from(atob(byId("game").textContent), (letter) => letter.charCodeAt(0));
const game = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
const { svg, tracks, words } = await new Response(game).json();
byId("board").innerHTML = svg;
const elements = [...byId("elements").children];
const backdrops = [...document.querySelectorAll(".backdrop")];
const views = [...byId("tracks").children];
const last = tracks[0].length - 1;
let track = 0;
let step = 0;
let timer = null;

// "4+2 9" stands for things 4, 5, 6 and 9.
function unpack(runs, things) {
  return runs.split(" ").filter(Boolean).flatMap((run) => {
    const [first, more = 0] = run.split("+").map(Number);
    return things.slice(first, first + more + 1);
  });
}

function show(toStep, toTrack = track) {
  step = Math.max(0, Math.min(last, toStep));
  track = (toTrack + tracks.length) % tracks.length;
  const [backdrop, shapes, said] = tracks[track][step];
  const [title, alt, ...lines] = unpack(said, words);
  backdrops.forEach((each, at) => (each.style.display = at === backdrop ? "" : "none"));
  byId("board").setAttribute("viewBox", backdrops[backdrop].dataset.box);
  byId("board").setAttribute("aria-label", alt);
  byId("shown").replaceChildren(...unpack(shapes, elements).map((each) => each.cloneNode(true)));
  byId("title").textContent = title;
  byId("lines").replaceChildren(
    ...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })),
  );
  byId("slider").value = step;
  byId("count").textContent = `${step + 1} / ${last + 1}`;
  byId("back").disabled = step === 0;
  byId("next").disabled = step === last;
  views.forEach((view, at) => view.setAttribute("aria-pressed", at === track));
  if (step === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  timer = setInterval(() => show(step + 1), 1200);
  byId("play").textContent = "Pause";
  show(step === last ? 0 : step + 1);
}

function go(toStep) {
  pause();
  show(toStep);
}

const keys = {
  ArrowLeft: () => go(step - 1),
  ArrowRight: () => go(step + 1),
  Home: () => go(0),
  End: () => go(last),
  ArrowUp: () => show(step, track - 1),
  ArrowDown: () => show(step, track + 1),
  p: playOrPause,
  P: playOrPause,
};

document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
byId("back").onclick = keys.ArrowLeft;
byId("next").onclick = keys.ArrowRight;
byId("play").onclick = playOrPause;
byId("slider").max = last;
byId("slider").oninput = (event) => go(Number(event.target.value));
views.forEach((view, at) => (view.onclick = () => show(step, at)));
show(0);
