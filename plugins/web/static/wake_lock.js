/**
 * Returns `keepAwake(wanted)`, which stops the screen from dimming, at most until `signal` aborts.
 * @param {AbortSignal} signal @returns {(wanted: boolean) => void}
 */
export function screenWaker(signal) {
  let wanted = false;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  function update() {
    // The browser drops the lock when the tab is hidden, so it is asked for again on return.
    const needed = wanted && !signal.aborted && !document.hidden;
    if (needed === Boolean(lock)) return;
    lock?.then((held) => held?.release());
    // There is no lock over plain HTTP or before iOS 16.4, and a low battery can refuse one.
    lock = needed ? navigator.wakeLock?.request("screen").catch(() => null) : null; // optional: wakeLock
  }

  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", update);
  return (value) => {
    wanted = value;
    update();
  };
}
