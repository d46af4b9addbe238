// Sizes the cards of a map's zones. One that is too small for what it holds grows into the free room round it,
// and only then shrinks its tokens and words. All are measured together at each step, since each measuring lays
// the page out again.
Destino.placeCards = (cards, bounds, place) => {
  const ACROSS = { start: "left", size: "width", gap: 14 };
  const DOWN = { start: "top", size: "height", gap: 22 }; // for a link's words
  const EDGE = 4;
  const [LEAST_WIDTH, NARROW, NAME_WIDTH, MOST_WIDTH] = [84, 115, 150, 320];
  const TIGHTER = ["trim", "snug", "small", "run-in", "clipped", "scrolls"];

  const tops = [...new Set(cards.map((card) => card.top))].sort((one, other) => one - other);
  const rows = tops.map((top) => [...cards.keys()].filter((index) => cards[index].top === top));

  const end = (box, { start, size }) => box[start] + box[size];
  const show = () => cards.forEach(({ zone, left, top, width, height }) => place(zone, { left, top, width, height }));
  const overflows = ({ body }) => body.scrollHeight > body.clientHeight + 1;
  const isNameCut = ({ body }) => body.querySelector(".zone-name").scrollWidth > body.querySelector(".zone-name").clientWidth;

  // Two that face one another share the room between them by how much each lacks, so they never meet.
  function grow(axis, sizes) {
    const [{ start, size, gap }, cross] = [axis, axis === ACROSS ? DOWN : ACROSS];
    const lacks = cards.map((card, index) => Math.max(sizes[index] - card[size], 0));
    const grown = cards.map((card, index) => {
      if (!lacks[index]) return {};
      let [low, high] = [Math.min(bounds[start] + EDGE, card[start]), Math.max(end(bounds, axis) - EDGE, end(card, axis))];
      cards.forEach((other, at) => {
        if (other[cross.start] >= end(card, cross) + EDGE || card[cross.start] >= end(other, cross) + EDGE) return;
        const share = (room) => (Math.max(room - gap, 0) * lacks[index]) / (lacks[index] + lacks[at]);
        const [before, after] = [card[start] - end(other, axis), other[start] - end(card, axis)];
        if (before > -1) low = Math.max(low, card[start] - share(before));
        if (after > -1) high = Math.min(high, end(card, axis) + share(after));
      });
      const length = Math.min(sizes[index], high - low);
      return { [start]: Math.max(low, Math.min(high - length, card[start] - (length - card[size]) / 2)), [size]: length };
    });
    cards.forEach((card, index) => Object.assign(card, grown[index]));
    show();
  }

  // A zone that was not placed by hand is no taller than what it holds.
  function fitHeights() {
    cards.forEach(({ body }) => body.classList.add("measured"));
    const heights = cards.map(({ body }) => body.offsetHeight + 1);
    cards.forEach((card, index) => {
      const spare = card.isPlaced ? 0 : Math.max(card.height - heights[index], 0);
      [card.top, card.height] = [card.top + spare / 2, card.height - spare];
      card.body.classList.remove("measured");
    });
    if (!cards.some((card) => card.isPlaced)) spaceRows(heights);
    grow(DOWN, heights);
  }

  // Each row of such zones gets the height that its fullest needs, and what is left goes between the rows.
  function spaceRows(heights) {
    const needs = rows.map((row) => Math.max(...row.map((index) => heights[index])));
    const [needed, gaps] = [needs.reduce((sum, each) => sum + each, 0), rows.length - 1];
    const room = bounds.height - 2 * EDGE;
    const scale = Math.min(1, Math.max(room - gaps * DOWN.gap, room * 0.8) / needed);
    const spare = room - needed * scale;
    const gap = Math.max(spare / (gaps + 0.7), Math.min(spare / (gaps || 1), DOWN.gap));
    let top = bounds.top + EDGE + (spare - gap * gaps) / 2;
    rows.forEach((row, at) => {
      for (const index of row) {
        const height = Math.min(heights[index], needs[at] * scale);
        Object.assign(cards[index], { top: top + (needs[at] * scale - height) / 2, height });
      }
      top += needs[at] * scale + gap;
    });
  }

  // What each head would take on one line, and each zone's widest part.
  function unwrappedWidths() {
    const partWidth = (part) => [...part.children].reduce((sum, each) => sum + (each.matches(".zone-tools") ? 0 : each.offsetWidth + 6), 16);
    cards.forEach(({ zone }) => place(zone, { width: MOST_WIDTH }));
    const parts = cards.map(({ body }) => [...body.children].map(partWidth));
    return { heads: parts.map(([head]) => head), widest: parts.map((widths) => Math.min(Math.max(...widths), MOST_WIDTH)) };
  }

  const scrolled = cards.map(({ body }) => body.scrollTop);
  cards.forEach(({ body }) => body.classList.remove("narrow", ...TIGHTER));
  const { heads, widest } = unwrappedWidths();
  grow(ACROSS, heads.map((head) => Math.max(LEAST_WIDTH, Math.min(head, NAME_WIDTH))));
  // One that was placed by hand keeps near its shape: a little wider first, and then taller.
  grow(ACROSS, cards.map((card, index) => (card.isPlaced && overflows(card) ? Math.min(widest[index], card.width * 1.3) : 0)));
  fitHeights();
  grow(ACROSS, cards.map((card, index) => (overflows(card) || isNameCut(card) ? widest[index] : 0)));
  cards.filter((card) => card.width < NARROW || isNameCut(card)).forEach(({ body }) => body.classList.add("narrow"));
  fitHeights();
  let crowded = cards;
  for (const name of TIGHTER) {
    crowded = crowded.filter(overflows);
    crowded.forEach(({ body }) => body.classList.add(name));
  }
  cards.forEach(({ body }, index) => (body.scrollTop = scrolled[index]));
};
