// Draws a map's links round the zones that are not theirs, and puts their words where they cover nothing.
{
  const DETOUR = 11; // from a card that a line goes round
  const LABEL_WIDTHS = [170, 96, 64, 48];
  const NARROW = 90;
  const AWAY = [0, 10, 20, 30, 45, 60];
  const MOST_SPOTS = 6000; // that are tried for all of a map's labels, so that a full one is still drawn quickly
  const DOT = { width: 14, height: 14 };
  const FINGER = 44;
  const ALONG = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9];

  const padded = ({ left, top, width, height }, by) => ({ left: left - by, top: top - by, width: width + 2 * by, height: height + 2 * by });
  const centred = ([x, y], { width, height }) => ({ left: x - width / 2, top: y - height / 2, width, height });
  const middleOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];
  const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
  const towards = ([x1, y1], [x2, y2], part) => [x1 + (x2 - x1) * part, y1 + (y2 - y1) * part];
  const stretches = (points) => points.slice(1).map((point, index) => [points[index], point]);
  const shared = (one, other, start, size) => [Math.max(one[start], other[start]), Math.min(one[start] + one[size], other[start] + other[size])];

  // These run many thousands of times on a full map, and so make no arrays.
  function overlap(one, other) {
    const across = Math.min(one.left + one.width, other.left + other.width) - Math.max(one.left, other.left);
    return across > 0 ? across * Math.max(Math.min(one.top + one.height, other.top + other.height) - Math.max(one.top, other.top), 0) : 0;
  }

  // How far along a line it leaves a box, from 0 to 1. Zero if it misses the box.
  function exit(from, to, box) {
    const dx = to[0] - from[0] || 1e-9, dy = to[1] - from[1] || 1e-9;
    const left = (box.left - from[0]) / dx, right = left + box.width / dx;
    const top = (box.top - from[1]) / dy, bottom = top + box.height / dy;
    const leaves = Math.min(1, Math.max(left, right), Math.max(top, bottom));
    return Math.max(0, Math.min(left, right), Math.min(top, bottom)) < leaves ? leaves : 0;
  }

  const crosses = (from, to, box) => exit(from, to, box) > 0;

  // From edge to edge, and straight across or down where the cards face one another.
  function straight(one, other) {
    const ends = (start, size) => {
      const [first, last] = shared(one, other, start, size);
      if (first <= last) return [(first + last) / 2, (first + last) / 2];
      return one[start] < other[start] ? [last - 3, first + 3] : [first + 3, last - 3];
    };
    const [[x1, x2], [y1, y2]] = [ends("left", "width"), ends("top", "height")];
    return [[x1, y1], [x2, y2]];
  }

  // Gives a function that finds a line between two cards: straight, or else the shortest by the others' corners.
  function router(cards, bounds) {
    const walls = cards.map((card) => ({ ...padded(card, 2), card }));
    const isClear = (from, to, one, other) => !walls.some((wall) => wall.card !== one && wall.card !== other && crosses(from, to, wall));
    const within = (value, start, size) => Math.max(bounds[start] + 3, Math.min(bounds[start] + bounds[size] - 3, value));
    const corners = cards.flatMap((card) => {
      const { left, top, width, height } = padded(card, DETOUR);
      return [left, left + width].flatMap((x) => [top, top + height].map((y) => [within(x, "left", "width"), within(y, "top", "height")]));
    });
    const inSight = new Map();
    const seenFrom = (corner) => inSight.get(corner) ?? inSight.set(corner, corners.filter((each) => isClear(corner, each))).get(corner);
    const edgeOf = (card, corner) => towards(middleOf(card), corner, exit(middleOf(card), corner, card));

    function detour(one, other) {
      const [start, goal] = [middleOf(one), middleOf(other)];
      const way = (length, turns) => ({ length, turns, atBest: length + distance(turns.at(-1), goal) });
      const open = new Map(corners.filter((each) => isClear(start, each, one)).map((each) => [each, way(distance(start, each), [each])]));
      const passed = new Set();
      while (open.size) {
        const { length, turns } = [...open.values()].reduce((best, each) => (each.atBest < best.atBest ? each : best));
        const corner = turns.at(-1);
        if (isClear(corner, goal, other)) return [edgeOf(one, turns[0]), ...turns, edgeOf(other, corner)];
        open.delete(corner);
        passed.add(corner);
        for (const next of seenFrom(corner).filter((each) => !passed.has(each))) {
          const further = length + distance(corner, next);
          if (further < (open.get(next)?.length ?? Infinity)) open.set(next, way(further, [...turns, next]));
        }
      }
    }

    return (one, other) => {
      const line = straight(one, other);
      return isClear(...line, one, other) ? line : (detour(one, other) ?? line);
    };
  }

  function narrow(label, width) {
    label.style.maxWidth = `${width}px`;
    label.classList.toggle("narrow-gap", width < NARROW);
  }

  // The shapes that each label can take without cutting a word. All are measured together.
  function shapesOf(labels) {
    labels.forEach((label) => label.classList.remove("folded"));
    const byWidth = LABEL_WIDTHS.map((most, index) => {
      labels.forEach((label) => narrow(label, most));
      return labels.map((label) => {
        const words = label.querySelector(".link-words");
        const isCut = words && (words.scrollWidth > words.clientWidth || words.scrollHeight > words.clientHeight + 1);
        return words && !(isCut && index) && { most, width: words.offsetWidth, height: words.offsetHeight };
      });
    });
    const isNew = (shape, index, shapes) => shape && shape.width !== shapes[index - 1]?.width;
    return labels.map((_label, index) => byWidth.map((shapes) => shapes[index]).filter(isNew));
  }

  // On the line or beside it. It costs to be off the middle, wrapped, or to leave none of the line in sight.
  function* spotsOn(points, shapes) {
    const longest = stretches(points).sort((one, other) => distance(...other) - distance(...one));
    for (const [from, to] of longest.slice(0, 2)) {
      const length = distance(from, to);
      const isAcross = Math.abs(to[0] - from[0]) >= Math.abs(to[1] - from[1]);
      for (const shape of shapes) {
        const [along, aside] = isAcross ? [shape.width, shape.height / 2 + 2] : [shape.height, shape.width / 2 + 2];
        for (const part of ALONG) {
          const [x, y] = towards(from, to, part);
          const cost = Math.abs(part - 0.5) * 200 + shape.height * 6 + (shape.most < NARROW ? 40 : 0) - Math.min(length, 100) * 2;
          yield { shape, at: [x, y], cost: cost + (length < along + 12 ? 500 : 0) };
          for (const away of shape === DOT ? [] : AWAY) {
            for (const side of [-aside - away, aside + away]) yield { shape, at: isAcross ? [x, y + side] : [x + side, y], cost: cost + 250 + away * 40 };
          }
        }
      }
    }
  }

  function bestSpot(points, shapes, { taken, cards, lines, bounds }) {
    const others = lines.filter((line) => line !== points).flatMap(stretches);
    const spots = [...spotsOn(points, shapes)].sort((one, other) => one.cost - other.cost);
    let best;
    for (const spot of spots.slice(0, MOST_SPOTS / lines.length)) {
      if (spot.cost >= best?.cost) break;
      const box = centred(spot.at, spot.shape);
      if (overlap(box, bounds) < box.width * box.height - 1 || taken.some((each) => overlap(box, each))) continue;
      spot.cost += cards.reduce((sum, card) => sum + overlap(box, card), 0);
      spot.cost += others.some((ends) => crosses(ends[0], ends[1], box)) ? 400 : 0;
      if (!best || spot.cost < best.cost) best = { ...spot, box };
    }
    return best;
  }

  // Of some things in the zones, in the stage's pixels.
  function boxesOf(map, selector) {
    const stage = map.querySelector(".map-stage").getBoundingClientRect();
    return [...map.querySelectorAll(`.zone :is(${selector})`)].map((each) => {
      const { left, top, width, height } = each.getBoundingClientRect();
      return { left: left - stage.left, top: top - stage.top, width, height };
    });
  }

  // Words that have no free spot fold into a dot on their line, until a zoom makes room for them.
  Destino.placeLinks = (map, cards, bounds, place) => {
    const links = [...map.querySelectorAll(".map-link")];
    if (!links.length) return;
    const [route, byId] = [router(cards, bounds), new Map(cards.map((card) => [card.zone.id, card]))];
    const lines = links.map((link) => route(...link.dataset.ends.trim().split(" ").map((id) => byId.get(id))));
    const labels = links.map((link) => link.querySelector(".link-label"));
    const [shapes, tokens] = [shapesOf(labels), boxesOf(map, ".map-token")];
    const taken = [...tokens, ...boxesOf(map, ".zone-name, .zone-reveal, .zone-aspects > *")];
    const room = { taken, cards, lines, bounds };
    lines.forEach((points, index) => {
      const [label, spot] = [labels[index], bestSpot(points, shapes[index], room)];
      const [left, top] = (spot ?? bestSpot(points, [DOT], room))?.at ?? towards(...stretches(points)[0], 0.5);
      links[index].querySelector("polyline").setAttribute("points", points.join(" "));
      place(label, { left, top });
      label.classList.toggle("folded", !spot && shapes[index].length > 0);
      if (spot) narrow(label, spot.shape.most);
      const box = spot?.box ?? centred([left, top], DOT);
      const target = centred([left, top], { width: Math.max(box.width, FINGER), height: Math.max(box.height, FINGER) });
      label.classList.toggle("hemmed", tokens.some((token) => overlap(target, token)));
      taken.push(padded(box, 2));
    });
  };
}
