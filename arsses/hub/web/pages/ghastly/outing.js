// Runs beside the phone's usual page during a match that the map began, and leads back when it is over.

import { byId, recall, remember, sleep } from "../dom.js";
import { call } from "./caller.js";

const lobbyKey = recall("key"); // joining the match replaces it
addEventListener("pagehide", () => remember("key", lobbyKey));

const back = Object.assign(document.createElement("a"), { href: "/ghastly", className: "note", textContent: "Back to the map" });
byId("start").after(back);
byId("start").textContent = "Raise your phone";
for (const unwanted of document.querySelectorAll("#name, .roles, #to-the-map, #lobby")) {
  /** @type {HTMLElement} */ (unwanted).style.display = "none";
}
/** @type {HTMLInputElement} */ (document.querySelector("[name=role][value=held]")).checked = true;
/** @type {HTMLElement} */ (document.querySelector("#join header p")).textContent = "Stand still, somewhere safe.";

for (;;) {
  const answer = await call({ playing: true }).catch(() => null); // a drop in the Wi-Fi does not end the match
  if (answer && !answer.outing) break;
  await sleep(0.7);
}
location.replace("/ghastly");
