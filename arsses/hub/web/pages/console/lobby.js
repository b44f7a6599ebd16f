// The lobby: who plays, on which side, and by which numbers.

/** @import { Choice, Cover, Health, Option, Report } from "./messages" */
import { byId, make } from "../dom.js";
import { KINDS } from "./devices.js";
import { about, showPoster } from "./games.js";
import { hub, order, titleNamed } from "./hub.js";
import { box, button, capital, choice, clock, face, redraw, write } from "./parts.js";
import { print } from "./printing.js";

const SKILLS = { Gentle: 0.15, Fair: 0.5, Fierce: 0.9 };

/** The change is made to the newest choice, so that quick presses add up. @param {(now: Choice) => Partial<Choice>} changes */
function change(changes) {
  return order(() => {
    const now = hub.report?.choice;
    return { do: "choose", choice: now && { ...now, ...changes(now) } };
  });
}

/** @param {Health} guest @param {Cover | undefined} title */
function seat(guest, title) {
  const name = Object.assign(make("input"), { value: guest.name, maxLength: 16, ariaLabel: "Name" });
  name.onchange = () => (name.blur(), order({ do: "rename", guest: guest.id, name: name.value }));
  const lines = guest.wants.map((want) => make("small", "want", want));
  const facts = [KINDS[guest.kind], title?.bibs && guest.seat !== null && `Bib ${guest.seat + 1}`, guest.ready && "Ready"];
  const words = box("div", "", name, make("small", guest.ready ? "good" : "quiet", facts.filter(Boolean).join(" · ")), ...lines);
  const item = box("li", "card", face(guest.name, guest.colour), words);
  if (title?.teams.length) {
    const team = Object.assign(make("select"), { ariaLabel: "Team" });
    team.append(...["Any team", ...title.teams].map((each) => new Option(each)));
    team.selectedIndex = (guest.team ?? -1) + 1;
    team.onchange = () => (team.blur(), order({ do: "side", guest: guest.id, team: team.selectedIndex ? team.selectedIndex - 1 : null }));
    words.append(team);
  }
  return item;
}

/** @param {number} number @param {(() => unknown) | undefined} remove */
function bot(number, remove) {
  const words = box("div", "", make("b", "", `Bot ${number}`), make("small", "quiet", "Computer"));
  return box("li", "card bot", face("B"), words, remove ? button("×", remove, "small", `Remove bot ${number}`) : "");
}

/** @param {string} label @param {...HTMLElement} controls */
const setting = (label, ...controls) => box("div", "setting", make("span", "", label), box("div", "choices", ...controls));

/** @param {Option} option @param {Choice} chosen */
function stepper(option, chosen) {
  const valueIn = (/** @type {Choice} */ now) => now.options[option.name] ?? option.default;
  const nudge = (/** @type {number} */ way) =>
    change((now) => {
      const value = Math.min(Math.max(Number((valueIn(now) + way * option.step).toFixed(6)), option.least), option.most);
      return { options: { ...now.options, [option.name]: value } };
    });
  const value = valueIn(chosen);
  return setting(
    option.label,
    Object.assign(button("−", () => nudge(-1), "small", `${option.label}: less`), { disabled: value <= option.least }),
    make("output", "", option.unit === "s" && value >= 60 ? clock(value) : `${value} ${option.unit}`),
    Object.assign(button("+", () => nudge(1), "small", `${option.label}: more`), { disabled: value >= option.most }),
  );
}

/** @param {Cover} title @param {Choice} chosen @param {number} bots */
function settings(title, chosen, bots) {
  const modes = title.modes.map((mode) => choice(capital(mode), mode === (chosen.mode ?? title.modes[0]), () => change(() => ({ mode }))));
  const skills = Object.entries(SKILLS).map(([word, bot_skill]) => choice(word, bot_skill === chosen.bot_skill, () => change(() => ({ bot_skill }))));
  return [modes.length > 1 ? setting("Mode", ...modes) : "", bots ? setting("Bots", ...skills) : "", ...title.options.map((option) => stepper(option, chosen))];
}

/** @param {Report} report @param {Cover | undefined} title */
function showSeats({ guests, bots }, title) {
  if (document.activeElement?.matches("#seats :is(input, select)")) return;
  const players = guests.filter((guest) => guest.plays);
  const facts = players.map(({ id, name, kind, colour, team, ready, wants }) => [id, name, kind, colour, team, ready, wants]);
  const taken = players.filter((guest) => guest.seat !== null).length + bots;
  const [fewest, most] = title?.players ?? [0, 0];
  const resize = (/** @type {number} */ step) => () => change(() => ({ seats: taken + step }));
  redraw(byId("seats"), [facts, bots, title?.name], () => [
    ...players.map((guest) => seat(guest, title)),
    ...Array.from({ length: bots }, (_, index) => bot(index + 1, taken > fewest && index === bots - 1 ? resize(-1) : undefined)),
    !players.length ? make("li", "quiet", "Nobody yet.") : taken < most ? box("li", "empty", button("+ Add a bot", resize(1))) : "",
  ]);
}

/** @param {Report} report */
export function showLobby(report) {
  const { choice: chosen, lacking, playing, bots } = report;
  const title = titleNamed(chosen?.title);
  showSeats(report, title);
  write("lacking", playing ? "A match is under way." : title ? lacking.join(" ") : "");
  byId("start", HTMLButtonElement).disabled = playing || lacking.length > 0;
  byId("make-room").hidden = playing || !title?.in_a_room || report.draft.anchors.length > 0;
  byId("lobby").classList.toggle("unchosen", !title);
  if (!title || !chosen) return;
  showPoster(byId("chosen-poster", HTMLImageElement), title.name);
  redraw(byId("chosen-words"), title.name, () => about(title));
  redraw(byId("settings"), [chosen, bots], () => settings(title, chosen, bots));
  Object.assign(byId("chosen-print"), { hidden: !title.prints, onclick: () => print(title.name) });
}
