// Questions to the hub and its answers: over a WebSocket while one is open, and otherwise by plain requests.

import { now } from "./dom.js";

const PATIENCE_MS = 4000;
const OK = 200;

/** The hub's refusal, in words for the player. */
export class Refusal extends Error {
  /** @param {number} status @param {string} reason */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/** @param {string} path @param {BodyInit} body */
export async function post(path, body, ticket = "", patienceMs = PATIENCE_MS) {
  const headers = { Authorization: `Bearer ${ticket}` };
  const response = await fetch(path, { method: "POST", body, headers, signal: AbortSignal.timeout(patienceMs) });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response.arrayBuffer();
}

/** @param {ArrayBuffer} bytes */
export const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

export class Channel {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (answer: ArrayBuffer | Error) => void>} */
  #waiting = new Map();
  #asked = 0;
  #retryAt = 0;
  #failures = 0;

  /** @param {string} path @param {string} ticket */
  constructor(path, ticket) {
    this.path = path;
    this.ticket = ticket;
  }

  /** @param {...BlobPart} parts @returns {Promise<ArrayBuffer>} */
  ask(...parts) {
    if (!this.#socket && now() >= this.#retryAt) this.#open();
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) return post(this.path, new Blob(parts), this.ticket);
    const number = ++this.#asked;
    socket.send(new Blob([new Uint32Array([number]), ...parts]));
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#drop(socket), PATIENCE_MS);
      this.#waiting.set(number, (answer) => {
        clearTimeout(timer);
        this.#waiting.delete(number);
        answer instanceof Error ? reject(answer) : resolve(answer);
      });
    });
  }

  close() {
    if (this.#socket) this.#drop(this.#socket);
  }

  #open() {
    const socket = (this.#socket = new WebSocket(`wss://${location.host}${this.path}`, this.ticket));
    socket.binaryType = "arraybuffer";
    socket.onclose = () => this.#drop(socket);
    socket.onmessage = (/** @type {MessageEvent<ArrayBuffer>} */ { data }) => {
      const [number, status] = new Uint32Array(data, 0, 2);
      const body = data.slice(8);
      this.#failures = 0;
      this.#waiting.get(number)?.(status === OK ? body : new Refusal(status, new TextDecoder().decode(body)));
    };
  }

  /** @param {WebSocket} socket */
  #drop(socket) {
    if (socket !== this.#socket) return;
    this.#socket = null;
    this.#retryAt = now() + Math.min(2 ** this.#failures++, 30);
    socket.close();
    for (const settle of this.#waiting.values()) settle(new Error("The connection dropped."));
  }
}

/** The hub's clock less this page's, from the quickest of the recent exchanges. */
export class Clock {
  /** @type {{trip: number, offset: number}[]} */
  #exchanges = [];

  /** @param {number} asked @param {number} hubTime @param {number} answered */
  note(asked, hubTime, answered) {
    this.#exchanges = [...this.#exchanges.slice(-60), { trip: answered - asked, offset: hubTime - (asked + answered) / 2 }];
  }

  get offset() {
    return this.#exchanges.length ? this.#exchanges.reduce((a, b) => (b.trip < a.trip ? b : a)).offset : null;
  }

  /** A phone's clock may stop while it sleeps. */
  reset() {
    this.#exchanges = [];
  }
}
