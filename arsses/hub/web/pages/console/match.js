// The match as spectators may know it, then its results and its replay.

/** @import { Board, Moment, Report } from "./messages" */
import { byId, make, now } from "../dom.js";
import { parse } from "../link.js";
import { showPoster } from "./games.js";
import { complain, fetchBytes, hub, order, titleNamed } from "./hub.js";
import { box, capital, clock, confirmed, css, face, go, hudRow, onPress, redraw, tinted, write } from "./parts.js";
import { handles, Plan } from "./plan.js";

const SPEEDS = [1, 2, 4, 8];
const TRAIL_SECONDS = 8;

const plan = new Plan(byId("live"));
const scrub = byId("scrub", HTMLInputElement);
const replay = { number: 0, moments: /** @type {Moment[]} */ ([]), shown: false, running: false, speed: 2, at: 0 };

/** The replay at the slider's time, with each player part of the way to their next place. */
function replayed() {
  const time = scrub.valueAsNumber;
  const index = Math.max(replay.moments.findLastIndex((moment) => moment.time <= time), 0);
  const [before, after = before] = replay.moments.slice(index, index + 2);
  const share = Math.max(time - before.time, 0) / (after.time - before.time || Infinity);
  const pins = before.plan.pins?.map((pin) => {
    const next = (pin.seat !== undefined && after.plan.pins?.find((other) => other.seat === pin.seat)) || pin;
    return { ...pin, place: /** @type {typeof pin.place} */ (pin.place.map((from, axis) => from + share * (next.place[axis] - from))) };
  });
  const past = replay.moments.slice(0, index + 1).filter((moment) => moment.time > time - TRAIL_SECONDS);
  return { moment: { ...before, time, plan: { ...before.plan, pins } }, past };
}

/** @param {Moment} moment @param {Moment[]} past */
function trails(moment, past) {
  const pins = [...past, moment].flatMap((each) => each.plan.pins ?? []);
  return (moment.plan.pins ?? []).filter((pin) => pin.seat !== undefined).map(({ seat, colour }) => {
    const trail = plan.line("trail", pins.filter((pin) => pin.seat === seat).map((pin) => pin.place));
    trail.setAttribute("color", css(colour));
    return trail;
  });
}

/** @param {Board} board @param {Moment} moment */
function showStandings(board, moment) {
  const rows = board.standings.map((each) => ({ ...each, score: moment.scores[each.seat], won: each.won && !replay.shown }));
  redraw(byId("standings"), rows, () =>
    rows.map(({ name, role, colour, score, won }) => {
      const who = box("span", "", name, make("small", "quiet", [role, won && "Winner"].filter(Boolean).join(" · ")));
      return tinted(box("li", won ? "card won" : "card", face(name, colour), who, make("b", "", score.toLocaleString("en"))), colour);
    }),
  );
}

/** @param {Report} report */
export function showMatch({ board, playing, sightlines }) {
  byId("tabs").querySelector("[data-screen=match]")?.toggleAttribute("disabled", !board);
  if (!board) return;
  if (replay.number !== board.replay) Object.assign(replay, { number: board.replay, moments: [], shown: false, running: false });
  const { room, result, paused } = board;
  const { moment, past } = replay.shown ? replayed() : { moment: board.moment, past: [] };
  const hidden = { again: !result, leave: !result, next: !result, resume: !paused, pause: !!result || paused, stop: !playing, transport: !result || !room };
  for (const [id, hide] of Object.entries(hidden)) byId(id).hidden = hide;
  write("match-title", titleNamed(board.title)?.caption ?? "");
  write("match-mode", `${capital(board.mode)} · ${clock(moment.time)}`);
  write("banner", replay.shown ? "" : (result ?? (paused ? "Paused" : "")));
  write("replay", replay.running ? "Pause" : "Replay");
  write("speed", `${replay.speed}×`);
  write("scrub-time", clock(moment.time));
  scrub.max = String(board.moment.time);
  if (!replay.shown && !result) scrub.value = "0";
  showStandings(board, moment);
  redraw(byId("notices"), board.notices, () => board.notices.map(hudRow));
  byId("pitch").classList.toggle("table", !room);
  showPoster(byId("match-poster", HTMLImageElement), board.title);
  if (room) plan.svg.replaceChildren(...plan.frame(handles(room)), ...plan.room(room, sightlines), ...trails(moment, past), ...plan.moment(moment));
}

async function showReplay() {
  const number = replay.number;
  const moments = replay.moments.length ? replay.moments : parse(await fetchBytes("replay"));
  if (number === replay.number) Object.assign(replay, { moments, shown: true });
  if (hub.report) showMatch(hub.report);
}

function advance() {
  requestAnimationFrame(advance);
  const elapsed = now() - replay.at;
  replay.at += elapsed;
  if (!replay.running || !hub.report) return;
  scrub.valueAsNumber += elapsed * replay.speed;
  if (scrub.valueAsNumber >= Number(scrub.max) - 1e-6) {
    replay.running = replay.shown = false;
    scrub.value = "0";
  }
  showMatch(hub.report);
}

export function openMatch() {
  byId("replay").onclick = () => showReplay().then(() => (replay.running = replay.shown && !replay.running), complain);
  scrub.oninput = () => showReplay().catch(complain);
  byId("speed").onclick = () => (replay.speed = SPEEDS[(SPEEDS.indexOf(replay.speed) + 1) % SPEEDS.length]);
  byId("stop").onclick = async () => (await confirmed("Stop the match?", "Stop")) && order({ do: "referee", call: "stop" });
  onPress("after", async (screen) => (await order({ do: "referee", call: "stop" })) && go(screen));
  advance();
}
