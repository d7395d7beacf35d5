// Calls to the server. Each is a job that lasts as long as its request, so aborting cancels it.

import { Signal } from "./signals.js";

const STOPPED =
  "Tilefolio has stopped. Run “tilefolio serve” again and open the address that it prints. " +
  "Your work is kept.";

/** Whether the last request reached this page's server. */
export const reachable = new Signal(true);

/**
 * @template Early
 * @typedef {object} Listeners
 * @property {AbortSignal} [signal] Once it aborts, nothing more is delivered.
 * @property {(progress: JobProgress) => void} [progress]
 * @property {(early: Early) => void} [early]
 * @property {(warning: Problem) => void} [warning]
 */

/**
 * The lines of a response, each as soon as it is whole.
 * @param {string} address
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
async function* lines(address, body, signal) {
  try {
    const response = await fetch(address, { method: "POST", body, signal });
    // A server that was started again has a new token, and refuses this page.
    reachable.value = response.status !== 403;
    if (!reachable.value) throw new Error(STOPPED);
    if (!response.ok || !response.body) throw new Error(await response.text());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const whole = (rest + part.value).split("\n");
      rest = whole.pop() ?? "";
      yield* whole;
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof TypeError)) throw error;
    reachable.value = false;
    throw new Error(STOPPED);
  }
}

/**
 * @param {string} address
 * @param {BodyInit} body
 * @param {Listeners<any>} listeners
 */
async function job(address, body, listeners) {
  for await (const line of lines(address, body, listeners.signal)) {
    listeners.signal?.throwIfAborted();
    /** @type {["result" | "error" | "progress" | "early" | "warning", any]} */
    const [kind, value] = JSON.parse(line);
    if (kind === "result") return value;
    if (kind === "error") throw new Error(value.message);
    listeners[kind]?.(value);
  }
  throw new Error(STOPPED);
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @param {Listeners<Calls[Name][2]>} [listeners]
 * @returns {Promise<Calls[Name][1]>}
 */
export function call(name, request, listeners = {}) {
  return job(`api/${name}`, JSON.stringify(request), listeners);
}

/**
 * @param {File} file
 * @param {{asIs?: boolean, problem?: number}} [how] With `asIs`, a puzzle is not converted.
 * @returns {Promise<Opened>}
 */
export function upload(file, { asIs = false, problem } = {}) {
  const query = new URLSearchParams({ name: file.name, problem: `${problem ?? ""}` });
  if (asIs) query.set("as-is", "");
  return job(`upload?${query}`, file, {});
}
