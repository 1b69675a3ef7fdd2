// Pans and zooms an SVG by finger, mouse or keyboard. A box is [left, top, right, bottom].

const LARGEST_SCALE = 5;
const DRAG_PIXELS = 8;

export class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  size = [1, 1];
  #fingers = new Map();
  #wasDragged = false;

  constructor(svg, onTap, onMove) {
    this.svg = svg;
    this.onMove = onMove;
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.#release(event));
    }
    svg.addEventListener("click", (event) => {
      if (!this.#wasDragged) onTap(event.target, this.toMap(event.clientX, event.clientY));
    });
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.#apply()).observe(svg);
  }

  get #frame() {
    return this.svg.getBoundingClientRect();
  }

  // The part of the map that is in sight. `x` and `y` are its centre.
  get box() {
    const across = this.#frame.width / this.scale / 2;
    const down = this.#frame.height / this.scale / 2;
    return [this.x - across, this.y - down, this.x + across, this.y + down];
  }

  toMap(clientX, clientY) {
    const [left, top] = this.box;
    const frame = this.#frame;
    return [left + (clientX - frame.left) / this.scale, top + (clientY - frame.top) / this.scale];
  }

  // Shows a whole box, at a scale of at most `largest`.
  fit(box, largest) {
    this.x = (box[0] + box[2]) / 2;
    this.y = (box[1] + box[3]) / 2;
    this.scale = Math.min(largest, this.#scaleFor(box));
    this.#apply();
  }

  // Moves, and if need be zooms out, just enough to show a box.
  reveal(box) {
    const margin = 12 / this.scale;
    const wanted = [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin];
    this.scale = Math.min(this.scale, this.#scaleFor(wanted));
    const [left, top, right, bottom] = this.box;
    this.x += Math.min(0, wanted[0] - left) + Math.max(0, wanted[2] - right);
    this.y += Math.min(0, wanted[1] - top) + Math.max(0, wanted[3] - bottom);
    this.#apply();
  }

  // Zooms, and keeps one point of the map where it is.
  zoom(factor, [x, y] = [this.x, this.y]) {
    const before = this.scale;
    this.scale = this.#allowed(before * factor);
    this.x = x + ((this.x - x) * before) / this.scale;
    this.y = y + ((this.y - y) * before) / this.scale;
    this.#apply();
  }

  #pan(across, down) {
    this.x += across / this.scale;
    this.y += down / this.scale;
    this.#apply();
  }

  #scaleFor([left, top, right, bottom]) {
    return Math.min(this.#frame.width / (right - left), this.#frame.height / (bottom - top));
  }

  #allowed(scale) {
    return Math.max(this.#scaleFor([0, 0, ...this.size]), Math.min(scale, LARGEST_SCALE));
  }

  #apply() {
    const { width, height } = this.#frame;
    if (!width || !height) return;
    this.scale = this.#allowed(this.scale);
    const seen = [width / this.scale, height / this.scale];
    this.x = centreWithin(this.x, seen[0], this.size[0]);
    this.y = centreWithin(this.y, seen[1], this.size[1]);
    this.svg.setAttribute("viewBox", [...this.box.slice(0, 2), ...seen].join(" "));
    if (!this.#fingers.size) this.onMove();
  }

  #press(event) {
    if (!this.#fingers.size) this.#wasDragged = false;
    this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
  }

  #drag(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const to = [event.clientX, event.clientY];
    if (!this.#wasDragged && distance(from, to) < DRAG_PIXELS) return;
    this.#wasDragged = true;
    this.#fingers.set(event.pointerId, to);
    const other = [...this.#fingers.values()].find((finger) => finger !== to);
    const share = other ? 0.5 : 1;
    this.#pan((from[0] - to[0]) * share, (from[1] - to[1]) * share);
    if (!other) return;
    const between = this.toMap((to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
    this.zoom(distance(to, other) / (distance(from, other) || 1), between);
  }

  #release(event) {
    if (this.#fingers.delete(event.pointerId) && this.#wasDragged) this.#apply();
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode ? event.deltaY * 30 : event.deltaY;
    this.zoom(Math.exp(-pixels / 400), this.toMap(event.clientX, event.clientY));
  }

  #key(event) {
    const act = {
      ArrowLeft: () => this.#pan(-60, 0),
      ArrowRight: () => this.#pan(60, 0),
      ArrowUp: () => this.#pan(0, -60),
      ArrowDown: () => this.#pan(0, 60),
      "+": () => this.zoom(1.4),
      "-": () => this.zoom(1 / 1.4),
    }[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }
}

function distance(from, to) {
  return Math.hypot(from[0] - to[0], from[1] - to[1]);
}

function centreWithin(centre, seen, whole) {
  return seen >= whole ? whole / 2 : Math.max(seen / 2, Math.min(whole - seen / 2, centre));
}
