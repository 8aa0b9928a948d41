// The one path of every request: it can be cancelled, its failure is shown beside its cause, it can
// be tried again, and its message goes when it is run again or stopped.

import { button, html, part } from "./dom.js";
import { Fault } from "./faults.js";

/** @import { Remedy } from "./faults.js" */

/** Work that ends sooner than this shows no notice. */
const PATIENCE_MS = 500;

export class Task {
  #request = new AbortController();
  #host;
  #changed;
  isBusy = false;

  /**
   * @param {string} id The element that holds its notices.
   * @param {() => void} [changed] Called when its work begins or ends.
   */
  constructor(id, changed = () => {}) {
    this.#host = part(id);
    this.#changed = changed;
  }

  /** Ends its work, and takes away what it said. */
  stop() {
    this.#request.abort();
    this.isBusy = false;
    this.#host.replaceChildren();
  }

  /**
   * Does work in place of any other. Says whether it was done.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {string} [notice] What it is doing, if that may take long.
   * @param {Remedy[]} [remedies] What else can be done if it fails or is cancelled.
   */
  async run(work, notice, remedies = []) {
    this.stop();
    const { signal } = (this.#request = new AbortController());
    /** @type {Remedy} */
    const again = ["Try again", () => this.run(work, notice, remedies)];
    const cancel = () => {
      this.stop();
      this.#say("stopped", "Cancelled.", [again, ...remedies]);
      this.#changed();
    };
    const waiting = setTimeout(() => {
      if (notice && !signal.aborted) this.#say("working", notice, [["Cancel", cancel]]);
    }, PATIENCE_MS);
    this.isBusy = true;
    this.#changed();
    try {
      await work(signal);
      if (!signal.aborted) this.#host.replaceChildren();
      return !signal.aborted;
    } catch (thrown) {
      if (signal.aborted) return false;
      const fault = thrown instanceof Fault ? thrown : new Fault(Object(thrown).message);
      const offers = [...(fault.isFinal ? [] : [again]), ...fault.remedies, ...remedies];
      /** @type {Remedy} */
      const dismiss = ["Dismiss", () => this.stop()];
      this.#say("fault", fault.message, offers.length > 0 ? offers : [dismiss]);
      this.#host.scrollIntoView({ block: "nearest" });
      return false;
    } finally {
      clearTimeout(waiting);
      if (!signal.aborted) {
        this.isBusy = false;
        this.#changed();
      }
    }
  }

  /**
   * @param {"working" | "stopped" | "fault"} kind
   * @param {string} text
   * @param {Remedy[]} offers
   */
  #say(kind, text, offers) {
    const notice = html(
      "div",
      { class: `notice ${kind}`, role: kind === "fault" ? "alert" : "status" },
      html("p", { class: kind === "working" ? "busy" : undefined }, text),
      ...[...new Map(offers)].map(([label, act]) => button({}, act, label)),
    );
    this.#host.replaceChildren(notice);
  }
}
