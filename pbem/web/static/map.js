// Draws the judge's picture, and marks the areas that matter now.

import { byId, svgElement } from "./dom.js";
import { Viewport } from "./viewport.js";

const OPENING_SCALE = 1.6;
const FINGER_PIXELS = 40;

class Area {
  constructor([name, outline, about]) {
    Object.assign(this, { name, outline, about });
    const numbers = outline.split(" ").map(Number);
    const xs = numbers.filter((_, at) => at % 2 === 0);
    const ys = numbers.filter((_, at) => at % 2 === 1);
    this.corners = xs.map((x, at) => [x, ys[at]]);
    this.box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    this.centre = [(this.box[0] + this.box[2]) / 2, (this.box[1] + this.box[3]) / 2];
  }

  // A point is inside if a line from it to the left crosses the outline an odd number of times.
  holds([x, y]) {
    const crossings = this.corners.filter(([x1, y1], at) => {
      const [x2, y2] = this.corners.at(at - 1);
      return y1 > y !== y2 > y && x > x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
    });
    return crossings.length % 2 === 1;
  }

  shape(kind) {
    return svgElement("path", { d: `M${this.outline}z`, class: kind });
  }
}

const byName = (areas) => new Map(areas.map((each) => [each[0].toUpperCase(), new Area(each)]));

export class GameMap {
  backdropKey = "";
  // Called with the pieces and places under a tap that met nothing marked.
  onOtherTap = () => {};
  #fixedPlaces = new Map();
  #places = new Map();
  #pieces = new Map();
  #spots = new Map();
  #telling;

