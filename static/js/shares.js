// Sharing out a batch of rolls. Each swap goes to the server, which works out the totals and keeps them.
{
  let held;

  function hold(result) {
    held?.setAttribute("aria-pressed", "false");
    (held = result)?.setAttribute("aria-pressed", "true");
  }

  function swap(first, second) {
    const list = first.closest(".shares");
    hold(null);
    if (first === second || !list.contains(second)) return;
    const partner = (each) => (each === first ? second : each === second ? first : each);
    const order = [...list.querySelectorAll(".result")].map((each) => partner(each).value).join(" ");
    htmx.ajax("post", list.dataset.url, { source: list, swap: "none", values: { order } });
  }

  Destino.on("click", "button.result", (result) => (held?.isConnected ? swap(held, result) : hold(result)));
  Destino.on("keydown", ".shares", (list, event) => event.key === "Escape" && hold(null));
  Destino.on("dragstart", "button.result", hold);
  Destino.on("dragend", "button.result", () => hold(null));
  Destino.on("dragover", ".shares li", (row, event) => held && event.preventDefault());
  Destino.on("drop", ".shares li", (row, event) => {
    event.preventDefault();
    swap(held, row.querySelector(".result"));
  });
  document.addEventListener("destino:redrawn", () => hold(held));
}
