// Moving a token: by dragging it, by pressing it and then a zone, or with the arrow keys and Enter.
{
  const { drag, post, arrowOf } = Destino.maps;
  // By id, since a redraw may replace the elements.
  let carried, hovered, focused;

  const byId = (id) => (id ? document.getElementById(id) : null);
  const zoneOf = (element) => element?.closest("[data-zone]");

  function mark() {
    const token = byId(carried)?.matches("[data-move]") ? byId(carried) : null;
    const marks = { "is-carrying": token?.closest(".map"), "is-carried": token, "is-here": zoneOf(token), "is-hovered": byId(hovered) };
    for (const [name, element] of Object.entries(marks)) {
      document.querySelectorAll(`.map.${name}, .map .${name}`).forEach((each) => each === element || each.classList.remove(name));
      element?.classList.add(name);
    }
  }

  function carry(token) {
    [carried, hovered] = [token?.id, undefined];
    mark();
  }

  async function moveTo(zone) {
    const token = byId(carried);
    if (document.activeElement.matches(".zone-target")) token?.focus({ preventScroll: true });
    carry(null);
    if (token && zone && zone !== zoneOf(token) && token.closest(".map").contains(zone)) await post(token.dataset.move, { zone: zone.dataset.zone });
  }

  Destino.on("pointerdown", ".map [data-move]", (token, press) => {
    if (press.button || !press.isPrimary) return;
    press.isClaimed = true;
    const ghost = Object.assign(document.createElement("div"), { className: "map-ghost" });
    const zoneAt = ({ clientX, clientY }) => document.elementsFromPoint(clientX, clientY).map(zoneOf).find(Boolean);
    drag(press, {
      start() {
        ghost.append(token.querySelector(".token").cloneNode(true));
        document.body.append(ghost);
        carry(token);
      },
      move(event) {
        ghost.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
        hovered = zoneAt(event)?.id;
        mark();
      },
      end: (event, isDropped) => moveTo(isDropped ? zoneAt(event) : null).then(() => ghost.remove()),
    });
  });

  // A click on anything else puts the token down, so that a later one does not move it by surprise.
  document.addEventListener("click", ({ target }) => {
    const token = target.closest(".map [data-move]");
    const isOnZone = zoneOf(target) && !target.closest(".map-token, .is-here .zone-aspects > *, .zone-reveal");
    if (token) carry(token.id === carried ? null : token);
    else if (carried && isOnZone) moveTo(zoneOf(target));
    else if (carried && !target.closest("[data-zoom], [data-enlarge]")) carry(null);
    if (token && carried) token.closest(".map").scrollIntoView({ block: "nearest" }); // from under its menu
  }, { capture: true });

  // The nearest that lies that way. Straying sideways counts double.
  function zoneTowards(from, [dx, dy]) {
    const centreOf = (zone) => {
      const { left, top, width, height } = zone.getBoundingClientRect();
      return [left + width / 2, top + height / 2];
    };
    const [x, y] = centreOf(from);
    const ways = [...from.closest(".map").querySelectorAll("[data-zone]")].map((zone) => {
      const [across, down] = [centreOf(zone)[0] - x, centreOf(zone)[1] - y];
      const [ahead, aside] = [across * dx + down * dy, Math.abs(across * dy + down * dx)];
      // The tray is as wide as the map, so it lies below everything and beside nothing.
      const isTray = zone.matches(".map-tray");
      return { zone, ahead: isTray ? dy * down : ahead, distance: isTray ? Number.MAX_VALUE : ahead + 2 * aside };
    });
    return ways.filter(({ ahead }) => ahead > 4).sort((one, other) => one.distance - other.distance)[0]?.zone;
  }

  Destino.on("keydown", ".map [data-move], .zone-target", (control, event) => {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    if (control.matches("[data-move]")) carry(control);
    (zoneTowards(zoneOf(control), arrow) ?? zoneOf(control)).querySelector(".zone-target").focus();
  });

  window.addEventListener("keydown", (event) => event.key === "Escape" && carried && moveTo(null));

  // A token that changes zone is a new element. A zone's target is hidden until the marks are back.
  document.addEventListener("destino:redrawing", () => {
    const control = document.activeElement.closest(".map-token, .zone-target");
    focused = control && (control.id ? `#${control.id}` : `#${zoneOf(control).id} .zone-target`);
  });
  document.addEventListener("destino:redrawn", () => {
    if (carried) mark();
    if (focused && document.activeElement === document.body) document.querySelector(focused)?.focus({ preventScroll: true });
  });
}
