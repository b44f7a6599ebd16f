// Sound, speech and vibration. Speech always has a caption, and vibration a twin on the screen.

/** @import { Sensation } from "./messages" */
import { byId } from "./dom.js";

const FLASH_GAP_MS = 350; // fewer than three flashes a second
const TINTS = /** @type {Record<string, string>} */ ({ hurt: "#ff4d5e", defeated: "#ff4d5e", hit: "#ffd24a", boundary: "#ff9f43" });

export class Senses {
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<string, AudioBuffer>} */
  #sounds = new Map();
  #flashedAt = 0;
  /** It leaves the captions. */
  muted = false;

  /** Must be called within a tap, or the browser keeps the page silent. */
  wake() {
    this.#audio ??= new AudioContext({ latencyHint: "interactive" });
    this.#audio.resume();
    globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  }

  /** One at a time, to leave the Wi-Fi to the frames. @param {string[]} names */
  async load(names) {
    for (const name of names.filter((name) => !this.#sounds.has(name))) {
      const bytes = await (await fetch(`/sounds/${name}.wav`)).arrayBuffer();
      if (this.#audio) this.#sounds.set(name, await this.#audio.decodeAudioData(bytes));
    }
  }

  /** @param {Sensation} cue */
  feel({ sound, speech, rumble, vibration, captioned = true }) {
    this.#play(sound || (speech && "chime"));
    if (speech && captioned) this.#caption(speech);
    if (speech) this.#say(speech);
    if (rumble) this.#shake(rumble, vibration);
  }

  /** @param {string} name */
  #play(name) {
    const buffer = this.#sounds.get(name);
    if (!buffer || !this.#audio || this.muted) return;
    const source = new AudioBufferSourceNode(this.#audio, { buffer });
    source.connect(this.#audio.destination);
    source.start();
  }

  /** @param {string} words */
  #caption(words) {
    const caption = Object.assign(byId("caption"), { textContent: words });
    caption.getAnimations().forEach((animation) => animation.cancel());
    caption.animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, 1800 + 60 * words.length);
  }

  /** @param {string} words */
  #say(words) {
    // Some voices are run on their maker's servers, and nothing may leave the house.
    const voice = globalThis.speechSynthesis?.getVoices().find((each) => each.localService && each.lang.startsWith("en"));
    if (!voice || this.muted) return;
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
  }

  /** Pulses are there to be counted, so each has a flash of its own. @param {string} rumble @param {number[]} vibration */
  #shake(rumble, vibration) {
    navigator.vibrate?.(vibration);
    if (performance.now() - this.#flashedAt < FLASH_GAP_MS) return;
    this.#flashedAt = performance.now();
    const [name, count] = rumble.split(":");
    const twin = byId("twin");
    twin.style.color = TINTS[name] ?? "#ffffff";
    const total = Math.max(vibration.reduce((sum, part) => sum + part, 0), FLASH_GAP_MS);
    const iterations = name === "pulses" ? Number(count ?? 1) : 1;
    if (iterations) twin.animate({ opacity: [0.9, 0] }, { duration: total / iterations, iterations, easing: "ease-in" });
  }
}
