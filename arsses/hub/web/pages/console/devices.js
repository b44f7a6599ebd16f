// Each device's health.

/** @import { Health, Report } from "./messages" */
import { byId, make } from "../dom.js";
import { order } from "./hub.js";
import { box, button, confirmed, face, redraw } from "./parts.js";

export const KINDS = { held: "Phone in hand", viewer: "Phone in a viewer", wand: "Phone as a wand", camera: "Fixed camera", joycon: "Joy-Con", headset: "The hub’s camera" };

/** @type {Map<number, {card: HTMLElement, facts: HTMLElement}>} */
const cards = new Map();

/** @param {Health} guest */
function facts(guest) {
  const figures = [["Link", guest.connected ? "Good" : "Lost"]];
  if (guest.frame_rate !== null) {
    figures.push(["Pictures", `${Math.round(guest.frame_rate)} a second`], ["Tracking", guest.tracking ? "Locked on" : "Searching"]);
    if (guest.kind !== "headset") figures.push(["Lens", guest.calibrated ? "Calibrated" : "Estimated"]);
  }
  if (guest.battery !== null) figures.push(["Battery", `${Math.round(100 * guest.battery)}%`]);
  const part = KINDS[guest.kind] + (guest.hand_of === null ? "" : `, with ${guest.hand_of}`);
  return [
    box("header", "", face(guest.name, guest.colour), box("div", "", make("h3", "", guest.name), make("small", "quiet", part))),
    box("dl", "", ...figures.flatMap(([label, value]) => [make("dt", "quiet", label), make("dd", "", value)])),
    ...guest.troubles.map((trouble) => make("p", "want", trouble)),
  ];
}

/** @param {number} id */
function newCard(id) {
  const facts = make("div");
  const dismiss = async () => {
    if (await confirmed(`Remove ${facts.querySelector("h3")?.textContent}?`, "Remove")) order({ do: "dismiss", guest: id });
  };
  return { card: box("li", "card", facts, button("Remove", dismiss, "link")), facts };
}

/** @param {Report} report */
export function showDevices({ guests }) {
  const shown = guests.map((guest) => {
    const entry = cards.get(guest.id) ?? newCard(guest.id);
    cards.set(guest.id, entry);
    redraw(entry.facts, guest, () => facts(guest));
    entry.card.dataset.health = !guest.connected ? "lost" : guest.troubles.length ? "poor" : "good";
    return entry.card;
  });
  redraw(byId("health"), guests.map((guest) => guest.id), () => (shown.length ? shown : [make("li", "notice", "Nothing has joined yet.")]));
  document.querySelector("[data-screen=devices]:not(body)")?.classList.toggle("alert", guests.some((guest) => guest.troubles.length));
}
