// Pieces that the map and its sheets share.

import { make } from "../dom.js";

/** @param {string} name */
export const portrait = (name) => Object.assign(make("img", "portrait"), { src: `/ghastly/portraits/${name}.svg`, alt: name });

/** One of the page's own symbols. @param {string} name */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", ["blue", "red", "yellow"].includes(name) ? "#balloon" : `#${name}`);
  svg.append(use);
  return svg;
}

/** @param {string} className @param {string} words @param {() => unknown} onclick */
export const button = (className, words, onclick) => Object.assign(make("button", className, words), { onclick });

/** In groups of four, for copying by eye. @param {string} key */
export const keyCard = (key) => make("code", "", key.replace(/(....)(?=.)/g, "$1 "));

/** @template {HTMLElement} T @param {T} parent @param {...(Node | string)} children */
export function holding(parent, ...children) {
  parent.append(...children);
  return parent;
}
