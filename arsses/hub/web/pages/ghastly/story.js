// Matteo and Jack Kiverak open the game, teach it, and enrol the player.

/** @import { Almanac } from "./messages" */
import { byId, make, recall, remember } from "../dom.js";
import { post } from "../link.js";
import { KEY } from "./caller.js";
import { button, holding, icon, keyCard, portrait } from "./parts.js";

const LINES = [
  ["Matteo", "Did you see that duel? Two Boothkaros, and real Ghastlys, right there in the square! I have to become one. Come with me to Jack’s shop!"],
  ["Jack", "Two new pupils, is it? Ghastlys are all over this town, my dears. You only lack something to see them through. That phone will do."],
  ["Jack", "Walk where the map stirs. When you find one, hit all its focal points before it wears you out, and it goes into your Boothable."],
  ["Matteo", "And then we battle! Six in a team, three on the board. Careful: Techniques cost the same Energy that keeps them standing."],
  ["Jack", "Spots hold Tokens, Spirits give Quests, and Stations pay whoever holds them. Mind the traffic, and never climb a fence. Now, a gift."],
];

const stage = byId("story");
const trouble = byId("trouble");

/** Until the hub has a profile for this phone's key, or the player has typed an older one. @param {Almanac} almanac */
export async function enrol(almanac) {
  stage.hidden = false;
  for (const [speaker, words] of LINES) {
    const returned = await new Promise((next) => {
      const returning = button("note", "I already have a key", () => typeKey().then((known) => known && next(true)));
      show(make("h1", "", "Ghastly"), icon(speaker), speech(speaker, words), button("primary", "Next", () => next(false)), returning);
    });
    if (returned) return;
  }
  // A key that this hub does not know may open a profile at another that has had the same address, so it is kept.
  const key = recall(KEY) || [...crypto.getRandomValues(new Uint8Array(almanac.keyDigits))].map((byte) => (byte % 16).toString(16)).join("");
  await chooseGift(almanac, key);
  remember(KEY, key);
  const advice = "This key opens your Boothable on another phone or Wi-Fi. Take a screenshot of it, and show it to nobody.";
  await new Promise((next) => show(icon("Jack"), holding(speech("Jack", advice), keyCard(key)), button("primary", "To the map", () => next(true))));
}

/** @param {Almanac} almanac @param {string} key */
function chooseGift(almanac, key) {
  const name = Object.assign(make("input"), { id: "name", placeholder: "Your name", maxLength: 16, value: recall("name") });
  return new Promise((done) => {
    /** @param {string} starter */
    function offer(starter) {
      const gifts = almanac.starters.map((each) => holding(button(each === starter ? "tile chosen" : "tile", "", () => offer(each)), portrait(each), each));
      const take = () => {
        if (!name.value.trim()) return void (complain(new Error("Jack would like to know your name.")), name.focus());
        post("/ghastly/enrol", JSON.stringify({ token: location.hash.slice(1), key, name: name.value, starter })).then(done, complain);
      };
      const lore = make("p", "lore", almanac.kinds[starter].lore);
      show(make("h2", "", "Choose your first Ghastly"), portrait(starter), lore, holding(make("div", "tiles"), ...gifts), name, button("primary", `Take ${starter}`, take));
    }
    offer(almanac.starters[0]);
  });
}

/** Whether the player typed a key that the hub knows. */
async function typeKey() {
  const typed = prompt("Your key is under Camp on your other phone. If it is lost, the host can run: arsses ghastly key");
  if (!typed) return false;
  const key = typed.replace(/[^0-9a-f]/gi, "").toLowerCase();
  return post("/ghastly/call", JSON.stringify({ playing: true }), key).then(() => (remember(KEY, key), true), complain);
}

/** @param {string} speaker @param {string} words */
const speech = (speaker, words) => holding(make("div", "speech"), make("h2", "", speaker === "Jack" ? "Jack Kiverak" : speaker), make("p", "", words));

/** @param {Error} error */
const complain = (error) => void (trouble.textContent = error.message);

/** @param {...Node} parts */
function show(...parts) {
  trouble.textContent = "";
  stage.replaceChildren(...parts, trouble);
}
