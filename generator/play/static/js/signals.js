// Values that tell their watchers when they change.

/** @template T */
export class Signal extends EventTarget {
  #value;

  /** @param {T} value */
  constructor(value) {
    super();
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    if (value === this.#value) return;
    this.#value = value;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * Run `react` now, and after each change until `life` ends.
 * @param {EventTarget[]} signals
 * @param {() => unknown} react
 * @param {AbortSignal} [life]
 */
export function watch(signals, react, life) {
  for (const each of signals) each.addEventListener("change", () => react(), { signal: life });
  react();
}

/**
 * A source of abort signals, each of which aborts the one before it.
 * @param {AbortSignal} [life] Aborts them all.
 */
export function turns(life) {
  let current = new AbortController();
  life?.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    if (life?.aborted) current.abort();
    return current.signal;
  };
}

/**
 * Wait, unless `signal` aborts first.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
