// Puts a socket's message on the page. Gives false if the page lacks a region that the server counts on.
Destino.redraw = (swaps) => {
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`destino:${name}`, { detail }));
  const regions = swaps.map((swap) => {
    const [style, id] = swap.getAttribute("hx-swap-oob").split(":#");
    return { style, id, fresh: swap.firstElementChild };
  });
  const ids = new Set(regions.map(({ id }) => id));
  let isWhole = true;

  tell("redrawing", ids);
  for (const { style, id, fresh } of regions) {
    const target = document.getElementById(id);
    if (!target) continue; // a card that this page does not show
    const same = [...fresh.querySelectorAll("[data-same]")];
    same.forEach((each) => (each.same = target.querySelector(`#${CSS.escape(each.dataset.same)}`)));
    const asked = new CustomEvent("destino:region", { cancelable: true, detail: { style, target, fresh } });
    if (same.some((each) => !each.same) || !document.dispatchEvent(asked)) isWhole = false;
    else if (style === "morph") Destino.morph(target, fresh);
  }
  tell("redrawn", ids);
  return isWhole;
};
