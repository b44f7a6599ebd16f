// Print buttons, and the correction for a printer that shrinks.

/** @import { Cover } from "./messages" */
import { byId, make, recall, remember } from "../dom.js";
import { showPoster } from "./games.js";
import { complain, fetchBytes, order } from "./hub.js";
import { box, button, onPress, toast } from "./parts.js";

const paper = byId("paper", HTMLSelectElement);

/** @param {string} name */
export async function print(name) {
  const count = name === "anchors" ? Math.round(byId("anchor-count", HTMLInputElement).valueAsNumber) : null;
  toast("Making the pages…");
  try {
    const pdf = new Blob([await fetchBytes("pdf", { name, paper: paper.value, count })], { type: "application/pdf" });
    Object.assign(make("a"), { href: URL.createObjectURL(pdf), download: `${name}.pdf` }).click();
    toast(`Open ${name}.pdf from your downloads, and print it at actual size (100%).`);
  } catch (error) {
    complain(error);
  }
}

/** @param {Cover[]} titles */
export function openPrinting(titles) {
  paper.value = recall("paper") || (/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");
  paper.onchange = () => remember("paper", paper.value);
  onPress("print", print);
  for (const title of titles.filter((each) => each.prints)) {
    const image = Object.assign(make("img"), { alt: "" });
    showPoster(image, title.name);
    const pressed = button("Print", () => print(title.name), "", `Print ${title.caption}`);
    byId("sheets").append(box("li", "card", image, make("h3", "", title.caption), make("p", "quiet", "All that it is played with."), pressed));
  }
  const ruler = byId("ruler", HTMLFormElement);
  ruler.onsubmit = async (event) => {
    event.preventDefault();
    const { batch, millimetres } = Object.fromEntries(new FormData(ruler));
    if (await order({ do: "ruler", batch, millimetres: Number(millimetres) })) toast("Saved. Reload any phone that has already seen that batch.");
  };
}
