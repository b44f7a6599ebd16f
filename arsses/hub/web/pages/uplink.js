// Sends frames to the hub, as often as it keeps up, and holds the newest scene that came back.

/** @import { Scene, SceneHead, Screen, Shot } from "./messages" */
/** @import { Camera } from "./camera.js" */
/** @import { Channel } from "./link.js" */
/** @import { Motion } from "./motion.js" */
import { now } from "./dom.js";
import { parse } from "./link.js";

const SLOWEST = 10; // frames a second; a hub that is slower still gets one for each answer
const FASTEST = 15;
const MOST_IN_FLIGHT = 3;
const QUEUEING = 0.05; // seconds over the quickest recent answer that mean frames are waiting somewhere
const FRAME_BYTES = 38_000;

export class Uplink {
  /** @type {Shot | null} */
  shot = null;
  rate = FASTEST;
  #quality = 0.6;
  #due = 0;
  #inFlight = 0;
  #encoding = false;
  #motionTo = 0;
  /** @type {number[]} */
  #trips = [];
  #encoder = new Worker(new URL("encoder.js", import.meta.url), { type: "module" });
  /** @type {Channel | null} */
  #channel = null;

  /** @param {Camera} camera @param {Motion} motion @param {() => Screen} screen */
  constructor(camera, motion, screen) {
    this.camera = camera;
    this.motion = motion;
    this.screen = screen;
    camera.onFrame = () => this.#offer();
  }

  /** Scenes are numbered afresh on each channel. @param {Channel | null} channel */
  connect(channel) {
    this.shot?.picture.close();
    this.shot = null;
    this.#channel = channel;
  }

  async #offer() {
    const [captured, channel] = [this.camera.captured, this.#channel];
    if (!channel || this.#encoding || this.#inFlight >= MOST_IN_FLIGHT || captured < this.#due - 0.01) return;
    this.#due = Math.max(this.#due, captured - 0.5 / this.rate) + 1 / this.rate;
    this.#inFlight++;
    /** @type {ImageBitmap | undefined} */
    let spare;
    try {
      const { picture, jpeg } = await this.#encode();
      spare = picture;
      const screen = this.screen();
      const scene = await this.#exchange(channel, captured, screen, jpeg);
      if (scene && channel === this.#channel && captured > (this.shot?.captured ?? 0)) {
        spare = this.shot?.picture;
        this.shot = { scene, picture, screen, captured, arrived: now() };
      }
    } catch {
      this.rate = SLOWEST; // the reports say what is wrong
    } finally {
      spare?.close();
      this.#inFlight--;
    }
  }

  /** @returns {Promise<{picture: ImageBitmap, jpeg: Blob}>} */
  async #encode() {
    this.#encoding = true;
    try {
      const picture = await createImageBitmap(this.camera.video);
      this.#encoder.postMessage({ picture, quality: this.#quality }, [picture]);
      return await new Promise((resolve) => (this.#encoder.onmessage = ({ data }) => resolve(data)));
    } finally {
      this.#encoding = false;
    }
  }

  /** @param {Channel} channel @param {number} time @param {Screen} screen @param {Blob} jpeg */
  async #exchange(channel, time, screen, jpeg) {
    this.#quality = Math.min(Math.max(this.#quality * (FRAME_BYTES / jpeg.size) ** 0.3, 0.3), 0.85);
    const motion = this.motion.since(this.#motionTo);
    this.#motionTo = motion.at(-1)?.[0] ?? this.#motionTo;
    const known = this.shot?.scene;
    const capture = { time, screen, motion, lens: this.camera.lens.slice(0, 64), has: known?.number ?? 0 };
    const head = new TextEncoder().encode(JSON.stringify(capture));
    const asked = now();
    const answer = await channel.ask(new Uint32Array([head.length]), head, jpeg);
    this.#pace(now() - asked, answer.byteLength === 0);
    if (!answer.byteLength) return null;
    const inflated = new Blob([answer]).stream().pipeThrough(new DecompressionStream("deflate"));
    return unpack(await new Response(inflated).arrayBuffer(), known);
  }

  /** @param {number} trip @param {boolean} skipped */
  #pace(trip, skipped) {
    this.#trips = [...this.#trips.slice(-45), trip];
    const queueing = skipped || Math.min(...this.#trips.slice(-3)) > Math.min(...this.#trips) + QUEUEING;
    this.rate = Math.min(Math.max(queueing ? this.rate * 0.9 : this.rate + 0.1, SLOWEST), FASTEST);
  }
}

/** @param {ArrayBuffer} bytes @param {Scene} [known] the scene whose blobs were left out @returns {Scene} */
export function unpack(bytes, known) {
  let end = 4 + new DataView(bytes).getUint32(0, true);
  /** @type {SceneHead} */
  const head = parse(bytes.slice(4, end));
  const blobs = new Map(head.kept.map((key) => [key, known?.blobs.get(key) ?? new Float32Array()]));
  for (const [key, length] of head.sent) blobs.set(key, new Float32Array(bytes.slice(end, (end += length))));
  return { ...head, blobs };
}
