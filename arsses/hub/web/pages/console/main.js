// The console's page: it asks the hub how things stand, and has every screen show the answer.

/** @import { Report } from "./messages" */
import { byId, sleep } from "../dom.js";
import { Refusal } from "../link.js";
import { showDevices } from "./devices.js";
import { openEditor, showEditor } from "./editor.js";
import { openGames, showGames } from "./games.js";
import { openGuide, showGuide } from "./guide.js";
import { ask, hub, order, welcome } from "./hub.js";
import { showLobby } from "./lobby.js";
import { openMatch, showMatch } from "./match.js";
import { go, onPress, write } from "./parts.js";
import { openPrinting } from "./printing.js";
import { openReferee, referee } from "./referee.js";
import { openTelevision } from "./television.js";

/** @param {Report} report @param {Report} [before] */
function show(report, before) {
  if (report.playing && !before?.playing) go("match");
  else if (!before) go(report.choice ? "lobby" : "games");
  for (const screen of [showGames, showLobby, showMatch, showEditor, showDevices, showGuide, referee]) screen(report, before);
}

async function open() {
  const offer = await welcome();
  openGames(offer);
  openPrinting(offer.titles);
  openReferee(offer.sounds);
  openTelevision(offer.arrays);
  for (const each of [openMatch, openEditor, openGuide]) each();
  onPress("screen", (screen) => (go(screen), ask().catch(() => {})));
  onPress("call", (call) => order({ do: "referee", call }));
  hub.onReport = show;
}

/** The computer is the hub, so it must not fall asleep. */
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
addEventListener("visibilitychange", stayAwake);
stayAwake();

for (;;) {
  try {
    if (!hub.titles.length) await open();
    await ask();
    byId("offline").hidden = true;
    await sleep(hub.report?.playing ? 0.1 : 0.25);
  } catch (error) {
    if (error instanceof Refusal && error.status === 403) break;
    console.error(error);
    write("offline", error instanceof Refusal ? error.message : "The hub does not answer. Is it still running?");
    byId("offline").hidden = false;
    await sleep(1);
  }
}
go("locked");
