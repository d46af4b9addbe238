// The GM moves and sizes a zone, by dragging it or its corner, or with the arrow keys on its name.
{
  const { stateOf, boxOf, draw, drag, post, clamp, arrowOf } = Destino.maps;
  const [SIDE, SMALLEST, KEY_STEP] = [100, 5, 2]; // in hundredths of the map, as in scenes/maps/layout.py
  const PAUSE_MILLISECONDS = 400; // so that a run of key presses is one change
  const ECHO_MILLISECONDS = 2000; // for the socket to bring what was saved
  const timers = new Map();

  const moved = ([x, y, width, height], dx, dy) => [clamp(x + dx, 0, SIDE - width), clamp(y + dy, 0, SIDE - height), width, height];
  const sized = ([x, y, width, height], dx, dy) => [x, y, clamp(width + dx, SMALLEST, SIDE - x), clamp(height + dy, SMALLEST, SIDE - y)];

  // With no box, it goes back to where the server has it.
  function show(zone, box) {
    const map = zone.closest(".map");
    if (!map) return;
    clearTimeout(timers.get(zone.id));
    if (box) stateOf(map).unsaved.set(zone.id, box);
    else stateOf(map).unsaved.delete(zone.id);
    draw(map);
  }

  async function save(zone) {
    if (!zone.isConnected) return;
    const box = boxOf(zone);
    const [x, y, width, height] = box;
    const isSaved = await post(zone.querySelector(".zone-name").getAttribute("hx-get"), { x, y, width, height });
    if (!zone.isConnected || boxOf(zone) !== box) return; // it has been moved on meanwhile
    if (!isSaved || zone.dataset.box === box.join(" ")) show(zone);
    else timers.set(zone.id, setTimeout(() => show(zone), ECHO_MILLISECONDS));
  }

  // A finger on a zone's body scrolls or pans, so it takes the name or the corner.
  Destino.on("pointerdown", ".zone", (zone, press) => {
    const isCorner = press.target.matches(".zone-corner");
    const isGrip = press.target.closest(".zone-name") || (press.pointerType === "mouse" && !press.target.closest("button, .scrolls"));
    if (press.button || !press.isPrimary || !zone.querySelector(".zone-corner") || !(isCorner || isGrip)) return;
    press.isClaimed = true;
    const [box, stage] = [boxOf(zone), zone.parentElement.getBoundingClientRect()];
    drag(press, {
      move: (_event, dx, dy) => show(zone, (isCorner ? sized : moved)(box, Math.round((dx * SIDE) / stage.width), Math.round((dy * SIDE) / stage.height))),
      end: (_event, isDropped) => (isDropped ? save(zone) : show(zone)),
    });
  });

  Destino.on("keydown", "button.zone-name", (name, event) => {
    const [arrow, zone] = [arrowOf(event), name.closest(".zone")];
    if (!arrow) return;
    event.preventDefault();
    show(zone, (event.shiftKey ? sized : moved)(boxOf(zone), arrow[0] * KEY_STEP, arrow[1] * KEY_STEP));
    timers.set(zone.id, setTimeout(() => save(zone), PAUSE_MILLISECONDS));
  });
}
