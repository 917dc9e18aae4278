/**
 * Returns `keepAwake(wanted)`, which stops the screen from dimming, at most until `signal` aborts.
 * @param {AbortSignal} signal @returns {(wanted: boolean) => void}
 */
export function screenWaker(signal) {
  let wanted = false;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  function request() {
    // There is no lock over plain HTTP or before iOS 16.4.
    const asked = navigator.wakeLock?.request("screen").catch(() => null); // optional: wakeLock
    const forget = () => {
      if (lock === asked) lock = null;
    };
    asked?.then((held) => (held ? held.addEventListener("release", forget) : forget()));
    return asked;
  }

  function update() {
    const needed = wanted && !signal.aborted && !document.hidden;
    if (needed === Boolean(lock)) return;
    lock?.then((held) => held?.release());
    lock = needed ? request() : null;
  }

  // A hidden tab or a low battery loses the lock, and Safari gives one only for a tap or a key.
  for (const type of ["visibilitychange", "pointerup", "click", "keydown"])
    document.addEventListener(type, update, { signal, capture: true });
  signal.addEventListener("abort", update);
  return (value) => {
    wanted = value;
    update();
  };
}
