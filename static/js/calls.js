// Calls a member's attention to their turn, their decision and their news, even from another tab.
{
  const ASKS = "#decisions .ask", NEWS = "#notices .news";
  const cards = () => [...document.querySelectorAll(`${ASKS}, ${NEWS}`)];
  let known = new Set(cards().map((card) => card.id));

  function showInTitle() {
    const card = document.querySelector(ASKS), words = document.getElementById("sound")?.dataset;
    const detail = card && words?.[card.id.startsWith("turn-") ? "turn" : "decision"];
    document.dispatchEvent(new CustomEvent("destino:called", { detail }));
  }

  document.addEventListener("destino:redrawn", () => {
    const fresh = cards().filter((card) => !known.has(card.id));
    known = new Set(cards().map((card) => card.id));
    showInTitle();
    if (!fresh.length) return;
    // Before the page's first touch, browsers refuse and complain.
    if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.([120, 60, 120]);
    if (fresh.some((card) => card.matches(ASKS))) Destino.chime();
    else if (!document.activeElement.matches("textarea, input")) fresh[0].scrollIntoView({ block: "nearest" });
  });
  showInTitle();
}
