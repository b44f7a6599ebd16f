// The console's line to the hub. Questions go one at a time, so that orders keep their order and no answer is stale.

/** @import { Cover, Report, Welcome } from "./messages" */
import { recall, remember } from "../dom.js";
import { parse, post, Refusal } from "../link.js";
import { toast } from "./parts.js";

const PATIENCE_MS = 120_000; // pictures and PDFs are made on demand

// The console may be on a television, so the token leaves the address bar.
const token = location.hash.slice(1) || recall("host");
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

export const hub = {
  /** @type {Cover[]} */
  titles: [],
  /** @type {Report | undefined} */
  report: undefined,
  /** @type {(report: Report, before?: Report) => void} */
  onReport() {},
};

/** @param {string} path @param {object} [message] */
export const fetchBytes = (path, message = {}) => post(`/console/${path}`, JSON.stringify(message), token, PATIENCE_MS);

/** @returns {Promise<Welcome>} */
export async function welcome() {
  const answer = parse(await fetchBytes("welcome"));
  remember("host", token);
  hub.titles = answer.titles;
  return answer;
}

/** @param {string | undefined} name */
export const titleNamed = (name) => hub.titles.find((title) => title.name === name);

/** @param {() => object} [wanted] An order, made when its turn comes. */
export function ask(wanted) {
  const asking = turn.then(async () => {
    const before = hub.report;
    /** @type {Report} */
    const report = (hub.report = parse(await fetchBytes("ask", { heard: before?.heard, order: wanted?.() })));
    hub.onReport(report, before);
  });
  turn = asking.catch(() => {});
  return asking;
}

/** Whether the hub did it. If not, the host is told why. @param {object | (() => object)} wanted */
export const order = (wanted) => ask(() => (wanted instanceof Function ? wanted() : wanted)).then(() => true, complain);

/** @param {unknown} error */
export function complain(error) {
  toast(error instanceof Refusal ? error.message : "The hub did not answer: try again.", true);
  return false;
}