  constructor() {
    const onTap = (target, point) => this.#tap(target, point);
    this.viewport = new Viewport(byId("map"), onTap, () => this.#flagSpotsInSight());
    byId("zoom-in").onclick = () => this.viewport.zoom(1.5);
    byId("zoom-out").onclick = () => this.viewport.zoom(1 / 1.5);
  }

  // The SVG comes escaped from the judge.
  draw(picture) {
    const { backdrop } = picture;
    if (backdrop) {
      this.backdropKey = backdrop.key;
      byId("backdrop").innerHTML = backdrop.svg;
      byId("map-pane").style.background = backdrop.colour;
      byId("board").classList.toggle(
        "is-tall",
        !picture.closeUp && backdrop.height > backdrop.width,
      );
      this.#fixedPlaces = byName(backdrop.places);
      this.viewport.size = [backdrop.width, backdrop.height];
    }
    byId("shapes").innerHTML = picture.svg;
    byId("map").setAttribute("aria-label", picture.alt);
    this.#places = byName(picture.places);
    this.#pieces = byName(picture.pieces);
    this.closeUp = picture.closeUp;
    this.mark([]);
    byId("trails").replaceChildren();
    this.offer([]);
    if (backdrop) this.openOnAction();
  }

  openOnAction() {
    this.viewport.fit(this.closeUp ?? [0, 0, ...this.viewport.size], OPENING_SCALE);
  }

  piece(name = "") {
    return this.#pieces.get(name.toUpperCase());
  }

  place(name = "") {
    return this.#places.get(name.toUpperCase()) ?? this.#fixedPlaces.get(name.toUpperCase());
  }

  // Draws things that cannot be tapped.
  mark(elements) {
    byId("marks").replaceChildren(...elements);
  }

  // Marks areas to tap. Each spot has an area, a kind for the style sheet, and what a tap does.
  offer(spots) {
    const width = (spot) => spot.area.box[2] - spot.area.box[0];
    const largestFirst = [...spots].sort((one, other) => width(other) - width(one));
    this.#spots = new Map(largestFirst.map((spot) => [spot.area.shape(`spot ${spot.kind}`), spot]));
    const warnings = spots.filter((spot) => spot.kind.includes("risk")).map(warning);
    const rings = spots.filter((spot) => /attack|piece|ready/.test(spot.kind));
    const halos = rings.map((spot) => spot.area.shape("ring-halo"));
    byId("spots").replaceChildren(...halos, ...this.#spots.keys(), ...warnings);
    this.#flagSpotsInSight();
  }

  pointAt(area) {
    for (const [shape, spot] of this.#spots) {
      shape.classList.toggle("pointed", spot.area.outline === area?.outline);
    }
  }

  isInSight(area) {
    const [left, top, right, bottom] = this.viewport.box;
    const [x, y] = area.centre;
    return left < x && x < right && top < y && y < bottom;
  }

  reveal(areas) {
    if (!areas.length) return;
    const edge = (side, pick) => pick(...areas.map((area) => area.box[side]));
    const box = [edge(0, Math.min), edge(1, Math.min), edge(2, Math.max), edge(3, Math.max)];
    this.viewport.reveal(box);
  }

  // Shows a few words above the map, for long enough to read them.
  tell(lines) {
    const text = lines.filter(Boolean).join("\n");
    byId("about").textContent = text;
    clearTimeout(this.#telling);
    if (text) this.#telling = setTimeout(() => this.tell([]), 3000 + 50 * text.length);
  }

  // Scripts tap whatever has data-choice, so a spot has it only while a finger could reach it.
  #flagSpotsInSight() {
    const [left, top, right, bottom] = this.viewport.box;
    const widths = [...this.#spots.values()].map(({ area }) => area.box[2] - area.box[0]);
    const isFar = Math.min(...widths) * this.viewport.scale < FINGER_PIXELS / 2;
    byId("map").classList.toggle("is-far", isFar);
    const zoom = byId("zoom").getBoundingClientRect();
    const [zoomLeft, zoomTop] = this.viewport.toMap(zoom.left, zoom.top);
    for (const [shape, { area, label }] of this.#spots) {
      const [x, y] = area.centre;
      const isInFrame = left < x && x < right && top < y && y < bottom;
      if (isInFrame && (x < zoomLeft || y < zoomTop)) shape.dataset.choice = label;
      else delete shape.dataset.choice;
    }
  }

  #tap(target, point) {
    const under = (areas) => [...areas.values()].filter((area) => area.holds(point));
    const pieces = under(this.#pieces);
    const spot = this.#spots.get(target) ?? (!pieces.length && this.#smallSpotNear(point));
    if (spot) spot.onTap();
    else this.onOtherTap(pieces, [...under(this.#fixedPlaces), ...under(this.#places)]);
  }

  // A finger is wider than a small piece, so a near miss counts.
  #smallSpotNear([x, y]) {
    const reach = FINGER_PIXELS / 2 / this.viewport.scale;
    const away = ({ area }) => Math.hypot(area.centre[0] - x, area.centre[1] - y);
    const near = [...this.#spots.values()].filter((spot) => away(spot) < reach);
    return near.sort((one, other) => away(one) - away(other))[0];
  }
}

function warning({ area }) {
  const size = (area.box[3] - area.box[1]) / 2.2;
  const at = { x: area.box[2] - size / 1.7, y: area.centre[1] };
  return svgElement("text", { ...at, class: "warning", "font-size": size }, "!");
}

// A dashed line between two areas, for an order whose outcome the dice will decide.
export function link(from, to) {
  const d = `M${from.centre} ${to.centre}`;
  return ["link halo", "link"].map((kind) => svgElement("path", { d, class: kind }));
}

// The way that a planned order takes, from a dot to the edge of its last place.
export function trail(places) {
  const points = places.filter(Boolean).map((area) => area.centre);
  if (points.length < 2) return [];
  const [before, end] = points.splice(-2);
  const d = `M${[...points, before, [0, 1].map((at) => (before[at] + end[at]) / 2)].join(" ")}`;
  const dot = `M${points[0] ?? before}h0`;
  const parts = { "trail halo": d, trail: d, "trail dot": dot };
  return Object.entries(parts).map(([kind, d]) => svgElement("path", { d, class: kind }));
}

// Names a piece that is no longer where an event had it.
export function tag(area, text) {
  const size = Math.min(22, (area.box[3] - area.box[1]) / 2.6);
  const at = { x: area.centre[0], y: area.centre[1] };
  return svgElement("text", { ...at, class: "tag", "font-size": size }, text);
}
