// The map: the hub's tiles on a canvas, with a button for each thing on them. North is up.

/** @import { Almanac, Pin, Place, Shapes } from "./messages" */
import { byId, make, sleep } from "../dom.js";
import { ask } from "./caller.js";
import { icon, portrait } from "./parts.js";

// In the order drawn: a fill, or a stroke and its width in metres.
const INKS = /** @type {[string, string, number?][]} */ ([
  ["green", "#17524c"], ["closed", "#241d42"], ["water", "#1b4d94"], ["stream", "#1b4d94", 4], ["rail", "#3a3560", 1.2], ["cliff", "#3a3560", 1.2],
  ["road", "#363d7c", 11], ["street", "#4a52a3", 7], ["path", "#7f88d6", 1.3], ["building", "#2b2a63"],
]);
const GROUND = "#161a3f";
const TILES_KEPT = 80;

export class Chart {
  /** @type {Place} */
  centre = [0, 0];
  scale = 1.7; // CSS pixels a metre
  /** @type {Map<string, Map<string, Path2D>>} */
  #tiles = new Map();
  /** @type {Map<string, HTMLElement>} */
  #pins = new Map();
  #canvas = byId("chart", HTMLCanvasElement);
  #drawn = "";

  /** @param {Almanac} almanac @param {(id: string, event: MouseEvent) => void} choose */
  constructor(almanac, choose) {
    this.almanac = almanac;
    this.choose = choose;
  }

  /** @param {MouseEvent} event @returns {Place} */
  placeOf({ clientX, clientY }) {
    return [this.centre[0] + (clientX - innerWidth / 2) / this.scale, this.centre[1] - (clientY - innerHeight / 2) / this.scale];
  }

  /** @param {number} factor */
  zoom(factor) {
    this.scale = Math.min(Math.max(this.scale * factor, 0.7), 4);
  }

  /** @param {Pin[]} pins */
  pin(pins) {
    const before = this.#pins;
    this.#pins = new Map(pins.map((pin) => JSON.stringify(pin)).map((key, index) => [key, before.get(key) ?? this.#marker(pins[index])]));
    for (const [key, marker] of before) if (!this.#pins.has(key)) marker.remove();
  }

  /** Drawing the same again would only warm the phone. */
  draw() {
    const { centre, scale } = this;
    const wanted = [centre[0].toFixed(1), centre[1].toFixed(1), scale, innerWidth, innerHeight].join();
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    for (const [name, value] of Object.entries({ x: centre[0], y: centre[1], scale, reach: this.almanac.reach })) {
      byId("map").style.setProperty(`--${name}`, String(value));
    }
    const density = Math.min(devicePixelRatio, 2);
    const { width, height } = Object.assign(this.#canvas, { width: innerWidth * density, height: innerHeight * density });
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    Object.assign(pen, { fillStyle: GROUND, lineCap: "round", lineJoin: "round" }).fillRect(0, 0, width, height);
    const [side, pixels] = [this.almanac.tile, scale * density];
    const [across, up] = [width / 2 / pixels, height / 2 / pixels];
    for (let x = Math.floor((centre[0] - across) / side); x * side < centre[0] + across; x++) {
      for (let y = Math.floor((centre[1] - up) / side); y * side < centre[1] + up; y++) {
        const [left, bottom] = [width / 2 + (x * side - centre[0]) * pixels, height / 2 - (y * side - centre[1]) * pixels];
        pen.save();
        pen.beginPath();
        pen.rect(Math.floor(left), Math.ceil(bottom), Math.ceil(side * pixels) + 1, -Math.ceil(side * pixels) - 1);
        pen.clip();
        pen.setTransform(pixels, 0, 0, -pixels, left, bottom);
        paint(pen, this.#tile(x, y));
        pen.restore();
      }
    }
  }

  /** Empty until it has come. @param {number} x @param {number} y */
  #tile(x, y) {
    const key = `${x},${y}`;
    if (!this.#tiles.has(key)) {
      if (this.#tiles.size >= TILES_KEPT) this.#tiles.delete([...this.#tiles.keys()][0]);
      this.#tiles.set(key, new Map());
      ask("tile", [x, y])
        .then((shapes) => this.#tiles.set(key, traced(shapes)))
        .catch(() => sleep(2).then(() => this.#tiles.delete(key)))
        .then(() => (this.#drawn = ""));
    }
    return this.#tiles.get(key) ?? new Map();
  }

  /** @param {Pin} pin */
  #marker(pin) {
    const marker = make("button", `pin ${pin.sort}`);
    for (const [name, on] of Object.entries({ ready: pin.verb, spent: pin.spent && !pin.mine, mine: pin.mine })) {
      marker.classList.toggle(name, Boolean(on));
    }
    marker.style.setProperty("--east", String(pin.place[0]));
    marker.style.setProperty("--north", String(pin.place[1]));
    if (pin.sort === "station" || !pin.ghastly) marker.append(icon(pin.sort));
    if (pin.ghastly) marker.append(portrait(pin.ghastly));
    Object.assign(marker, { ariaLabel: pin.title, onclick: (/** @type {MouseEvent} */ event) => this.choose(pin.id, event) }).dataset.id = pin.id;
    byId("pins").append(marker);
    return marker;
  }
}

/** One path for each ink, in metres. @param {Shapes} shapes */
function traced(shapes) {
  const paths = new Map(INKS.map(([ink]) => [ink, new Path2D()]));
  for (const [ink, rings] of shapes) {
    for (const ring of rings) {
      for (let at = 0; at < ring.length; at += 2) paths.get(ink)?.[at ? "lineTo" : "moveTo"](ring[at] / 10, ring[at + 1] / 10);
    }
  }
  return paths;
}

/** @param {CanvasRenderingContext2D} pen @param {Map<string, Path2D>} paths */
function paint(pen, paths) {
  for (const [ink, colour, lineWidth] of INKS) {
    const path = paths.get(ink);
    if (!path) continue;
    Object.assign(pen, { fillStyle: colour, strokeStyle: lineWidth ? colour : "#43449a", lineWidth: lineWidth ?? 0.6 });
    if (!lineWidth) pen.fill(path);
    if (lineWidth || ink === "building") pen.stroke(path);
  }
}
