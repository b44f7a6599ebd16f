// The Level Editor. The hub holds the editor itself; this page points at the plan and draws it.

/** @import { Draft, Point, Report } from "./messages" */
import { byId } from "../dom.js";
import { hub, order } from "./hub.js";
import { button, capital, choice, confirmed, counted, onPress, redraw, write } from "./parts.js";
import { handles, Plan } from "./plan.js";

const HINTS = /** @type {Record<string, string>} */ ({
  Outline: "Click each corner of the play area, then the first again.",
  Object: "Click each corner of the furniture, then the first again. With no height it is a column.",
  Zone: "Click each corner of the zone, then the first again.",
  Base: "Click where the base is.",
  "Spawn point": "Click wherever a player may start.",
  Move: "Drag a point, or pull a new corner out of an edge.",
  Remove: "Click a point, or the middle of a shape.",
  Accept: "Click a dashed proposal to take it up.",
});
const SHAPES = ["Outline", "Object", "Zone"];
const STEPS_A_METRE = 20;

const plan = new Plan(byId("drawing"));
const [name, height] = [byId("shape-name", HTMLInputElement), byId("shape-height", HTMLInputElement)];
let [zoom, dragged] = [1, false];
/** What the picture is fitted to. It holds still during an edit. @type {Point[] | undefined} */
let fitted;
/** @type {Point | undefined} */
let held;
/** @type {Point | undefined} */
let cursor;

/** @param {string} step @param {object} [details] */
async function edit(step, details) {
  const closing = step === "close" ? { name: name.value.trim() || null, height: height.value ? height.valueAsNumber : null } : {};
  if ((await order({ do: "edit", step, ...closing, ...details })) && step === "close") name.value = "";
}

/** @param {Point} place @param {Point[]} points The one under the pointer, if any. */
function under(place, points) {
  const distance = (/** @type {Point} */ point) => Math.hypot(point[0] - place[0], point[1] - place[1]);
  return points.filter((point) => distance(point) < (0.8 * plan.em) / 100).sort((a, b) => distance(a) - distance(b))[0];
}

/** @param {Point} place @returns {Point} */
const snapped = ([x, y]) => [Math.round(x * STEPS_A_METRE) / STEPS_A_METRE, Math.round(y * STEPS_A_METRE) / STEPS_A_METRE];

/** @param {Point} place @param {Draft} draft */
const grasped = (place, { room, corners }) => under(place, [...corners, ...handles(room)]) ?? place;

/** @param {Point} place @param {Draft} draft */
function release(place, draft) {
  const { tool, corners } = draft;
  if (tool === "Move") return dragged && edit("move", { at: held, to: snapped(place) });
  if (SHAPES.includes(tool) && corners.length >= 3 && under(place, corners) === corners[0]) return edit("close");
  return edit("use", { at: tool === "Remove" ? grasped(place, draft) : snapped(place) });
}

/** @param {Report} report */
function draw({ draft: { room, anchors, tool, corners }, sightlines }) {
  const found = room.proposals;
  const places = [...handles(room), ...found.outline, ...anchors.map(([, place]) => place)];
  fitted ??= places.length ? places : [[-3, -3], [3, 3]];
  const ahead = cursor && (held ?? (SHAPES.includes(tool) ? corners.at(-1) : undefined));
  const length = ahead && cursor && Math.hypot(cursor[0] - ahead[0], cursor[1] - ahead[1]);
  plan.svg.replaceChildren(
    ...plan.frame(fitted, zoom),
    ...plan.room(room, sightlines),
    ...plan.area("proposed", found.outline),
    ...found.walls.map(({ start, end }) => plan.line("wall", [start, end])),
    ...found.objects.flatMap((thing) => plan.area("proposed", thing.perimeter, thing.name)),
    ...anchors.flatMap(([words, place]) => [plan.dot("anchor", place, 0.3), plan.label("anchor", place, words, 0.9)]),
    plan.line("draft", corners),
    ...[...corners, ...(["Move", "Remove"].includes(tool) ? handles(room) : [])].map((point) => plan.dot("handle", point, 0.28)),
    ...(ahead && cursor ? [plan.line("ahead", [ahead, cursor]), plan.label("ahead", cursor, `${length?.toFixed(2)} m`, 1.2)] : []),
  );
}

/** @param {Report} report @param {Report} [before] */
export function showEditor(report, before) {
  const { room, anchors, proposals, tool, corners } = report.draft;
  if (byId("room").hidden || String(anchors) !== String(before?.draft.anchors)) [fitted, zoom] = [undefined, 1];
  redraw(byId("tools"), tool, () => Object.keys(HINTS).map((each) => choice(each, each === tool, () => edit("select", { tool: each }))));
  redraw(byId("proposals"), proposals, () => proposals.map((each) => button(`+ ${capital(each)}`, () => edit("accept", { name: each }))));
  write("hint", HINTS[tool]);
  write("room-summary", anchors.length ? `This room has ${counted(anchors.length, "anchor")} and ${counted(room.objects.length, "Object")}.` : "There are no anchors yet.");
  if (report.batch_in_sight && report.batch_in_sight !== before?.batch_in_sight) byId("quick-batch", HTMLInputElement).value = report.batch_in_sight;
  byId("proposed").hidden = !proposals.length;
  name.hidden = !["Object", "Zone"].includes(tool);
  height.hidden = tool !== "Object";
  Object.assign(byId("close-shape"), { hidden: !SHAPES.includes(tool), disabled: corners.length < 3 });
  if (!byId("room").hidden) draw(report);
}

export function openEditor() {
  onPress("step", edit);
  byId("wider").onclick = () => (zoom = Math.max(zoom / 1.4, 0.05));
  byId("nearer").onclick = () => (zoom = Math.min(zoom * 1.4, 4));
  plan.svg.onpointerdown = (event) => {
    plan.svg.setPointerCapture(event.pointerId);
    if (hub.report?.draft.tool === "Move") [held, dragged] = [grasped(plan.placeOf(event), hub.report.draft), false];
  };
  plan.svg.onpointermove = (event) => {
    cursor = snapped(plan.placeOf(event));
    dragged ||= !!held && !under(plan.placeOf(event), [held]);
    if (hub.report) draw(hub.report);
  };
  plan.svg.onpointerup = (event) => {
    if (hub.report && event.button === 0) release(plan.placeOf(event), hub.report.draft);
    [held, dragged] = [undefined, false];
  };
  plan.svg.onpointerleave = plan.svg.onpointercancel = () => (cursor = held = undefined);
  addEventListener("keydown", (event) => {
    const undoing = event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey);
    if (undoing && !byId("room").hidden && !(event.target instanceof HTMLInputElement)) edit(event.shiftKey ? "redo" : "undo");
  });
  const quick = byId("quick", HTMLFormElement);
  quick.onsubmit = async (event) => {
    event.preventDefault();
    const agreed = !hub.report?.draft.anchors.length || (await confirmed("Replace the room? Its file is kept beside the new one.", "Replace"));
    if (agreed) order({ do: "quick", batch: new FormData(quick).get("batch") });
  };
}
