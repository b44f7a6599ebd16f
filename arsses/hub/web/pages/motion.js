// The motion sensors, in the camera's axes: x right, y down and z forward on the picture as it is shown.

/** @import { Sample } from "./messages" */

const KEPT = 90; // samples, a second and a half
const LONGEST_GAP = 0.1;
const RADIANS = Math.PI / 180;

/** Must be called within a tap. */
export async function askForMotion() {
  const events = /** @type {{requestPermission?: () => Promise<string>} | undefined} */ (globalThis.DeviceMotionEvent);
  await events?.requestPermission?.().catch(() => "denied");
}

export class Motion {
  /** @type {Sample[]} */
  samples = [];
  facesUser = false;
  turnsWithScreen = true; // a wand keeps the device's own axes

  constructor() {
    addEventListener("devicemotion", (event) => this.#hear(event));
    screen.orientation?.addEventListener("change", () => (this.samples = []));
  }

  /** @param {number} time */
  since(time) {
    return this.samples.filter((sample) => sample[0] > time);
  }

  /** Whether the gyro was running at a moment. @param {number} time */
  covers(time) {
    return this.samples.some((sample) => Math.abs(sample[0] - time) < LONGEST_GAP);
  }

  /** `later_from_earlier`, for the camera's turn between two moments. @param {number} start @param {number} end */
  turn(start, end) {
    const turn = new DOMMatrix();
    this.samples.forEach(([time, x, y, z], index) => {
      const before = this.samples[index - 1]?.[0] ?? time - LONGEST_GAP;
      const after = this.samples[index + 1]?.[0] ?? time + LONGEST_GAP;
      const seconds = Math.min(end, (time + after) / 2) - Math.max(start, (time + before) / 2);
      if (seconds > 0) turn.rotateAxisAngleSelf(x, y, z, (Math.hypot(x, y, z) * seconds) / RADIANS);
    });
    return turn.inverse();
  }

  /** @param {DeviceMotionEvent} event */
  #hear({ rotationRate: rate, accelerationIncludingGravity: push, interval, timeStamp }) {
    if (rate?.alpha == null || push?.x == null) return;
    const sign = interval > 0 && interval < 1 ? -1 : 1; // iOS gives seconds, not milliseconds, and gravity reversed
    const spin = this.#inCamera(rate.alpha, rate.beta ?? 0, rate.gamma ?? 0, RADIANS);
    const force = this.#inCamera(push.x, push.y ?? 0, push.z ?? 0, sign);
    const sample = [timeStamp / 1000, ...spin, ...force].map((value) => Math.round(value * 1e4) / 1e4);
    this.samples = [...this.samples.slice(-KEPT), /** @type {Sample} */ (sample)];
  }

  /** From the device's axes, which ignore the screen's rotation. @type {(...xyzAndScale: number[]) => number[]} */
  #inCamera = (x, y, z, scale) => {
    const angle = this.turnsWithScreen ? (screen.orientation?.angle ?? 0) * RADIANS : 0;
    const right = Math.cos(angle) * x - Math.sin(angle) * y;
    const up = Math.sin(angle) * x + Math.cos(angle) * y;
    return (this.facesUser ? [-right, -up, z] : [right, -up, -z]).map((value) => value * scale);
  };
}
