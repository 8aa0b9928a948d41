// What went wrong, in the page's words.

import { capitalised } from "./dom.js";
import { WORDING } from "./options.js";
import { MACHINE } from "./transport.js";

/** @import { Refusal } from "./messages.js" */
/** @typedef {[label: string, act: () => unknown]} Remedy */

export class Fault extends Error {
  /** @type {Remedy[]} What can be done, besides trying again. */
  remedies = [];

  /**
   * @param {string} message
   * @param {number} [status] The HTTP status of a refusal.
   * @param {string} [place] What was refused.
   */
  constructor(message, status, place) {
    super(message);
    this.status = status;
    this.place = place;
  }

  /** Whether the same request would only fail again. */
  get isFinal() {
    return this.status === 400 || this.status === 413;
  }
}

/**
 * The engine's refusal, with an option called what the form calls it.
 * @param {number} status
 * @param {Refusal} refusal
 */
export function refused(status, { place, cause, example, option }) {
  const label = option && (WORDING[option]?.label ?? option);
  const where = option ? label + place.slice(option.length) : capitalised(place);
  let advice = example && `For example: ${example}`;
  if (option && example) {
    const argument = example.startsWith(`${option} `) && example.slice(option.length + 1);
    advice = argument ? `For example: ${argument}` : "Leave it out.";
  }
  const said = `${where}: ${cause}${/[.?]$/.test(cause) ? "" : "."}`;
  const message = [said, advice, tooBig(cause)].filter(Boolean).join(" ");
  return new Fault(message.replace(/`([^`]*)`/g, "“$1”"), status, place);
}

/**
 * Input that the page itself cannot use.
 * @param {string} message
 */
export const invalid = (message) => new Fault(message, 400);

/**
 * What it means for the reader that a search stopped for this reason, if a limit stopped it.
 * @param {string} reason
 */
export const tooBig = (reason) =>
  /(time|memory) limit/.test(reason) ? `This is too big for ${MACHINE}: try a smaller board.` : "";
