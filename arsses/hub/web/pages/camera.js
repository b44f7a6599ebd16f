// The camera: choosing a lens, and saying when each frame was taken.

import { now, recall, remember } from "./dom.js";

const USUAL_DELAY = 0.04; // from exposure to the page, where the browser does not say
const WANTED = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };

export class Camera {
  /** When the frame now in `video` was taken. */
  captured = 0;
  /** @type {() => void} */
  onFrame = () => {};
  /** @type {MediaStreamTrack | undefined} */
  #track;

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.video = video;
    /** @type {VideoFrameRequestCallback} */
    const next = (_, { captureTime }) => {
      const stated = (captureTime ?? NaN) / 1000;
      this.captured = Math.abs(now() - stated) < 1 ? stated : now() - USUAL_DELAY;
      video.requestVideoFrameCallback(next);
      this.onFrame();
    };
    video.requestVideoFrameCallback(next);
  }

  get lens() {
    return this.#track?.getSettings().deviceId ?? "";
  }

  get facesUser() {
    return this.#track?.getSettings().facingMode === "user";
  }

  async open(lens = recall("lens")) {
    this.close(); // many phones run only one lens at a time
    const rear = () => navigator.mediaDevices.getUserMedia({ video: { ...WANTED, facingMode: "environment" } });
    const chosen = () => navigator.mediaDevices.getUserMedia({ video: { ...WANTED, deviceId: { exact: lens } } });
    const stream = await (lens ? chosen().catch(rear) : rear());
    [this.#track] = stream.getVideoTracks();
    remember("lens", lens);
    this.video.srcObject = stream;
    await this.video.play();
  }

  /** After the screen was locked, or another app took the camera. */
  async revive() {
    if (this.#track) await (this.#track.readyState === "ended" ? this.open() : this.video.play());
  }

  close() {
    this.#track?.stop();
  }

  async lenses() {
    return (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
  }
}
