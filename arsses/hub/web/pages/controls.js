// Buttons and the stick. Every press carries the time of the touch itself.

/** @import { Edge, Status } from "./messages" */
import { byId, make, now } from "./dom.js";

const MENU = /** @type {[string, string][]} */ ([["up", ""], ["down", ""], ["trigger", "OK"]]);
const CROSS = ["up", "left", "right", "down"];

export class Controls {
  /** Until the hub has answered. @type {Edge[]} */
  edges = [];
  stick = [0, 0];
  /** @type {() => void} */
  onEdge = () => {};
  /** Which finger holds which button. @type {Map<number, string>} */
  #fingers = new Map();
  #count = 0;
  #layout = "";

  constructor() {
    addEventListener("pointerdown", (event) => {
      const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-button]"));
      if (!button?.dataset.button) return;
      const aimed = button.id === "view" && document.body.dataset.role !== "viewer";
      const at = [event.clientX / innerWidth, event.clientY / innerHeight].map((share) => Math.min(Math.max(2 * share - 1, -1), 1));
      this.#press(event.pointerId, button.dataset.button, event.timeStamp / 1000, aimed ? at : null);
    });
    const lift = (/** @type {PointerEvent} */ event) => this.#release(event.pointerId, event.timeStamp / 1000);
    addEventListener("pointerup", lift);
    addEventListener("pointercancel", lift);
    addEventListener("blur", () => [...this.#fingers.keys()].forEach((finger) => this.#release(finger, now())));
    byId("play").addEventListener("contextmenu", (event) => event.preventDefault());
    this.#followStick(byId("stick"));
  }

  get held() {
    return [...new Set(this.#fingers.values())];
  }

  /** @param {Status} status @param {boolean} isWand */
  arrange(status, isWand) {
    const playing = status.stage === "match" && status.seat !== null;
    const declared = !playing ? [] : status.menu ? MENU : status.buttons.filter(([name]) => name !== "pause");
    const stick = playing && status.stick && !status.menu;
    const layout = JSON.stringify([declared, stick, playing]);
    if (layout === this.#layout) return;
    this.#layout = layout;
    const buttons = declared.map(([name, caption]) => {
      const button = make("button", "pad", caption);
      button.dataset.button = name;
      button.ariaLabel = caption || name;
      return button;
    });
    /** @param {(name: string) => boolean} wanted */
    const those = (wanted) => buttons.filter((button) => wanted(button.dataset.button ?? ""));
    byId("cross").replaceChildren(...those((name) => CROSS.includes(name)));
    byId("trigger").replaceChildren(...those((name) => name === "trigger"));
    byId("others").replaceChildren(...those((name) => name !== "trigger" && !CROSS.includes(name)));
    byId("stick").hidden = !stick;
    byId("pause").hidden = !playing;
    byId("centre").hidden = !(playing && isWand);
    byId("view").dataset.button = (playing && !status.menu) || document.body.dataset.role === "viewer" ? "trigger" : "";
  }

  /** @param {number} finger @param {string} name @param {number} time @param {Edge[4]} at */
  #press(finger, name, time, at) {
    this.#fingers.set(finger, name);
    this.#edge(name, time, true, at);
  }

  /** @param {number} finger @param {number} time */
  #release(finger, time) {
    const name = this.#fingers.get(finger);
    this.#fingers.delete(finger);
    if (name && !this.held.includes(name)) this.#edge(name, time, false);
  }

  /** @param {string} name @param {number} time @param {boolean} down @param {Edge[4]} at */
  #edge(name, time, down, at = null) {
    this.edges = [...this.edges.slice(-31), [++this.#count, time, name, down, at]];
    document.querySelector(`.pad[data-button="${CSS.escape(name)}"]`)?.classList.toggle("down", down);
    this.onEdge();
  }

  /** @param {HTMLElement} base */
  #followStick(base) {
    const lean = (/** @type {number} */ right, /** @type {number} */ up) => {
      const length = Math.max(1, Math.hypot(right, up));
      this.stick = [right / length, up / length];
      base.style.setProperty("--lean", `${55 * this.stick[0]}% ${-55 * this.stick[1]}%`);
    };
    base.onpointerdown = base.onpointermove = (event) => {
      if (!event.buttons) return;
      base.setPointerCapture(event.pointerId);
      const { left, top, width } = base.getBoundingClientRect();
      lean(((event.clientX - left) / width - 0.5) * 2.6, (0.5 - (event.clientY - top) / width) * 2.6);
    };
    base.onlostpointercapture = () => lean(0, 0);
  }
}
