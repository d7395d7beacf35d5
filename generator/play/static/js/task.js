// Work whose answer comes later. This is the one way that a screen waits.
//
// An answer only ever lands in its task's value. Starting again, stopping, or the end of the
// screen aborts the work, so an answer to an earlier question is never seen. Every end is a state,
// so nothing waits for ever on work that failed.

import { Signal, turns } from "./signals.js";

/**
 * @template Result, Early
 * @typedef {object} Outcome
 * @property {"idle" | "running" | "stopped" | "failed" | "done"} state
 * @property {JobProgress} [progress]
 * @property {Early} [early] What the work sent ahead of its result.
 * @property {Problem[]} [warnings]
 * @property {Result} [result]
 * @property {string} [message] Why it failed.
 */

/**
 * What the work is given. `call` of api.js takes it as it is.
 * @template [Early=never]
 * @typedef {object} Reporter
 * @property {AbortSignal} signal
 * @property {(progress: JobProgress) => void} progress
 * @property {(early: Early) => void} early
 * @property {(warning: Problem) => void} warning
 */

/**
 * @template Result
 * @template [Early=never]
 * @extends {Signal<Outcome<Result, Early>>}
 */
export class Task extends Signal {
  #nextTurn;
  /** @type {((reporter: Reporter<Early>) => Promise<Result>) | null} */
  #work = null;

  /** @param {AbortSignal} [life] */
  constructor(life) {
    super(/** @type {Outcome<Result, Early>} */ ({ state: "idle" }));
    this.#nextTurn = turns(life);
  }

  /** @param {Outcome<Result, Early>} outcome */
  #become(outcome) {
    this.value = outcome;
  }

  get running() {
    return this.value.state === "running";
  }

  /** @param {(reporter: Reporter<Early>) => Promise<Result>} work */
  start(work) {
    const signal = this.#nextTurn();
    if (signal.aborted) return;
    /** @param {Partial<Outcome<Result, Early>>} news */
    const tell = (news) => {
      if (!signal.aborted) this.value = { ...this.value, ...news };
    };
    this.#work = work;
    this.#become({ state: "running" });
    work({
      signal,
      progress: (progress) => tell({ progress }),
      early: (early) => tell({ early }),
      warning: (warning) => tell({ warnings: [...(this.value.warnings ?? []), warning] }),
    }).then(
      (result) => tell({ state: "done", result }),
      (error) => tell({ state: "failed", message: error?.message ?? String(error) }),
    );
  }

  /** Start the last work once more. */
  again() {
    if (this.#work) this.start(this.#work);
  }

  stop() {
    if (!this.running) return;
    this.#nextTurn();
    this.#become({ ...this.value, state: "stopped" });
  }

  /** Abort the work, and forget its outcome. */
  clear() {
    this.#nextTurn();
    if (this.value.state !== "idle") this.#become({ state: "idle" });
  }
}
