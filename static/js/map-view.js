// Zooming and panning a map, and letting it fill the window.
{
  const { stateOf, draw, placeStage, drag, clamp } = Destino.maps;
  const MOST_ZOOM = 6;
  const BUTTON_STEP = 1.5;
  const fingers = new Map(); // by pointer, where each that is on a map was last

  const rectOf = (map, part) => map.querySelector(part).getBoundingClientRect();
  const middleOf = ({ left, top, width, height }) => ({ clientX: left + width / 2, clientY: top + height / 2 });

  function pan(map, dx, dy) {
    const [state, stage] = [stateOf(map), rectOf(map, ".map-stage")];
    state.x -= dx / stage.width;
    state.y -= dy / stage.height;
    placeStage(map);
  }

  // What is under the point stays there.
  function zoom(map, factor, point) {
    const [state, middle] = [stateOf(map), middleOf(rectOf(map, ".map-view"))];
    const { clientX, clientY } = point ?? middle;
    const before = state.zoom;
    state.zoom = clamp(before * factor, 1, MOST_ZOOM);
    const shift = before / state.zoom - 1;
    pan(map, (clientX - middle.clientX) * shift, (clientY - middle.clientY) * shift);
    draw(map);
  }

  function enlarge(map, isLarge) {
    stateOf(map).isLarge = isLarge;
    draw(map);
  }

  Destino.on("click", ".map [data-zoom]", (button) => zoom(button.closest(".map"), BUTTON_STEP ** button.dataset.zoom));
  Destino.on("click", ".map [data-enlarge]", (button) => enlarge(button.closest(".map"), !button.closest(".is-large")));
  document.addEventListener("keydown", (event) => {
    const map = document.querySelector(".map.is-large:not(.is-carrying)");
    if (event.key === "Escape" && map && !document.querySelector("dialog[open]")) enlarge(map, false);
  });

  // Whoever is scrolling the page, or a crowded zone, is left to do so. A touchpad's pinch comes with Ctrl.
  function onWheel(event) {
    const map = event.target.closest?.(".map-view")?.closest(".map");
    if (!map) return;
    const { zoom: zoomed, isLarge } = stateOf(map);
    const scrollsPage = zoomed === 1 && !isLarge && (event.deltaY > 0 || scrollY > 0);
    if (!event.ctrlKey && (scrollsPage || event.target.closest(".scrolls"))) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    zoom(map, Math.exp(-clamp(pixels, -120, 120) / 400), event);
  }
  // Only once a pointer is over a map, since such a listener slows all scrolling under it.
  Destino.on("pointerover", ".map", (map) => map.addEventListener("wheel", onWheel, { passive: false }));

  // Last, so that a token or a zone can claim the press first.
  window.addEventListener("pointerdown", (press) => {
    const map = press.target.closest?.(".map-view")?.closest(".map");
    if (!map) return;
    if (press.isPrimary) fingers.clear();
    if (press.pointerType === "touch") fingers.set(press.pointerId, press);
    if (press.isClaimed || press.button > 1 || !press.isPrimary || stateOf(map).zoom === 1) return;
    let last = press;
    drag(press, {
      move(event) {
        pan(map, event.clientX - last.clientX, event.clientY - last.clientY);
        last = event;
      },
    });
  });

  Destino.on("pointermove", ".map", (map, event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    fingers.set(event.pointerId, event);
    const other = [...fingers.values()].find((each) => each !== event);
    if (!other) return;
    const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    zoom(map, apart(event) / apart(before), { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 });
    pan(map, (event.clientX - before.clientX) / 2, (event.clientY - before.clientY) / 2);
  });
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, (event) => fingers.delete(event.pointerId));

  // The keyboard pans by reaching something that is out of sight.
  Destino.on("focusin", ".map.is-zoomed .map-stage :focus-visible", (focused) => {
    const map = focused.closest(".map");
    map.querySelector(".map-view").scrollTo(0, 0);
    const [view, { clientX, clientY }] = [rectOf(map, ".map-view"), middleOf(focused.getBoundingClientRect())];
    const middle = middleOf(view);
    const isSeen = clientX > view.left && clientX < view.right && clientY > view.top && clientY < view.bottom;
    if (!isSeen) pan(map, middle.clientX - clientX, middle.clientY - clientY);
  });
}
