// The flow chart. Topics stand in one column, so that no title is ever covered. Arrows that skip ahead run in
// lanes on the right, and arrows that go back run on the left.

const ROOMY = { height: 34, gap: 22 };
const COMPACT = { height: 24, gap: 16 };
const ROOMY_TOPICS = 20; // past this many, seeing more of the chart at once matters more than air
const LANE_WIDTH = 30; // of the room beside the boxes, for each lane a side: less shows rarer moves, and makes each harder to follow
const OWN_LANES = 18; // a side, for the arrows of one box
const ARROWS = 2; // a topic, on average, shown at first: the chart's own always count in
const DETOURS = 6; // arrows that the chart lacks, shown at first however full it is
const HEAD = 7;
const WIDEST = 560;

/**
 * A box is {key, title, note, share, strong, hue}, and an arrow {from, to, count, charted} between keys.
 * Pointing at a box, or focusing it, shows its own arrows alone.
 */
function flowChart({ boxes, arrows, onPick }) {
  const kinds = arrows.some((arrow) => arrow.charted)
    ? { charted: t("In the script"), uncharted: t("Happens, but isn't in the script"), unused: t("In the script, never taken") }
    : { charted: t("Moves seen; the script has no arrows") };
  const sample = (kind) =>
    svg(
      "svg",
      { width: 28, height: 8, "aria-hidden": true },
      svg("g", { class: `arrow ${kind}` }, svg("path", { d: "M0 4H28", "stroke-width": 2 })),
    );
  const legend = html(
    "ul",
    { class: "legend" },
    Object.entries(kinds).map(([kind, meaning]) => html("li", {}, sample(kind), " ", meaning)),
  );
  return html("figure", { class: "flow" }, legend, fitted((width) => drawFlow(boxes, arrows, Math.min(width, WIDEST), onPick)));
}

function drawFlow(boxes, arrows, width, onPick) {
  const boxWidth = Math.max(190, 0.45 * width);
  const room = Math.max(3, Math.round((width - boxWidth) / LANE_WIDTH));
  const { height, gap } = boxes.length > ROOMY_TOPICS ? COMPACT : ROOMY;
  const row = new Map(boxes.map((box, n) => [box.key, n]));
  const all = arrows.map((arrow) => ({ ...arrow, from: row.get(arrow.from), to: row.get(arrow.to) }));
  all.sort((a, b) => b.count - a.count);
  const [charted, others] = [all.filter((arrow) => arrow.charted), all.filter((arrow) => !arrow.charted)];
  const usual = thatFit([...charted, ...others.slice(0, Math.max(DETOURS, ARROWS * boxes.length - charted.length))], room);
  const lanes = (side) => 4 + most(inLanes(usual).map((arrow) => (arrow.side === side ? arrow.lane : 0)));
  const left = ((width - boxWidth) * lanes(-1)) / (lanes(-1) + lanes(1));
  const shape = { width, height, pitch: height + gap, left, boxWidth };
  const scale = { busiest: all[0]?.count || 1, hasChart: charted.length > 0 };
  const layer = svg("g", { "aria-hidden": true });

  function show(n = -1) {
    const shown = n < 0 ? usual : thatFit(all.filter(({ from, to }) => from === n || to === n), OWN_LANES);
    const linked = new Set([n, ...shown.flatMap(({ from, to }) => [from, to])]);
    put(layer, drawArrows(shown, shape, scale));
    nodes.forEach((node, m) => node.classList.toggle("faded", n >= 0 && !linked.has(m)));
  }

  function onkeydown(event, n) {
    const target = { ArrowUp: n - 1, ArrowDown: n + 1, Home: 0, End: nodes.length - 1 }[event.key];
    if (target !== undefined) nodes[target]?.focus();
    else if (event.key === "Enter" || event.key === " ") onPick(boxes[n].key);
    else return;
    event.preventDefault();
  }

  const nodes = boxes.map((box, n) => {
    const onward = all.filter((arrow) => arrow.from === n && arrow.count).slice(0, 5);
    const targets = onward.map((arrow) => `\n→ ${boxes[arrow.to].title}: ${number(arrow.count)}`).join("");
    const attributes = {
      class: box.strong ? "box strong" : "box",
      transform: `translate(${shape.left} ${n * shape.pitch})`,
      style: { "--hue": box.hue },
      role: "button",
      tabindex: n ? -1 : 0,
      onclick: () => onPick(box.key),
      onkeydown: (event) => onkeydown(event, n),
    };
    return svg("g", attributes, svg("title", {}, `${box.title}, ${box.note}${targets}`), drawBox(box, shape));
  });
  // Listeners for focus on the boxes themselves would make each a stop of the Tab key.
  const point = (event) => show(nodes.indexOf(event.target.closest(".box")));
  const chart = svg(
    "svg",
    { width, viewBox: `0 -3 ${width} ${Math.max(0, boxes.length * shape.pitch - gap) + 6}` },
    layer,
    nodes,
  );
  show();

  const moves = (list) => sum(list.map((arrow) => arrow.count));
  const part = { shown: usual.length, all: all.length, share: percent(moves(usual) / (moves(all) || 1)) };
  return [
    html(
      "div",
      { class: "chart", onfocusin: point, onpointerover: point, onfocusout: () => show(), onpointerleave: () => show() },
      chart,
    ),
    hint(
      moves(all) ? t("Numbers count moves.") : t("No move between topics was seen."),
      usual.length < all.length && [" ", t("Shown: {shown} of {all} arrows, with {share} of all moves.", part)],
      all.length > 0 && html("span", { class: "screen" }, " ", t("Point at a box to see its own arrows.")),
    ),
  ];
}

