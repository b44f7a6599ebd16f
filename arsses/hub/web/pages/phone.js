// The phone's page, from the first tap to the last.

/** @import { Role, Status } from "./messages" */
import { Camera } from "./camera.js";
import { Controls } from "./controls.js";
import { Display } from "./display.js";
import { byId, now, recall, remember, sleep } from "./dom.js";
import { Refusal } from "./link.js";
import { askForMotion, Motion } from "./motion.js";
import { advise, keepViewerSettings, measure, showLobby, showSettings } from "./panels.js";
import { Senses } from "./senses.js";
import { Session } from "./session.js";
import { Sight } from "./sight.js";
import { Uplink } from "./uplink.js";

const SILENT_SECONDS = 1.5;
const CAMERA_TROUBLE = /** @type {Record<string, string>} */ ({
  NotAllowedError: "The game needs the camera. Allow it in this site’s settings, then tap Play again.",
  NotFoundError: "This device has no camera. It can still join as a wand.",
  NotReadableError: "Another app is using the camera. Close it, then tap Play again.",
});

const form = byId("join", HTMLFormElement);
const canvas = byId("view", HTMLCanvasElement);
const camera = new Camera(byId("video", HTMLVideoElement));
const [motion, senses, controls] = [new Motion(), new Senses(), new Controls()];
const uplink = new Uplink(camera, motion, () => measure(role(), camera.video));
const chosen = /** @type {RadioNodeList} */ (form.elements.namedItem("role"));
const role = () => /** @type {Role} */ (document.body.dataset.role);

/** @type {Session | undefined} */
let session;
/** @type {Sight | undefined} */
let sight;
/** @type {Status | undefined} */
let status;

/** Everything that a browser allows only within a tap. */
async function begin() {
  const name = byId("name", HTMLInputElement).value;
  remember("name", name);
  remember("role", chosen.value);
  senses.wake();
  const moving = askForMotion();
  stayAwake();
  if (matchMedia("(pointer: coarse)").matches) document.documentElement.requestFullscreen?.().catch(() => {});
  await Promise.all([moving, chosen.value === "wand" || openCamera()]);
  await sit(await Session.join(name, /** @type {Role} */ (chosen.value)), name);
}

/** @param {Session} first @param {string} name */
async function sit(first, name) {
  for (session = first; session; session = await rejoin(name)) {
    const { welcome } = session;
    Object.assign(document.body.dataset, { role: welcome.role, screen: "play" });
    motion.turnsWithScreen = welcome.role !== "wand";
    if (welcome.role === "wand") camera.close();
    else if (chosen.value === "wand") await openCamera();
    sight ??= new Sight(new Display(canvas, welcome), camera, motion);
    uplink.connect(session.frames);
    senses.load(welcome.sounds).catch(() => {}); // a game without some sounds is still a game
    await session.run(controls, motion, hear, (cue) => senses.feel(cue));
  }
}

/** After the hub restarted; nothing if the player has left. @param {string} name */
async function rejoin(name) {
  while (session) {
    try {
      return await Session.join(name, role());
    } catch (error) {
      if (error instanceof Refusal && error.status !== 429) throw error;
      await sleep(1);
    }
  }
}

/** @param {Status} news */
function hear(news) {
  status = news;
  document.body.dataset.stage = news.stage;
  showLobby(news);
  controls.arrange(news, role() === "wand");
  if (role() !== "wand") news.arrays.forEach((array) => sight?.display.assets.mesh(array));
}

function refresh() {
  requestAnimationFrame(refresh);
  if (!session || !sight) return;
  const showing = role() === "wand" ? "nothing" : sight.refresh(uplink.shot, measure(role(), camera.video));
  if (document.body.dataset.showing !== showing) document.body.dataset.showing = showing;
  if (now() - session.answeredAt > SILENT_SECONDS) advise("Reconnecting… Your seat is kept.");
  else if (showing === "plain" && uplink.shot) advise("Waiting for the hub…");
  else if (role() === "viewer" && innerHeight > innerWidth) advise("Turn the phone sideways, and put it in the viewer");
  else if (role() === "wand" && status?.stage === "match" && !motion.covers(now())) advise("No motion: allow it for this site");
  else advise(status?.advice ?? "");
}

/** @param {string} [lens] */
async function openCamera(lens) {
  await camera.open(lens);
  motion.facesUser = camera.facesUser;
}

function stayAwake() {
  navigator.wakeLock?.request("screen").catch(() => {}); // refused on a low battery; a locked screen keeps its seat
}

/** Back to the first screen. @param {unknown} [error] */
function end(error) {
  session = undefined;
  uplink.connect(null);
  camera.close();
  byId("settings", HTMLDialogElement).close();
  Object.assign(document.body.dataset, { screen: "join", role: "" });
  byId("trouble").textContent = error instanceof Error ? explain(error) : "";
  byId("start", HTMLButtonElement).disabled = false;
}

/** @param {Error} error */
function explain(error) {
  const unreachable = error.name === "TimeoutError" || error instanceof TypeError;
  return CAMERA_TROUBLE[error.name] ?? (unreachable ? "The hub does not answer. Is this phone on its Wi-Fi?" : error.message);
}

form.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  byId("start", HTMLButtonElement).disabled = true;
  begin().then(() => end(), end);
};
byId("ready").onclick = () => session && (session.ready = byId("ready").ariaPressed !== "true");
byId("open-settings").onclick = () => showSettings(camera, (lens) => openCamera(lens).catch(() => openCamera("")));
byId("close-settings").onclick = () => byId("settings", HTMLDialogElement).close();
byId("leave").onclick = () => {
  session?.leave();
  session = undefined;
};
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !session) return;
  stayAwake();
  senses.wake();
  if (role() !== "wand") camera.revive().catch(() => {});
});
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => {
  sight = session && new Sight(new Display(canvas, session.welcome), camera, motion);
});

byId("name", HTMLInputElement).value = recall("name");
chosen.value = recall("role") || "held";
byId("to-the-map", HTMLAnchorElement).href = `/ghastly${location.hash}`;
if (!location.hash) byId("trouble").textContent = "Scan the hub’s code to join.";
keepViewerSettings();
refresh();
