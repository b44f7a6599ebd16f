// Pieces that several of the console's screens use. Words only ever go in as text.

/** @import { Colour, Row } from "./messages" */
import { byId, make } from "../dom.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** Fill an element again only if what it shows has changed, so that clicks and focus survive.
 * @param {Element} element @param {unknown} facts @param {() => (Node | string)[]} children */
export function redraw(element, facts, children) {
  const key = JSON.stringify(facts) ?? "";
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement?.ariaLabel;
  element.replaceChildren(...children());
  if (focused) [...element.querySelectorAll("button")].find((each) => each.ariaLabel === focused)?.focus();
}

/** @param {string} id @param {string} words */
export const write = (id, words) => redraw(byId(id), words, () => (words ? [words] : []));

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {string} className @param {...(Node | string)} children */
export function box(tag, className, ...children) {
  const element = make(tag, className);
  element.append(...children);
  return element;
}

/** @param {string} words @param {() => unknown} onclick */
export const button = (words, onclick, className = "", ariaLabel = words) =>
  Object.assign(make("button", className, words), { onclick, ariaLabel });

/** One of several. @param {string} words @param {boolean} chosen @param {() => unknown} onclick */
export const choice = (words, chosen, onclick) => Object.assign(button(words, onclick), { ariaPressed: String(chosen) });

/** Give every button with this data attribute its job. @param {string} name @param {(value: string) => unknown} act */
export function onPress(name, act) {
  for (const each of document.querySelectorAll(`button[data-${name}]`)) {
    each.addEventListener("click", () => act(each.getAttribute(`data-${name}`) ?? ""));
  }
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {Colour | null} [colour] */
export const css = (colour) => (colour ? `color(srgb ${colour.slice(0, 3).join(" ")})` : "white");

/** @template {HTMLElement} T @param {T} element @param {Colour | null} [colour] */
export function tinted(element, colour) {
  if (colour) element.style.setProperty("--tint", css(colour));
  return element;
}

/** @param {string} name @param {Colour | null} [colour] */
export const face = (name, colour) => tinted(make("i", "face", [...name][0]?.toUpperCase()), colour);

/** A line or a meter of a HUD. @param {Row} row */
export function hudRow(row) {
  if (row.type === "Text") return tinted(make("p", "", row.text), row.colour);
  return tinted(box("label", "meter", row.text ?? "", Object.assign(make("progress"), { value: row.value })), row.colour);
}

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1).replaceAll("-", " ");

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {string} words */
export function toast(words, bad = false) {
  const line = Object.assign(byId("toast"), { textContent: words, className: bad ? "bad" : "" });
  line.getAnimations().forEach((animation) => animation.cancel());
  line.animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, 2500 + 50 * words.length);
  const dialog = document.querySelector("dialog[open]"); // which lies over everything else
  (dialog ?? document.body).append(byId("lines"));
  dialog?.addEventListener("close", () => document.body.append(byId("lines")), { once: true });
}

/** @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, yes) {
  const dialog = byId("confirm", HTMLDialogElement);
  write("question", question);
  write("yes", yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}

/** @param {string} screen */
export function go(screen) {
  document.body.dataset.screen = screen;
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== screen;
  for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaCurrent = String(tab.dataset.screen === screen);
  byId(screen).querySelector(".join-slot")?.append(byId("join"));
}
