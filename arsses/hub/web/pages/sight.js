// Chooses what the player sees at each refresh.

/** @import { Screen, Shot } from "./messages" */
/** @import { Camera } from "./camera.js" */
/** @import { Display } from "./display.js" */
/** @import { Motion } from "./motion.js" */
import { now } from "./dom.js";

const STALE_SECONDS = 0.6; // after which the overlay is dropped for the plain camera
const FURTHEST_SECONDS = 0.25; // that things are carried forward

export class Sight {
  /** @type {unknown[]} */
  #shown = [];

  /** @param {Display} display @param {Camera} camera @param {Motion} motion */
  constructor(display, camera, motion) {
    this.display = display;
    this.camera = camera;
    this.motion = motion;
  }

  /**
   * In a room the gyro carries the scene to the live picture. It knows nothing of sideways movement, which at a table
   * would slide creatures off their cards, so there the scene is shown on its own frame.
   * @param {Shot | null} shot @param {Screen} screen
   * @returns {"plain" | "unplaced" | "buffered" | "predicted"}
   */
  refresh(shot, screen) {
    const { video, captured } = this.camera;
    if (!shot || now() - shot.arrived > STALE_SECONDS || shot.screen.width !== screen.width) {
      if (this.#changed(captured)) this.display.show(screen, video, captured, null);
      return "plain";
    }
    const { scene } = shot;
    if (!scene.posed) {
      if (this.#changed(captured, shot)) this.display.show(shot.screen, video, captured, scene);
      return "unplaced";
    }
    if (!scene.predicted || !this.motion.covers(shot.captured)) {
      if (this.#changed(shot)) this.display.show(shot.screen, shot.picture, shot, scene);
      return "buffered";
    }
    const seconds = Math.min(now() - shot.arrived, FURTHEST_SECONDS);
    const lead = { seconds, turn: this.motion.turn(shot.captured, captured) };
    if (this.#changed(captured, shot)) this.display.show(shot.screen, video, captured, scene, lead);
    return "predicted";
  }

  /** Drawing the same again would only warm the phone. @param {unknown[]} ingredients */
  #changed(...ingredients) {
    const before = this.#shown;
    this.#shown = ingredients;
    return before.length !== ingredients.length || ingredients.some((each, index) => each !== before[index]);
  }
}
