// Guides a camera's calibration or a room's survey.

/** @import { Progress, Report } from "./messages" */
import { byId, make, sleep } from "../dom.js";
import { fetchBytes, hub, order } from "./hub.js";
import { button, hudRow, onPress, redraw, shape, write } from "./parts.js";

const TITLES = /** @type {Record<string, string>} */ ({ camera: "Calibrate a camera", room: "Survey the room" });

const dialog = byId("guide", HTMLDialogElement);
let job = "camera";

/** Red cells are those where the chessboard has yet to go. @param {Progress["guidance"]} guidance */
function marks({ size: [width, height], covered, found }) {
  const cells = covered.flatMap((row, down) => {
    const [wide, tall] = [width / row.length, height / covered.length];
    return row.flatMap((done, across) => (done ? [] : shape("rect", { x: across * wide, y: down * tall, width: wide, height: tall })));
  });
  return [...cells, ...found.map(([cx, cy]) => shape("circle", { cx, cy, r: width / 160 }))];
}

/** @param {Report} report @param {Report} [before] */
export function showGuide({ progress, guests, draft }, before) {
  if (progress && !dialog.open) dialog.showModal();
  if (!progress && before?.progress) dialog.close();
  job = progress?.job ?? job;
  const stage = progress?.stage;
  const phones = guests.filter((guest) => ["held", "viewer", "camera"].includes(guest.kind) && guest.connected);
  const named = phones.map(({ id, name }) => ({ id, name }));
  redraw(byId("cameras"), named, () => named.map(({ id, name }) => button(`${name}’s phone`, () => order({ do: "measure", job, guest: id }))));
  write("guide-title", stage === "saved" ? "Saved" : stage === "failed" ? "Nothing was saved" : TITLES[job] + (progress ? ` · ${progress.through}` : ""));
  write("guide-cancel", stage === "saved" || stage === "failed" ? "Close" : "Cancel");
  dialog.dataset.job = job;
  byId("guide-start").hidden = !!progress;
  byId("guide-run").hidden = stage !== "looking" && stage !== "solving";
  const enough = progress?.guidance.enough;
  Object.assign(byId("guide-save"), { hidden: stage !== "looking", disabled: !progress?.guidance.sound, className: enough ? "primary" : "" });
  write("guide-save", enough ? "Finish and save" : "Finish early");
  byId("guide-accept").hidden = !(stage === "saved" && job === "room" && draft.proposals.length);
  redraw(byId("guide-notes"), progress?.notes, () => (progress?.notes ?? []).map((note) => make("li", "", note)));
  if (!progress) return;
  const { guidance } = progress;
  write("guide-advice", guidance.advice + (guidance.behind ? ` (${guidance.behind} s ago)` : ""));
  byId("finder").setAttribute("viewBox", `0 0 ${guidance.size.join(" ")}`);
  redraw(byId("marks"), guidance, () => marks(guidance));
  redraw(byId("guide-meters"), guidance.meters, () => guidance.meters.map(hudRow));
}

async function showPictures() {
  for (let address = ""; ; await sleep(0.12)) {
    const looking = hub.report?.progress?.stage === "looking";
    const jpeg = looking ? await fetchBytes("preview").catch(() => null) : null;
    if (!jpeg?.byteLength && hub.report?.progress) continue;
    URL.revokeObjectURL(address);
    address = jpeg ? URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" })) : "";
    if (address) byId("seen").setAttribute("href", address);
    else byId("seen").removeAttribute("href");
  }
}

export function openGuide() {
  onPress("job", (wanted) => {
    job = wanted;
    if (hub.report) showGuide(hub.report);
    dialog.showModal();
  });
  const cancel = () => (hub.report?.progress ? order({ do: "finish", keep: false }) : dialog.close());
  byId("guide-cancel").onclick = cancel;
  dialog.oncancel = (event) => (event.preventDefault(), cancel());
  byId("guide-save").onclick = () => order({ do: "finish", keep: true });
  byId("guide-accept").onclick = async () => (await order({ do: "edit", step: "accept" })) && cancel();
  byId("own-camera").onclick = () => order({ do: "measure", job, webcam: byId("webcam", HTMLInputElement).valueAsNumber });
  showPictures();
}
