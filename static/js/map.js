// Lays out each map on the page. The server says where zones go in hundredths of the map's sides, since the
// content policy allows no style in its HTML. A redraw wipes our classes, so whatever a person has done to a
// map is kept here, and put back by `draw`.
Destino.maps = (() => {
  const DRAG_PIXELS = 6;
  const LEAST_STAGE = { width: 460, height: 240 }; // zones spread beyond a picture that is smaller
  const states = new Map();
  const resizes = new ResizeObserver((views) => views.forEach(({ target }) => target.isConnected && draw(target.closest(".map"))));

  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  const place = (element, pixels) => Object.entries(pixels).forEach(([side, value]) => (element.style[side] = `${value}px`));
  const boxOf = (zone) => stateOf(zone.closest(".map")).unsaved.get(zone.id) ?? zone.dataset.box.split(" ").map(Number);

  // `x` and `y` are the point of the stage that is in the middle of the view, from 0 to 1.
  function stateOf(map) {
    if (!states.has(map.id)) states.set(map.id, { zoom: 1, x: 0.5, y: 0.5, isLarge: false, unsaved: new Map() });
    return states.get(map.id);
  }

  function draw(map) {
    const state = stateOf(map);
    map.classList.toggle("is-large", state.isLarge);
    map.classList.toggle("is-zoomed", state.zoom > 1);
    map.querySelector("[data-enlarge]").setAttribute("aria-pressed", state.isLarge);
    if (!map.offsetWidth) return; // on a tab that is not showing
    const { stage, bounds } = placeStage(map);
    const cards = [...map.querySelectorAll(".zone")].map((zone) => cardOf(zone, stage, state));
    Destino.placeCards(cards, bounds, place);
    Destino.placeLinks(map, cards, bounds, place);
  }

  // Zooming makes the stage larger and not its words, so it gives crowded zones more room. The `bounds` are
  // the stage with any bands that the view has round it.
  function placeStage(map) {
    const state = stateOf(map);
    const { clientWidth, clientHeight } = map.querySelector(".map-view");
    const picture = map.querySelector(".map-picture");
    const shape = picture?.naturalWidth ? picture.naturalWidth / picture.naturalHeight : clientWidth / clientHeight;
    const whole = Math.min(clientWidth, clientHeight * shape) * state.zoom;
    const least = "arranged" in map.dataset ? LEAST_STAGE : { width: clientWidth * state.zoom, height: clientHeight * state.zoom };
    const width = Math.max(whole, Math.min(least.width, clientWidth * state.zoom));
    const height = Math.max(whole / shape, Math.min(least.height, clientHeight * state.zoom));
    const within = (centre, view, side) => (side <= view ? 0.5 : clamp(centre, view / side / 2, 1 - view / side / 2));
    [state.x, state.y] = [within(state.x, clientWidth, width), within(state.y, clientHeight, height)];
    const stage = { left: clientWidth / 2 - state.x * width, top: clientHeight / 2 - state.y * height, width, height };
    const centred = (across, down) => ({ left: (width - across) / 2, top: (height - down) / 2, width: across, height: down });
    place(map.querySelector(".map-stage"), stage);
    if (picture) place(picture, centred(whole, whole / shape));
    return { stage, bounds: centred(Math.max(width, clientWidth), Math.max(height, clientHeight)) };
  }

  function cardOf(zone, stage, state) {
    const [left, top, width, height] = boxOf(zone).map((part, index) => (part * (index % 2 ? stage.height : stage.width)) / 100);
    const isPlaced = !("unplaced" in zone.dataset) || state.unsaved.has(zone.id);
    return { zone, body: zone.querySelector(".zone-body"), isPlaced, left, top, width, height };
  }

  function drawAll() {
    resizes.disconnect();
    for (const map of document.querySelectorAll(".map")) {
      draw(map);
      resizes.observe(map.querySelector(".map-view"));
    }
  }

  // Follows a press once it has moved far enough not to be a click. `end` is told whether it was let go, and
  // not cancelled. It listens on the window, since a redraw may replace the element that was pressed.
  function drag(press, { start, move, end }) {
    const listening = new AbortController();
    const on = (type, handle) => window.addEventListener(type, handle, { capture: true, signal: listening.signal });
    const map = press.target.closest(".map");
    let hasStarted = false;

    function finish(event, isDropped) {
      listening.abort();
      if (!hasStarted) return;
      swallowClick();
      end?.(event, isDropped);
    }

    on("pointermove", (event) => {
      if (event.pointerId !== press.pointerId) return;
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      if (!hasStarted && Math.hypot(dx, dy) < DRAG_PIXELS) return;
      if (!hasStarted) {
        hasStarted = true;
        if (map.isConnected && event.isTrusted) map.setPointerCapture(event.pointerId);
        start?.();
      }
      move(event, dx, dy);
    });
    on("pointerup", (event) => event.pointerId === press.pointerId && finish(event, true));
    on("pointercancel", (event) => event.pointerId === press.pointerId && finish(event, false));
    on("pointerdown", (event) => finish(event, false)); // a second finger
    on("keydown", (event) => event.key === "Escape" && finish(event, false));
  }

  // A mouse clicks at the end of a drag and a finger does not, so it lasts only until the next press or key.
  function swallowClick() {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const swallow = (click) => {
      listening.abort();
      if (!click.detail) return; // from a screen reader or a script
      click.preventDefault();
      click.stopPropagation();
    };
    window.addEventListener("click", swallow, options);
    window.addEventListener("pointerdown", () => listening.abort(), options);
  }

  // Through htmx, so that it is retried and its refusal shown like any click. Settles once it is answered.
  function post(url, values) {
    const source = document.body.appendChild(Object.assign(document.createElement("span"), { hidden: true }));
    return new Promise((resolve) => {
      source.addEventListener("htmx:afterRequest", ({ detail }) =>
        setTimeout(() => {
          if (source.hasAttribute("aria-busy")) return;
          source.remove();
          resolve(detail.xhr.status < 400);
        }),
      );
      htmx.ajax("post", url, { source, values }).catch(() => {});
    });
  }

  document.addEventListener("destino:redrawn", ({ detail: ids }) => {
    const touchesMap = (region) => region?.closest(".map") ?? region?.querySelector(".map");
    if (!ids || [...ids].some((id) => touchesMap(document.getElementById(id)))) drawAll();
  });
  document.addEventListener("load", ({ target }) => target.matches?.(".map-picture") && draw(target.closest(".map")), { capture: true });
  drawAll();

  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const arrowOf = (key) => (key.altKey || key.ctrlKey || key.metaKey ? undefined : ARROWS[key.key]);
  return { stateOf, boxOf, draw, placeStage, drag, post, clamp, arrowOf };
})();