/** An arrow for each move seen, [from, to, count], and for each pair [from, to] on the chart. */
function arrowsOf(moves, chart) {
  const arrows = new Map();
  for (const [from, to, count = 0] of [...moves, ...chart]) {
    if (from === to || from === null || to === null) continue;
    const arrow = arrows.get(`${from} ${to}`) ?? { from, to, count: 0, charted: false };
    arrows.set(`${from} ${to}`, { from, to, count: arrow.count + count, charted: arrow.charted || !count });
  }
  return [...arrows.values()];
}

const sideOf = ({ from, to }) => (to === from + 1 ? 0 : Math.sign(to - from));
const spanOf = ({ from, to }) => Math.abs(to - from);
const gapsOf = (arrow) =>
  Array.from({ length: spanOf(arrow) }, (_, n) => `${sideOf(arrow)} ${Math.min(arrow.from, arrow.to) + n}`);

/** The first arrows that leave at most `lanes` side by side. */
function thatFit(arrows, lanes) {
  const load = new Map();
  return arrows.filter((arrow) => {
    const gaps = gapsOf(arrow);
    if (gaps.some((gap) => load.get(gap) === lanes)) return false;
    for (const gap of gaps) load.set(gap, (load.get(gap) ?? 0) + 1);
    return true;
  });
}

/** Gives each arrow the innermost lane that is free, short ones first. */
function inLanes(arrows) {
  const taken = new Set();
  return arrows.toSorted((a, b) => spanOf(a) - spanOf(b)).map((arrow) => {
    const gaps = gapsOf(arrow);
    let lane = 0;
    while (gaps.some((gap) => taken.has(`${gap} ${lane}`))) lane++;
    for (const gap of gaps) taken.add(`${gap} ${lane}`);
    return { ...arrow, lane, side: sideOf(arrow) };
  });
}

function drawArrows(arrows, { width, height, pitch, left, boxWidth }, { busiest, hasChart }) {
  const laid = inLanes(arrows);
  const room = (side) => (side < 0 ? left : width - left - boxWidth) - 28;
  const laneWidth = (side) => Math.min(24, room(side) / (most(laid.map((arrow) => (arrow.side === side ? arrow.lane : 0))) || 1));

  /** Where an arrow meets a box: in an order that keeps the arrows of one box from crossing. */
  function port(arrow, n) {
    const rank = (each) => (each.from + each.to < 2 * n ? each.lane : 1000 - each.lane);
    const meeting = laid.filter((each) => each.side === arrow.side && (each.from === n || each.to === n));
    return n * pitch + (height * (meeting.sort((a, b) => rank(a) - rank(b)).indexOf(arrow) + 0.5)) / meeting.length;
  }

  function route(arrow) {
    const { from, to, side, lane } = arrow;
    const middle = left + boxWidth / 2;
    if (!side) {
      const [top, bottom] = [from * pitch + height, to * pitch];
      const spots = [[middle + 20, (top + bottom) / 2]];
      return { line: `M${middle} ${top}V${bottom - HEAD}`, head: `M${middle} ${bottom}l-6 ${-HEAD - 1}h12z`, spots };
    }
    const [edge, start, end] = [middle + (side * boxWidth) / 2, port(arrow, from), port(arrow, to)];
    const x = edge + side * (17 + lane * laneWidth(side));
    const bend = side * Math.min(9, Math.abs(end - start) / 2);
    return {
      line: `M${edge} ${start}H${x - bend}q${bend} 0 ${bend} ${bend}V${end - bend}q0 ${bend} ${-bend} ${bend}H${edge + side * HEAD}`,
      head: `M${edge} ${end}l${side * (HEAD + 1)} -4.5v9z`,
      spots: [0.5, 0.35, 0.65, 0.2, 0.8].map((part) => [x, start + part * (end - start)]),
    };
  }

  const [lines, labels, used] = [[], [], []];
  for (const arrow of laid.toSorted((a, b) => b.count - a.count)) {
    const { line, head, spots } = route(arrow);
    const kind = `arrow ${!arrow.count ? "unused" : arrow.charted || !hasChart ? "charted" : "uncharted"}`;
    const thickness = 1 + (3 * arrow.count) / busiest;
    lines.unshift(
      svg(
        "g",
        { class: kind },
        svg("path", { d: line, "stroke-width": thickness }),
        svg("path", { class: "head", d: head }),
      ),
    );
    const clearance = 7 * number(arrow.count).length + 8;
    const spot = spots.find(([x, y]) => used.every(([u, v]) => Math.abs(x - u) > clearance || Math.abs(y - v) > 13));
    if (!arrow.count || !spot) continue;
    used.push(spot);
    labels.push(svg("text", { class: kind, x: spot[0], y: spot[1] }, number(arrow.count)));
  }
  return [lines, labels];
}

function drawBox({ title, note, share }, { height, boxWidth }) {
  return [
    svg("rect", { class: "ground", width: boxWidth, height, rx: 6 }),
    svg("rect", { class: "share", width: boxWidth * share, height, rx: 6 }),
    svg("rect", { class: "outline", width: boxWidth, height, rx: 6 }),
    svg("text", { x: 9, y: height / 2 }, shortened(title, boxWidth - 22 - textWidth(note))),
    svg("text", { class: "figure", x: boxWidth - 8, y: height / 2 }, note),
  ];
}

const ruler = html("canvas").getContext("2d");
ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
const textWidth = (text) => ruler.measureText(text).width;

function shortened(text, width) {
  if (textWidth(text) <= width) return text;
  const letters = [...text].slice(0, 60);
  while (letters.length && textWidth(`${letters.join("")}…`) > width) letters.pop();
  return `${letters.join("")}…`;
}
