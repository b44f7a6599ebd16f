// Calls to the hub, which carry the player's key and the phone's newest position.

/** @import { Answer } from "./messages" */
import { recall } from "../dom.js";
import { parse, post } from "../link.js";

export const KEY = "ghastly.key";

/** @type {number[] | null} */
let fix = null;
let watching = false;

/** @param {string} path @param {unknown} message */
export const ask = async (path, message) => parse(await post(`/ghastly/${path}`, JSON.stringify(message), recall(KEY)));

/** Location is asked for only once the hub turns out to have a real map. @param {object} [more] @returns {Promise<Answer>} */
export async function call(more) {
  /** @type {Answer} */
  const answer = await ask("call", { fix, ...more });
  if (answer.real && !watching) {
    watching = true;
    navigator.geolocation?.watchPosition(
      ({ coords }) => (fix = [coords.latitude, coords.longitude, coords.accuracy]),
      () => (fix = null),
      { enableHighAccuracy: true },
    );
  }
  return answer;
}
