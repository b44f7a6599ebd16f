// The page's own panels over the picture: the lobby, the settings and a line of advice.

/** @import { Role, Screen, Status } from "./messages" */
/** @import { Camera } from "./camera.js" */
import { byId, make, recall, remember } from "./dom.js";

const BANK_CARD_M = 0.05398; // its shorter side
const MOST_PIXELS = 1_400_000; // more would cost battery and show nothing: the camera has fewer

let listed = "";

/** @param {string} name */
const setting = (name) => byId(name, HTMLInputElement).valueAsNumber;

/** @param {Status} status */
export function showLobby({ stage, title, summary, players }) {
  const role = document.body.dataset.role;
  byId("lobby").hidden = stage !== "lobby" || role === "camera";
  byId("words").textContent = stage === "match" ? summary : "";
  const content = JSON.stringify([stage, title, players]);
  if (content === listed) return;
  listed = content;
  byId("title").textContent = title || "You’re in";
  byId("summary").textContent = summary || "The host is choosing a game.";
  const chips = players.map(({ name, ready, connected, you }) =>
    make("li", [ready && "ready", !connected && "away", you && "you"].filter(Boolean).join(" "), name),
  );
  byId("players").replaceChildren(...chips);
  const ready = players.some((player) => player.you && player.ready);
  const waiting = players.some((player) => player.connected && !player.ready);
  const caption = !ready ? "Ready" : waiting ? "Waiting for the others…" : "Waiting for the host…";
  Object.assign(byId("ready"), { textContent: caption, ariaPressed: String(ready), hidden: !title });
}

/** @param {string} words */
export function advise(words) {
  const advice = byId("advice");
  if (advice.textContent !== words) Object.assign(advice, { textContent: words, hidden: !words });
}

/** @param {Camera} camera @param {(lens: string) => void} choose */
export async function showSettings(camera, choose) {
  const picker = byId("lens", HTMLSelectElement);
  const lenses = await camera.lenses();
  picker.replaceChildren(...lenses.map((lens, index) => new Option(lens.label || `Camera ${index + 1}`, lens.deviceId)));
  picker.value = camera.lens;
  picker.onchange = () => choose(picker.value);
  byId("settings", HTMLDialogElement).showModal();
}

export function keepViewerSettings() {
  const apply = () => {
    document.body.style.setProperty("--card", `${setting("card")}px`);
    document.body.style.setProperty("--eyes", `${(setting("spacing") / 1000 / BANK_CARD_M) * setting("card")}px`);
  };
  for (const name of ["card", "spacing"]) {
    const slider = byId(name, HTMLInputElement);
    slider.value = recall(name) || slider.value;
    slider.oninput = () => (remember(name, slider.value), apply());
    apply();
  }
}

/** The pixels to draw on, and where the notch and the page's own controls are. @param {Role} role @param {HTMLVideoElement} video @returns {Screen} */
export function measure(role, video) {
  const { width, height } = byId("view").getBoundingClientRect();
  const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  const pixels = [width, height].map((side) => Math.max(Math.round(side * scale), 64));
  if (role === "viewer" && width > height) {
    const width_m = Math.min(Math.max((width / setting("card")) * BANK_CARD_M, 0.08), 0.4);
    const viewer = { pixels, width_m, lens_spacing_m: setting("spacing") / 1000 };
    return { width: video.videoWidth || 64, height: video.videoHeight || 64, insets: [0, 0, 0, 0], controls: [], viewer };
  }
  const scaled = (/** @type {number[]} */ lengths) => lengths.map((length) => Math.min(Math.max(Math.round(length * scale), 0), 4096));
  const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(byId("play"));
  const insets = scaled([paddingLeft, paddingTop, paddingRight, paddingBottom].map(parseFloat));
  const boxes = [...document.querySelectorAll("nav, #cross, #stick, #others, #trigger")].map((each) => each.getBoundingClientRect());
  const controls = boxes.filter((box) => box.width).map(({ left, top, right, bottom }) => scaled([left, top, right, bottom]));
  return { width: pixels[0], height: pixels[1], insets, controls, viewer: null };
}
