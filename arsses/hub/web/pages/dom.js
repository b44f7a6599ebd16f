// Small helpers that every page uses.

/** Seconds on this page's clock. */
export const now = () => performance.now() / 1000;

/** @param {number} seconds */
export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_kind]
 */
export const byId = (id, _kind) => /** @type {T} */ (document.getElementById(id));

/**
 * A new element. Its text is only ever text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 */
export function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** A setting that outlives the page, where the browser allows it. @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`arsses.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`arsses.${name}`, value);
  } catch {
    // With storage blocked, a reload joins as someone new.
  }
}
