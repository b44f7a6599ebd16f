// Matteo and Jack Kiverak open the game, teach it, and enrol the player.

/** @import { Almanac } from "./messages" */
import { byId, make, recall, remember } from "../dom.js";
import { post } from "../link.js";
import { KEY } from "./caller.js";
import { button, holding, icon, portrait } from "./parts.js";

const LINES = [
  ["Matteo", "Did you see that duel? Two Boothkaros, and real Ghastlys, right there in the square! I have to become one. Come with me to Jack’s shop!"],
  ["Jack", "Two more of you, is it? Ghastlys are all over this town, my dears. You only lack something to see them through. That phone will do."],
  ["Jack", "Walk where the map stirs. When you find one, hit all its focal points before it wears you out, and it goes into your Boothable."],
  ["Matteo", "And then we battle! Six in a team, three on the board. Careful: Techniques cost the same Energy that keeps them standing."],
  ["Jack", "Spots hold Tokens, Spirits give Quests, and Stations pay whoever holds them. Mind the traffic, and never climb a fence. Now, a gift."],
];

/** Until the hub has a profile for this phone's key, or the player has typed an older one. @param {Almanac} almanac */
export async function enrol(almanac) {
  const stage = byId("story");
  stage.hidden = false;
  for (const [speaker, words] of LINES) {
    const known = await new Promise((next) => {
      const speech = holding(make("div", "speech"), make("h2", "", speaker === "Jack" ? "Jack Kiverak" : speaker), make("p", "", words));
      const returning = button("note", "I already have a key", () => next(prompt("Your key, from Camp on your other phone")));
      stage.replaceChildren(make("h1", "", "Ghastly"), icon(speaker), speech, button("primary", "Next", () => next(null)), returning);
    });
    if (known) return void ((stage.hidden = true), remember(KEY, known.replace(/[^0-9a-f]/gi, "").toLowerCase()));
  }
  const key = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const name = Object.assign(make("input"), { id: "name", placeholder: "Your name", maxLength: 16, value: recall("name") });
  const trouble = Object.assign(make("p"), { id: "trouble" });
  await new Promise((done) => {
    /** @param {string} starter */
    const take = (starter) =>
      post("/ghastly/enrol", JSON.stringify({ token: location.hash.slice(1), key, name: name.value, starter })).then(
        done,
        (error) => (trouble.textContent = error.message),
      );
    const gifts = almanac.starters.map((each) => holding(button("tile", "", () => take(each)), portrait(each), each));
    stage.replaceChildren(icon("Jack"), name, make("h2", "", "Choose your first Ghastly"), holding(make("div", "tiles"), ...gifts), trouble);
  });
  remember(KEY, key);
  stage.hidden = true;
}
