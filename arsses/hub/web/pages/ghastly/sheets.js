// What slides up over the map. Each sheet is a list of elements, made afresh whenever the hub's answer changes.

/** @import { Act, Almanac, Answer, Pin } from "./messages" */
import { byId, make, recall } from "../dom.js";
import { KEY } from "./caller.js";
import { button, holding, icon, keyCard, portrait } from "./parts.js";

const STATISTICS = /** @type {const} */ (["energy", "attack", "defense", "resilience", "speed"]);
const LEGEND = [
  ["wild", "Wild Ghastly", "Capture it. A second of its kind gives a level"],
  ["spot", "Spot", "Opens by itself, and gives Tokens once a day"],
  ["spirit", "Spirit", "Has a Quest for you every day"],
  ["blue", "Balloon", "Shoot it for Tokens. Red and Yellow ones hide"],
  ["station", "Station", "Beat its guard, and it pays you every 4 hours"],
  ["shop", "Shop", "Turns Tokens into levels and gear"],
];

/**
 * @typedef {object} Desk
 * @property {Almanac} almanac
 * @property {Answer} answer
 * @property {{challenging: boolean, indoors: boolean, stake: number, hiding: boolean}} wishes
 * @property {(act: Act) => unknown} act
 * @property {(sheet: Sheet | null) => void} open
 * @property {() => unknown} endWalk
 * @typedef {(desk: Desk) => Node[]} Sheet
 */

/** @param {Node} picture @param {string} title @param {string} words */
const heading = (picture, title, words) =>
  holding(make("header"), picture, holding(make("div"), make("h2", "", title), make("p", "", words)));

/** @param {string} title @param {string} words @param {Node | string} end */
const row = (title, words, end) =>
  holding(make("div", "row"), holding(make("div"), make("b", "", title), make("small", "", words)), end);

/** @param {string} id @returns {Sheet} */
export const thing = (id) => (desk) => {
  const { outlook, place } = desk.answer;
  const pin = outlook.pins.find((each) => each.id === id);
  if (!pin || !place) return [make("p", "", "It has gone.")];
  const picture = pin.ghastly ? portrait(pin.ghastly) : icon(pin.sort);
  const head = heading(holding(make("span", pin.sort), picture), pin.title, pin.words);
  if (pin.landmark) head.querySelector("h2")?.after(make("small", "landmark", `By ${pin.landmark}`));
  if (pin.verb && pin.sort === "shop") return [head, ...wares(desk, pin)];
  if (pin.verb) return [head, button("primary", pin.verb, () => (desk.open(null), desk.act({ verb: "meet", thing: id })))];
  const metres = Math.hypot(pin.place[0] - place[0], pin.place[1] - place[1]);
  return pin.spent ? [head] : [head, make("p", "note", `${Math.round(metres / 10) * 10} m away. Walk until it is inside your circle.`)];
};

/** @param {Desk} desk @param {Pin} shop */
const wares = ({ almanac, answer, act }, shop) =>
  almanac.shop.map(([item, price, words]) => {
    const buy = button("chip", `${price} ◆`, () => act({ verb: "buy", thing: shop.id, item }));
    return row(item, words, Object.assign(buy, { disabled: price > answer.outlook.tokens, ariaLabel: `Buy ${item}` }));
  });

/** @type {Sheet} */
export function boothable({ almanac, answer, open }) {
  const { boothable: levels, team } = answer.outlook;
  const all = Object.keys(almanac.kinds);
  const order = [...new Set([...team, ...all.filter((name) => levels[name]), ...all])];
  const tiles = order.map((name) => {
    const tile = button(`tile${levels[name] ? "" : " unknown"}${team.includes(name) ? " chosen" : ""}`, "", () => open(ghastly(name)));
    return holding(tile, portrait(name), levels[name] ? name : "?", make("small", "", levels[name] ? `Level ${levels[name]}` : ""));
  });
  const count = `${Object.keys(levels).length} of ${all.length} captured, ${team.length} in your team`;
  return [make("h2", "", "Boothable"), make("p", "", count), holding(make("div", "tiles"), ...tiles)];
}

