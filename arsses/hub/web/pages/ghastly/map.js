// The map page: asks the hub every second, and leads into matches.

/** @import { Act, Almanac, Answer, Place } from "./messages" */
/** @import { Sheet } from "./sheets.js" */
import { byId, make, now, recall, sleep } from "../dom.js";
import { post, Refusal } from "../link.js";
import { Senses } from "../senses.js";
import { call, KEY } from "./caller.js";
import { Chart } from "./chart.js";
import * as sheets from "./sheets.js";
import { enrol } from "./story.js";

const CALL_SECONDS = 1;
const STROLL_M_S = 22;
const UNKNOWN = 403;
const UPLOAD_MS = 30_000;

/** @type {Almanac} */
const almanac = await (await fetch("/ghastly/almanac")).json();
const chart = new Chart(almanac, (id, event) => (wishes.hiding ? tapGround(event) : open(sheets.thing(id))));
const senses = new Senses();
const wishes = { challenging: false, indoors: false, stake: 40, hiding: false };
const dialog = byId("sheet", HTMLDialogElement);

/** @type {Answer | undefined} */
let answer;
/** @type {Sheet | null} */
let sheet = null;
/** Where the player is walking to, on a generated map. @type {Place | undefined} */
let goal;
let leaving = false;
let shown = "";
let drawnAt = now();

/** @param {object} [more] */
async function refresh(more) {
  const stroll = answer && !answer.real ? chart.centre : null;
  const news = await call({ stroll, challenging: wishes.challenging, indoors: wishes.indoors, halted: Boolean(sheet), back: !answer, ...more });
  if (leaving) return; // a second navigation would cancel the first
  news.news.forEach(toast);
  leaving = Boolean(news.outing);
  if (leaving) return location.replace(`/ghastly/play#${news.outing}`);
  if (answer && news.outlook.serial < answer.outlook.serial) return; // overtaken by an act
  if (!answer) chart.centre = news.place ?? news.centre;
  const { name, tokens, pins, hint } = (answer = news).outlook;
  if (news.replaying) goal = news.place ?? undefined;
  byId("map").hidden = false;
  byId("story").hidden = true;
  byId("who").textContent = name;
  byId("tokens").textContent = tokens.toLocaleString();
  byId("credit").textContent = news.real ? "© OpenStreetMap contributors" : "A made-up town: tap to walk";
  byId("me").hidden = !news.place;
  const wish = wishes.hiding ? "Tap where to hide it, inside your circle" : wishes.challenging && "Waiting for a rival…";
  const firstStep = !news.real && !goal && !news.outlook.serial && "This town is made up: tap the map to walk.";
  advise(news.warning || wish || firstStep || hint, Boolean(news.warning));
  chart.pin(pins);
  if (gist(news) !== shown) open(sheet);
}

/** What a sheet may show. One made afresh for less would close its folds, and drop a finger on its slider. @param {Answer} of */
const gist = (of) => JSON.stringify([{ ...of.outlook, hint: "" }, of.challengers, of.replaying]);

/** @param {Error} error */
const trouble = (error) => toast(error instanceof Refusal ? error.message : "The hub does not answer.");

/** An act carries the profile's serial number, so the hub does it once however often it is sent. @param {Act} act */
async function act(act) {
  const message = { act: { serial: answer?.outlook.serial, ...act } };
  const again = (/** @type {Error} */ error) => (error instanceof Refusal ? Promise.reject(error) : refresh(message));
  await refresh(message).catch(again).catch(trouble);
}

/** @param {Sheet | null} wanted */
function open(wanted) {
  sheet = wanted;
  if (!sheet || !answer) return dialog.close();
  wishes.hiding = false;
  shown = gist(answer);
  byId("content").replaceChildren(...sheet({ almanac, answer, wishes, act, open, endWalk: () => refresh({ dismissing: true }).catch(trouble) }));
  dialog.show();
}

/** @param {string} words @param {boolean} [urgent] */
function advise(words, urgent = false) {
  Object.assign(byId("hint"), { textContent: words, hidden: !words, className: urgent ? "urgent" : "" });
  if (!answer) byId("trouble").textContent = words; // the map is not yet shown
}

/** @param {string} words */
function toast(words) {
  const line = make("p", "", words);
  byId("toasts").append(line);
  setTimeout(() => line.remove(), 5000);
  senses.feel({ number: 0, sound: "chime", speech: "", rumble: "", vibration: [] });
}

/** The map glides after the phone's position, or strolls to where it was tapped. */
function glide() {
  requestAnimationFrame(glide);
  const [seconds, target] = [Math.min(now() - drawnAt, 0.2), answer?.real ? answer.place : goal];
  drawnAt = now();
  if (target) {
    const [east, north] = [target[0] - chart.centre[0], target[1] - chart.centre[1]];
    const gap = Math.hypot(east, north);
    const led = answer?.real || answer?.replaying;
    const share = Math.min(led ? (gap > 500 ? 1 : 4 * seconds) : (STROLL_M_S * seconds) / (gap || 1), 1);
    chart.centre = [chart.centre[0] + east * share, chart.centre[1] + north * share];
  }
  if (answer) chart.draw();
}

/** @param {MouseEvent} event */
function tapGround(event) {
  if (sheet) open(null);
  else if (wishes.hiding) act({ verb: "hide", stake: wishes.stake, place: chart.placeOf(event) });
  else goal = chart.placeOf(event);
  wishes.hiding = false;
}

byId("chart").onclick = tapGround;
for (const name of /** @type {const} */ (["boothable", "quests", "battles", "camp"])) {
  byId(`open-${name}`).onclick = () => open(sheet === sheets[name] ? null : sheets[name]);
}
byId("gpx").onchange = () => {
  const chooser = byId("gpx", HTMLInputElement);
  for (const file of chooser.files ?? []) post("/ghastly/walk", file, recall(KEY), UPLOAD_MS).then(() => open(null), trouble);
  chooser.value = "";
};
byId("close").onclick = () => open(null);
byId("nearer").onclick = () => chart.zoom(1.4);
byId("farther").onclick = () => chart.zoom(1 / 1.4);
addEventListener("click", () => {
  senses.wake();
  senses.load(["chime"]).catch(() => {});
  navigator.wakeLock?.request("screen").catch(() => {}); // location stops while the screen is off
}, { once: true });

glide();
if (!recall(KEY)) await enrol(almanac);
for (;;) {
  try {
    if (!document.hidden) await refresh();
  } catch (error) {
    if (error instanceof Refusal && error.status === UNKNOWN) await enrol(almanac);
    else advise(error instanceof Refusal ? error.message : "Reconnecting… Everything you have earned is kept.", true);
  }
  await sleep(CALL_SECONDS);
}
