// Holds a change of the page back while a finger or mouse button is down. It could move the control away
// before the release, and the click would be lost.
Destino.whenReleased = (() => {
  const LONGEST_MILLISECONDS = 600; // any longer is a drag or a selection
  let waiting, timer;

  function releaseIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const changes = waiting;
      waiting = undefined;
      changes?.forEach((change) => change());
    }, milliseconds);
  }

  function hold() {
    waiting ??= [];
    releaseIn(LONGEST_MILLISECONDS);
  }

  window.addEventListener("pointerdown", hold, { capture: true });
  // Not on pointerup: after a touch, the click is aimed a moment later.
  for (const type of ["click", "pointercancel"]) window.addEventListener(type, () => releaseIn(0), { capture: true });

  return (change) => (waiting ? waiting.push(change) : change());
})();
