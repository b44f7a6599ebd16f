// The gallery, and the code that phones scan.

/** @import { Cover, Report, Welcome } from "./messages" */
import { byId, make } from "../dom.js";
import { fetchBytes, hub, order } from "./hub.js";
import { box, button, choice, face, go, redraw, write } from "./parts.js";

const QUIET_ZONE = 3;
const PATIENCE_MS = 60_000; // with nobody joined, after which the help stands out

/** @type {Map<string, Promise<string>>} */
const posters = new Map();
/** @type {Promise<unknown>} */
let fetching = Promise.resolve();

/** Posters come one at a time, since a browser has only six connections to share with the reports.
 * @param {HTMLImageElement} image @param {string} name */
export async function showPoster(image, name) {
  if (image.dataset.title === name) return image;
  if (!posters.has(name)) {
    const bytes = fetching.then(() => fetchBytes(`poster/${name}`));
    const address = bytes.then((jpeg) => URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" })));
    posters.set(name, (fetching = address.catch(() => "/pages/icon.svg")));
  }
  image.dataset.title = name;
  image.removeAttribute("src");
  const address = await posters.get(name);
  if (image.dataset.title === name && address) image.src = address;
}

/** @param {Cover} title */
const seats = ({ players: [fewest, most] }) => (most === 1 ? "1 player" : `${fewest < most ? `${fewest}–` : ""}${most} players`);

/** @param {Cover} title */
export const about = (title) => [
  box("header", "", make("h2", "", title.caption), make("span", "chip", seats(title))),
  make("p", "summary", title.summary),
  box("ul", "rules", ...title.rules.map((rule) => make("li", "", rule))),
  box("p", "equipment", make("b", "", "You need "), title.equipment.replace(/^[A-Z](?=[a-z ])(?!oy)/, (first) => first.toLowerCase())),
];

/** @param {Cover} title */
function feature(title) {
  redraw(byId("feature-words"), title.name, () => about(title));
  showPoster(byId("feature-poster", HTMLImageElement), title.name);
  for (const tile of byId("tiles").querySelectorAll("button")) tile.ariaCurrent = String(tile.dataset.title === title.name);
}

/** @param {Cover} title */
function tile(title) {
  const choose = async () => {
    if (hub.report?.choice?.title === title.name || (await order({ do: "choose", choice: { title: title.name } }))) go("lobby");
  };
  const [element, image] = [button("", choose, "tile", title.caption), Object.assign(make("img"), { alt: "" })];
  showPoster(image, title.name);
  element.append(image, make("b", "", title.caption), make("small", "", seats(title)));
  element.dataset.title = title.name;
  element.onfocus = element.onpointerenter = () => feature(title);
  return box("li", "", element);
}

/** @param {KeyboardEvent} event */
function steer(event) {
  const tiles = [...byId("tiles").querySelectorAll("button")];
  const across = getComputedStyle(byId("tiles")).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!step || byId("games").hidden || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  const at = tiles.findIndex((each) => each.ariaCurrent === "true");
  (tiles[at + step] ?? tiles[at]).focus();
}

/** @param {Welcome["codes"]} codes @param {number} shown */
function showCode(codes, shown) {
  const [address, modules] = codes[shown];
  const side = modules.length + 2 * QUIET_ZONE;
  const squares = modules.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  byId("code").setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
  byId("code").firstElementChild?.setAttribute("d", squares.join(""));
  write("address", `Use this computer’s Wi-Fi (${new URL(address).hostname})`);
  const others = codes.map(([other], index) => choice(new URL(other).hostname, index === shown, () => showCode(codes, index)));
  byId("addresses").replaceChildren(...others);
}

/** @param {Welcome} welcome */
export function openGames({ titles, codes }) {
  showCode(codes, 0);
  byId("tiles").replaceChildren(...titles.map(tile));
  feature(titles[0]);
  addEventListener("keydown", steer);
  byId("nobody").onclick = () => byId("help", HTMLDialogElement).showModal();
}

/** @param {Report} report */
export function showGames({ guests }) {
  const players = guests.filter((guest) => guest.plays);
  const faces = players.map(({ name, colour }) => ({ name, colour }));
  redraw(byId("faces"), faces, () => faces.map(({ name, colour }) => box("li", "", face(name, colour), make("span", "", name))));
  byId("nobody").className = !guests.length && performance.now() > PATIENCE_MS ? "primary" : "link";
}
