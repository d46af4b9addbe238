// Dice land when a roll arrives. Those that were there already, or are only drawn again, lie still.
{
  const FRESH_MILLISECONDS = 2000; // a roll's line, decision and toast come in separate messages
  const LANDING = [
    { opacity: 0, transform: "translate(-14px, -18px) rotate(-200deg) scale(1.3)" },
    { opacity: 1, transform: "translate(1px, 1px) rotate(14deg)", offset: 0.6 },
    { transform: "translateY(-3px) rotate(-7deg)", offset: 0.8 },
    { transform: "none" },
  ];
  const arrivals = new Map(); // when each roll first came
  const showing = new WeakMap(); // the roll that each sum last held
  let newest = Number(document.getElementById("page").dataset.after ?? 0);

  const numberOf = (sum) => Number(sum.closest("[data-number]")?.dataset.number ?? NaN);

  function land(dice) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const apart = Math.min(50, 250 / dice.length);
    dice.forEach((die, at) => die.animate(LANDING, { duration: 420, delay: at * apart, easing: "ease-out", fill: "backwards" }));
  }

  function look(isLive) {
    const now = performance.now(), known = newest;
    for (const sum of document.querySelectorAll(".sum[data-roll]")) {
      const dice = [...sum.querySelectorAll(".thrown > .die")];
      const roll = [sum.dataset.roll, ...dice.map((die) => die.textContent)].join();
      newest = Math.max(newest, numberOf(sum) || 0);
      if (showing.get(sum) === roll) continue;
      showing.set(sum, roll);
      // A redraw can also bring old lines that this page did not have.
      if (!arrivals.has(roll)) arrivals.set(roll, isLive && !(numberOf(sum) <= known) ? now : -Infinity);
      if (now - arrivals.get(roll) < FRESH_MILLISECONDS) land(dice);
    }
  }

  look(false);
  document.addEventListener("destino:redrawn", () => look(true));
  document.addEventListener("htmx:afterSwap", ({ target }) => look(Boolean(target.closest("#toasts"))));
}
