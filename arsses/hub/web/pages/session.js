// A seat at the hub: joining, then reports going up and the evening's state coming down, through drops and restarts.

/** @import { Answer, Role, Sensation, Status, Welcome } from "./messages" */
/** @import { Controls } from "./controls.js" */
/** @import { Motion } from "./motion.js" */
import { now, recall, remember, sleep } from "./dom.js";
import { Channel, Clock, parse, post, Refusal } from "./link.js";

const REPORT_SECONDS = 0.05;
const STALE_EDGE_SECONDS = 1; // a press made while the Wi-Fi was away is not made again later
const [RESTARTED, GONE, ELSEWHERE] = [401, 403, 409];

export class Session {
  answeredAt = now();
  /** A change of mind that the hub has not yet heard. @type {boolean | null} */
  ready = null;
  #clock = new Clock();
  #heard = 0;
  #motionTo = 0;
  #open = true;

  /** @param {string} name @param {Role} role */
  static async join(name, role) {
    const visit = crypto.randomUUID();
    const join = { token: location.hash.slice(1), visit, name, role, key: recall("key") };
    /** @type {Welcome} */
    const welcome = parse(await post("/phone/join", JSON.stringify(join)));
    remember("key", welcome.key);
    return new Session(welcome, `${welcome.key}.${visit}`);
  }

  /** @param {Welcome} welcome @param {string} ticket */
  constructor(welcome, ticket) {
    this.welcome = welcome;
    this.reports = new Channel("/phone/report", ticket);
    this.frames = new Channel("/phone/frame", ticket);
  }

  /**
   * Until the hub restarts, when it returns, or will not have this page, when it throws the refusal.
   * @param {Controls} controls @param {Motion} motion
   * @param {(status: Status) => void} show @param {(cue: Sensation) => void} feel
   */
  async run(controls, motion, show, feel) {
    const report = async () => {
      const answer = await this.#report(controls, motion);
      show(answer.status);
      for (const cue of answer.cues.filter((cue) => cue.number > this.#heard)) {
        this.#heard = cue.number;
        feel(cue);
      }
    };
    controls.onEdge = () => report().catch(() => {}); // the next regular report carries it again
    try {
      while (this.#open) {
        const due = sleep(REPORT_SECONDS);
        try {
          await (document.hidden ? this.#clock.reset() : report());
        } catch (error) {
          if (error instanceof Refusal && error.status === RESTARTED) return;
          if (error instanceof Refusal && [GONE, ELSEWHERE].includes(error.status)) throw error;
          await sleep(0.4);
        }
        await due;
      }
    } finally {
      controls.onEdge = () => {};
      this.reports.close();
      this.frames.close();
    }
  }

  async leave() {
    this.#open = false;
    await post("/phone/report", JSON.stringify({ leaving: true }), this.reports.ticket).catch(() => {});
  }

  /** @param {Controls} controls @param {Motion} sensors */
  async #report(controls, sensors) {
    const [asked, ready, motion] = [now(), this.ready, sensors.since(this.#motionTo)];
    const edges = controls.edges.filter(([, time]) => asked - time < STALE_EDGE_SECONDS);
    const { held, stick } = controls;
    const report = { offset: this.#clock.offset, motion, edges, held, stick, ready, heard: this.#heard };
    /** @type {Answer} */
    const answer = parse(await this.reports.ask(JSON.stringify(report)));
    this.#clock.note(asked, answer.time, (this.answeredAt = now()));
    this.#motionTo = Math.max(this.#motionTo, motion.at(-1)?.[0] ?? 0);
    controls.edges = controls.edges.filter((edge) => !edges.includes(edge));
    if (this.ready === ready) this.ready = null;
    return answer;
  }
}
