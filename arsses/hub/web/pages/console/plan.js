// The room from above. The picture's units are centimetres, with y turned over so that the room's +y is up.

/** @import { Moment, Point, Room, Shape, Sightline } from "./messages" */
import { css, shape } from "./parts.js";

const SMALLEST_M = 4;

/** @param {Point[]} corners */
const points = (corners) => corners.map(([x, y]) => `${100 * x},${-100 * y}`).join(" ");

/** @param {Point[]} corners @returns {Point} */
const middle = (corners) => corners.reduce(([x, y], corner) => [x + corner[0] / corners.length, y + corner[1] / corners.length], [0, 0]);

/** The points that the editor can take hold of. @param {Room} room */
export const handles = ({ outline, objects, zones, spawns, base }) =>
  [outline, spawns, base ? [base] : [], ...[...objects, ...zones].map((each) => each.perimeter)].flat();

export class Plan {
  /** The height of a letter, in the picture's units. */
  em = 20;

  /** @param {Element} svg */
  constructor(svg) {
    this.svg = /** @type {SVGSVGElement} */ (svg);
  }

  /** Show all these points, and return the grid of metres behind them. @param {Point[]} places */
  frame(places, zoom = 1) {
    const [[left, right], [near, far]] = [0, 1].map((axis) => {
      const values = places.length ? places.map((place) => place[axis]) : [0];
      return [Math.min(...values), Math.max(...values)];
    });
    const [width, height] = [this.svg.clientWidth || 1, this.svg.clientHeight || 1];
    const metresAPixel = (1.18 * Math.max(Math.max(right - left, SMALLEST_M) / width, Math.max(far - near, SMALLEST_M) / height)) / zoom;
    const [across, down] = [100 * metresAPixel * width, 100 * metresAPixel * height];
    const [x, y] = [50 * (left + right) - across / 2, -50 * (near + far) - down / 2];
    this.svg.setAttribute("viewBox", `${x} ${y} ${across} ${down}`);
    this.em = 100 * metresAPixel * parseFloat(getComputedStyle(document.body).fontSize) * (width < 500 ? 0.75 : 1);
    this.svg.setAttribute("font-size", String(this.em));
    const step = 100 * 10 ** Math.max(Math.ceil(Math.log10(this.em / 100)), 0);
    const ticks = (/** @type {number} */ from, /** @type {number} */ span) =>
      Array.from({ length: span / step + 1 }, (_, index) => step * (Math.ceil(from / step) + index));
    const lines = [...ticks(x, across).map((at) => `M${at} ${y}v${down}`), ...ticks(y, down).map((at) => `M${x} ${at}h${across}`)];
    const scale = shape("text", { class: "scale", x: x + 0.8 * this.em, y: y + 1.2 * this.em }, `Squares of ${step / 100} m`);
    return [shape("path", { class: "grid", d: lines.join("") }), scale];
  }

  /** @param {PointerEvent} event @returns {Point} */
  placeOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return [x / 100, -y / 100];
  }

  /** @param {string} kind @param {Point[]} corners */
  line = (kind, corners) => shape("polyline", { class: kind, points: points(corners) });

  /** @param {string} kind @param {Point} place @param {number} radius In letters. */
  dot = (kind, [x, y], radius, color = "") => shape("circle", { class: kind, cx: 100 * x, cy: -100 * y, r: radius * this.em, color });

  /** @param {string} kind @param {Point} place @param {string} words @param {number} [lift] In letters. */
  label = (kind, [x, y], words, lift = 0, color = "") => shape("text", { class: kind, x: 100 * x, y: -100 * y - lift * this.em, color }, words);

  /** @param {string} kind @param {Point[]} corners */
  area(kind, corners, words = "", color = "") {
    const outline = shape("polygon", { class: kind, points: points(corners), color });
    return words ? [outline, this.label(kind, middle(corners), words, 0, color)] : [outline];
  }

  /** @param {Room} room @param {Sightline[]} sightlines */
  room({ outline, zones, objects, spawns, base }, sightlines) {
    return [
      ...this.area("outline", outline),
      ...sightlines.flatMap(({ name, outline }) => [...this.area("sight", outline), this.dot("camera", outline[0], 0.35), this.label("camera", outline[0], name, 1)]),
      ...zones.flatMap((zone) => this.area("zone", zone.perimeter, zone.name)),
      ...objects.flatMap((thing) => this.area(thing.height ? "object" : "object column", thing.perimeter, thing.name)),
      ...spawns.flatMap((spawn, index) => [this.dot("spawn", spawn, 0.7), this.label("spawn", spawn, String(index + 1))]),
      ...(base ? [this.dot("base", base, 0.6), this.label("base", base, "Base", -1.3)] : []),
    ];
  }

  /** @param {Moment} moment */
  moment({ plan: { pins = [], areas = [] }, cover }) {
    return [
      ...cover.flatMap((/** @type {Shape} */ piece) => this.area("cover", piece.perimeter)),
      ...areas.flatMap(({ outline, label, colour }) => this.area("area", outline, label, css(colour))),
      ...pins.flatMap(({ place, label = "", colour, seat, doubt = 0 }) => [
        this.dot("doubt", place, (100 * doubt) / this.em, css(colour)),
        this.dot("pin", place, seat === undefined ? 0.4 : 0.65, css(colour)),
        this.label("pin", place, label, 1.4, css(colour)),
      ]),
    ];
  }
}
