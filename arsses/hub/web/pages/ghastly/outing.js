// Runs beside the phone's usual page during a match that the map began, and leads back when it is over.

import { byId, make, recall, remember, sleep } from "../dom.js";
import { call } from "./caller.js";
import { portrait } from "./parts.js";

const lobbySettings = ["key", "role"].map((name) => [name, recall(name)]); // joining the match replaces them
addEventListener("pagehide", () => lobbySettings.forEach(([name, value]) => remember(name, value)));

const [bill, warning] = [make("div", "bill"), make("p", "warning")];
byId("join").prepend(bill);
document.body.append(warning);
byId("start").after(Object.assign(make("a", "note", "Back to the map"), { href: "/ghastly" }));
byId("start").textContent = "Raise your phone";
/** @type {HTMLInputElement} */ (document.querySelector("[name=role][value=held]")).checked = true;

for (;;) {
  const answer = await call({ playing: true }).catch(() => null); // a drop in the Wi-Fi does not end the match
  if (answer && !answer.outing) break;
  if (answer?.billing && !bill.hasChildNodes()) {
    const { title, words, ghastly } = answer.billing;
    bill.append(ghastly && portrait(ghastly), make("h2", "", title), make("p", "", words), make("b", "", "Stand still, somewhere safe."));
  }
  warning.textContent = answer?.warning ?? "";
  await sleep(0.7);
}
location.replace("/ghastly");
