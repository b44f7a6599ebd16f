// A title's broadcast, in the plan's place. A click fills the screen with it.

/** @import { Scene, Screen } from "../messages" */
/** @import { Welcome } from "./messages" */
import { Display } from "../display.js";
import { byId, sleep } from "../dom.js";
import { unpack } from "../uplink.js";
import { fetchBytes, hub } from "./hub.js";

const FRAME_SECONDS = 1 / 30;
/** @type {Screen} */
const SCREEN = { width: 1280, height: 720, insets: [0, 0, 0, 0], viewer: null };

/** @param {Welcome["arrays"]} arrays */
export async function openTelevision(arrays) {
  const canvas = byId("television", HTMLCanvasElement);
  const black = await createImageBitmap(new ImageData(new Uint8ClampedArray([0, 0, 0, 255]), 1));
  canvas.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : canvas.requestFullscreen?.());
  /** @type {Display | undefined} */
  let display;
  /** @type {Scene | undefined} */
  let scene;
  for (;;) {
    const due = sleep(FRAME_SECONDS);
    const on = hub.report?.playing && hub.report.board?.broadcasts && !byId("match").hidden;
    const bytes = on ? await fetchBytes("television", { has: scene?.number }).catch(() => null) : null;
    scene = bytes?.byteLength ? unpack(bytes, scene) : undefined;
    if (scene) (display ??= new Display(canvas, arrays)).show(SCREEN, black, black, scene);
    else if (!on && document.fullscreenElement === canvas) await document.exitFullscreen();
    canvas.hidden = !on;
    await due;
  }
}
