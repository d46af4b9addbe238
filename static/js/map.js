// Lays out each map on the page. The server says where zones go in hundredths of the map's sides, since the
// content policy allows no style in its HTML. A redraw wipes our classes, so whatever a person has done to a
// map is kept here, and put back by `draw`.
Destino.maps = (() => {
  const DRAG_PIXELS = 6;
  const LEAST = { width: 84, height: 54 }; // of a zone's card, which then still holds a name and a token
  const TIGHTER = ["trim", "snug", "small", "run-in", "clipped", "scrolls"];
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
    const stage = placeStage(map);
    const cards = new Map([...map.querySelectorAll(".zone")].map((zone) => [zone.id, placeZone(zone, stage)]));
    const labels = [];
    for (const link of map.querySelectorAll(".map-link")) {
      const [one, other] = link.dataset.ends.trim().split(" ").map((id) => cards.get(id));
      labels.push(placeLink(link, one, other, [...cards.values()], labels));
    }
    fit([...map.querySelectorAll(".zone-body")]);
  }

  // Zooming makes the stage larger and not its words, so it gives crowded zones more room.
  function placeStage(map) {
    const state = stateOf(map);
    const { clientWidth, clientHeight } = map.querySelector(".map-view");
    const picture = map.querySelector(".map-picture");
    const shape = picture?.naturalWidth ? picture.naturalWidth / picture.naturalHeight : clientWidth / clientHeight;
    const width = Math.min(clientWidth, clientHeight * shape) * state.zoom;
    const height = width / shape;
    const within = (centre, view, side) => (side <= view ? 0.5 : clamp(centre, view / side / 2, 1 - view / side / 2));
    [state.x, state.y] = [within(state.x, clientWidth, width), within(state.y, clientHeight, height)];
    const stage = { left: clientWidth / 2 - state.x * width, top: clientHeight / 2 - state.y * height, width, height };
    place(map.querySelector(".map-stage"), stage);
    return stage;
  }

  function placeZone(zone, stage) {
    const along = (start, length, side, least) => {
      const size = Math.max((length * side) / 100, least);
      const from = ((start + length / 2) * side) / 100 - size / 2;
      return [size < side ? clamp(from, 0, side - size) : from, size];
    };
    const [x, y, across, down] = boxOf(zone);
    const [left, width] = along(x, across, stage.width, LEAST.width);
    const [top, height] = along(y, down, stage.height, LEAST.height);
    place(zone, { left, top, width, height });
    return { left, top, width, height };
  }

  // From edge to edge, and straight across or down where the cards face one another. Its words go near the
  // middle, but off other zones and other links' words if they can. Gives about the room that they take.
  function placeLink(link, one, other, cards, labels) {
    const ends = (start, size) => {
      const [first, last] = [Math.max(one[start], other[start]), Math.min(one[start] + one[size], other[start] + other[size])];
      if (first <= last) return [(first + last) / 2, (first + last) / 2];
      return one[start] < other[start] ? [last - 3, first + 3] : [first + 3, last - 3];
    };
    const [[x1, x2], [y1, y2]] = [ends("left", "width"), ends("top", "height")];
    const line = link.querySelector(".link-line");
    place(link, { left: (x1 + x2) / 2, top: (y1 + y2) / 2 });
    place(line, { width: Math.hypot(x2 - x1, y2 - y1) });
    const room = y1 === y2 ? Math.max(Math.abs(x2 - x1) + 4, 56) : 170; // so that its words cover no token
    const isOn = (boxes, [x, y]) => boxes.some(({ left, top, width, height }) => x > left && x < left + width && y > top && y < top + height);
    const spots = [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9].map((part) => [x1 + (x2 - x1) * part, y1 + (y2 - y1) * part]);
    const lastResort = [spots[0][0], spots[0][1] + (isOn(labels, spots[0]) ? 21 : 0)];
    const [x, y] = spots.find((spot) => !isOn(cards, spot) && !isOn(labels, spot)) ?? lastResort;
    place(link.querySelector(".link-label"), { left: x - (x1 + x2) / 2, top: y - (y1 + y2) / 2, maxWidth: room });
    link.classList.toggle("narrow-gap", room < 90);
    line.style.transform = `translate(-50%, -50%) rotate(${Math.atan2(y2 - y1, x2 - x1)}rad)`;
    return { left: x - 60, top: y - 20, width: 120, height: 40 };
  }

  // All the zones are measured together at each step, since each measuring lays the page out again.
  function fit(bodies) {
    const scrolled = bodies.map((body) => [body, body.scrollTop]);
    let crowded = bodies;
    bodies.forEach((body) => body.classList.remove(...TIGHTER));
    for (const name of TIGHTER) {
      crowded = crowded.filter((body) => body.scrollHeight > body.clientHeight + 1);
      crowded.forEach((body) => body.classList.add(name));
    }
    scrolled.forEach(([body, top]) => (body.scrollTop = top));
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
  return { stateOf, boxOf, draw, drag, post, clamp, arrowOf };
})();