/** @param {string} name @returns {Sheet} */
const ghastly = (name) => ({ almanac, answer, act, open }) => {
  const [kind, { boothable: levels, team }] = [almanac.kinds[name], answer.outlook];
  const home = `${kind.tier} · ${kind.habitat}${kind.hours === "any" ? "" : `, by ${kind.hours}`}`;
  const back = button("chip", "Back", () => open(boothable));
  if (!levels[name]) return [heading(holding(make("span", "unknown"), portrait(name)), "Not yet captured", home), back];
  const others = team.filter((each) => each !== name);
  const choose = (/** @type {string[]} */ names) => () => (act({ verb: "team", team: names }), open(boothable));
  const grown = { ...kind, ...kind.levels[levels[name] - 1] };
  const statistics = STATISTICS.map((each) => holding(make("span"), make("b", "", String(grown[each])), make("small", "", each)));
  const changes = team[0] === name ? [] : [button("chip", "Lead the team", choose([name, ...others].slice(0, 6)))];
  if (others.length) changes.push(button("chip", "Go alone", choose([name])));
  if (team.includes(name) && others.length) changes.push(button("chip", "Rest", choose(others)));
  if (!team.includes(name) && team.length < 6) changes.push(button("chip", "Join", choose([...team, name])));
  return [
    heading(portrait(name), `${name} · level ${levels[name]}`, `${kind.lore} ${home}.`),
    holding(make("div", "statistics"), ...statistics),
    ...kind.moves.map(([technique, words]) => row(technique, words, "")),
    holding(make("div", "chips"), ...changes, back),
  ];
};

/** @type {Sheet} */
export function quests({ answer }) {
  const rows = answer.outlook.quests.map(([words, done, goal, reward]) => row(words, `${reward} Tokens`, make("b", "count", `${done}/${goal}`)));
  return [heading(icon("spirit"), "Quests", rows.length ? "" : "Walk up to a green flame on the map. Each of these Spirits has a new Quest every day."), ...rows];
}

/** @type {Sheet} */
export function battles({ answer, wishes, act, open }) {
  const wish = (/** @type {"challenging" | "indoors"} */ name) => () => ((wishes[name] = !wishes[name]), open(battles));
  const waiting = answer.challengers.length ? `${answer.challengers[0]} is waiting for a rival` : "Your friend taps this too";
  const room = row("Board in the hub’s room", "On its real table or floor", button("chip", wishes.indoors ? "Yes" : "No", wish("indoors")));
  return [
    heading(icon("Matteo"), "Friendly battles", "“Nothing to lose but your pride!”"),
    row("Spar with Matteo", "His team matches yours", button("chip", "Battle", () => act({ verb: "spar" }))),
    row("Another player", waiting, button("chip", wishes.challenging ? "Waiting…" : "Challenge", wish("challenging"))),
    ...(answer.room ? [room] : []),
  ];
}

/** @type {Sheet} */
export function camp({ almanac, answer, wishes, act, open, endWalk }) {
  const { guards, balloons } = answer.outlook;
  const most = Math.min(answer.outlook.tokens, almanac.mostStake);
  const label = make("label");
  const slider = Object.assign(make("input"), { type: "range", min: 4, max: most, step: 4, value: wishes.stake });
  (slider.oninput = () => {
    wishes.stake = slider.valueAsNumber;
    label.textContent = `Stake ${wishes.stake} Tokens, and earn ${wishes.stake / 4} every 4 hours`;
  })();
  const hide = Object.assign(button("chip", "Hide", () => ((wishes.hiding = true), open(null))), { disabled: most < 4 });
  const search = button("chip", "Search", () => ((wishes.indoors = true), act({ verb: "search" })));
  const takeDown = (/** @type {string} */ id) => () => confirm("Take it down? Its stake stays spent.") && act({ verb: "unhide", thing: id });
  const walk = answer.replaying ? button("chip", "Stop", endWalk) : button("chip", "Open", () => byId("gpx").click());
  return [
    heading(icon("Jack"), "Camp", guards.length ? `On guard at your Stations: ${guards.join(", ")}` : "You hold no Station yet."),
    row("What is on the map?", "Jack explains", button("chip", "Ask", () => open(legend))),
    row("Indoors", answer.room ? "Hunt through the hub’s room" : "A new Ghastly every half hour", search),
    row("Recorded walk", answer.replaying ? "It waits while a sheet is open" : "A GPX file walks for you", walk),
    row("Yellow Balloon", most < 4 ? "It takes at least 4 Tokens" : "Others who find it may shoot it", hide),
    ...(most < 4 ? [] : [label, slider]),
    ...balloons.map(([id, stake]) => row(`Your Balloon of ${stake}`, `Pays ${Math.floor(stake / 4)} every 4 hours`, button("chip", "Take down", takeDown(id)))),
    holding(make("details"), make("summary", "", "Your key, for another phone or Wi-Fi"), keyCard(recall(KEY))),
  ];
}

/** @type {Sheet} */
const legend = () => [
  make("h2", "", "On the map"),
  make("p", "", "Walk until a thing is inside your circle, then tap it."),
  ...LEGEND.map(([sort, title, words]) => holding(row(title, words, ""), holding(make("span", `symbol ${sort}`), icon(sort)))),
  make("p", "", "A Great Spirit stands in a purple glow. Beat it, and it joins you."),
];
