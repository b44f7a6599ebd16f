// The referee's voice. Whatever it says has a caption and a chime.

/** @import { Report } from "./messages" */
import { byId, now, recall, remember } from "../dom.js";
import { Senses } from "../senses.js";

const ADVICE_GAP_SECONDS = 4;

const senses = new Senses();
let [awake, advised, advisedAt] = [false, "", 0];

/** @param {string} sound @param {string} speech */
const announce = (sound, speech) => senses.feel({ number: 0, sound, speech, rumble: "", vibration: [] });

/** @param {Report} report */
export function referee({ calls, progress }) {
  for (const sound of new Set(calls.map((call) => call.sound))) announce(sound, "");
  announce("", calls.map((call) => call.speech).filter(Boolean).join(" "));
  // Someone walking round with a camera cannot read the console.
  const advice = progress?.stage === "looking" ? progress.guidance.advice : "";
  if (advice === advised || now() - advisedAt < ADVICE_GAP_SECONDS) return;
  [advised, advisedAt] = [advice, now()];
  announce("", advice);
}

/** A browser keeps a page silent until it has been pressed. @param {string[]} sounds */
export function openReferee(sounds) {
  const toggle = byId("voice");
  const wake = (/** @type {Event} */ event) => {
    const pressed = toggle.contains(/** @type {Node} */ (event.target));
    if (awake && !pressed) return;
    senses.muted = pressed ? awake && !senses.muted : !!recall("muted");
    remember("muted", senses.muted ? "yes" : "");
    toggle.ariaPressed = String(!senses.muted);
    awake = true;
    senses.wake();
    senses.load(["chime", ...sounds]).catch(() => {});
  };
  addEventListener("click", wake, true);
}
