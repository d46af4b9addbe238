// One key presses, or goes to, whatever carries it in `data-key`. Keys are told by their place on the
// keyboard, so that they work in any layout.
{
  const OFF = "destino.shortcuts-off"; // single keys get in the way of speech input
  const dialog = document.getElementById("dialog");
  // What is in a closed menu is at hand if the menu is.
  const isAtHand = (control) => Destino.isShown(control.closest(".menu:not([open])") ?? control) && !control.matches(":disabled");
  const usable = (selector) => [...document.querySelectorAll(selector)].filter(isAtHand);

  const GOES_TO = {
    d: () => usable("#decisions .ask :is(button, textarea, select, input)")[0],
    m: () => usable("#say")[0],
    u: () => usable("#lines .undo[hx-post]").at(-1),
  };

  document.addEventListener("keydown", (event) => {
    const isBusy = dialog.open || event.target.matches("textarea, select, input:not([type=checkbox])");
    if (event.key === "Escape" && event.target.id === "say") return event.target.blur();
    if (isBusy || event.ctrlKey || event.metaKey || event.altKey || event.repeat || localStorage.getItem(OFF)) return;
    const key = event.key === "?" ? "?" : event.code.match(/^Key(.)$/)?.[1].toLowerCase();
    const place = GOES_TO[key]?.();
    const control = usable(`[data-key="${key}"]`)[0];
    if (place || control) event.preventDefault();
    place?.focus();
    control?.click();
  });

  Destino.on("click", "#show-shortcuts", () => {
    dialog.replaceChildren(document.getElementById("shortcuts").content.cloneNode(true));
    dialog.querySelector("#use-shortcuts").checked = !localStorage.getItem(OFF);
    dialog.showModal();
  });
  Destino.on("change", "#use-shortcuts", (box) => (box.checked ? localStorage.removeItem(OFF) : localStorage.setItem(OFF, "yes")));
}
