// Signals whose values are kept in the library, and so outlast the page, its port and its browser.

import { call } from "./api.js";
import { takeInReleasedWork } from "./migration.js";
import { attempt, notify } from "./notices.js";
import { deliverLeftovers, post, writer } from "./outbox.js";
import { Signal } from "./signals.js";

/** Files whose unsent changes had to go to a copy, and those copies. */
export const copies = await deliverLeftovers();
await attempt(takeInReleasedWork);
export const session = await call("session", {});

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Named values, and the signals that stand for them. */
class Store {
  /** The file that the values belong to, and the values as the server has them. */
  #owner;
  /** @type {Map<string, {signal: Signal<any>, otherwise: unknown}>} */
  #signals = new Map();
  /** The names of values that came from the server, which need not go back. @type {Set<string>} */
  #received = new Set();

  /** @param {{file: string | null, state: Record<string, unknown>} | null} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** @param {string} name @param {unknown} otherwise */
  signal(name, otherwise) {
    const known = this.#signals.get(name);
    if (known) return known.signal;
    const signal = new Signal(this.#owner?.state[name] ?? otherwise);
    signal.addEventListener("change", () => {
      if (!this.#received.delete(name)) this.#send(name, signal.value, otherwise);
    });
    this.#signals.set(name, { signal, otherwise });
    return signal;
  }

  /** @param {{file: string | null, state: Record<string, unknown>} | null} owner */
  adopt(owner) {
    this.#owner = owner;
    for (const name of this.#signals.keys()) this.#receive(name);
  }

  /** @param {string} name */
  #receive(name) {
    const known = this.#signals.get(name);
    const value = this.#owner?.state[name] ?? known?.otherwise;
    if (!known || same(value, known.signal.value)) return;
    this.#received.add(name);
    known.signal.value = value;
  }

  /** @param {string} name @param {unknown} value @param {unknown} otherwise */
  #send(name, value, otherwise) {
    const owner = this.#owner;
    if (!owner) return;
    const base = () => owner.state[name] ?? otherwise;
    const request = () => ({ file: owner.file, name, base: base(), value, writer });
    post(`${owner.file}/${name}`, "remember", request, (merged) => {
      const isLatest = owner === this.#owner && this.#signals.get(name)?.signal.value === value;
      owner.state[name] = isLatest ? merged.value : value;
      if (isLatest) this.#receive(name);
      if (merged.replaced && owner.file)
        notify("Another tab had changed this too. What you did here has taken its place.");
    });
  }
}

const common = new Store({ file: null, state: session.state });
/** The values of the open puzzle. */
export const puzzleState = new Store(null);

/**
 * A value for the whole library, such as a preference.
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {Signal<T>}
 */
export function saved(name, otherwise) {
  return common.signal(name, otherwise);
}

/**
 * A value that belongs to the open puzzle. It changes when another opens, or another tab sets it.
 * Objects from two tabs are merged key by key.
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {Signal<T>}
 */
export function savedWithPuzzle(name, otherwise) {
  return puzzleState.signal(name, otherwise);
}
