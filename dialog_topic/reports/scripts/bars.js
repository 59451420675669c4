// A bar chart over periods, in which each bar is a link.

const ARROWS = { rise: "▲", fall: "▼" };
const LABEL_WIDTH = 70; // pixels between the labels along the axis
const WIDEST_BAR = 44;

/** `bars` are {value, label, title, href, mark}. `format` writes a value on the axis, whose top is at least `least`. */
function drawBars(bars, { width, height, format, least, name }) {
  const [left, top, bottom] = [42, 16, height - 20];
  const levels = ticks(Math.max(least, most(bars.map((bar) => bar.value))), height > 130 ? 4 : 2);
  const step = (width - left - 4) / bars.length;
  const thickness = Math.min(WIDEST_BAR, step * (step > 4 ? 0.76 : 1));
  const x = (n) => left + step * (n + 0.5);
  const y = (value) => bottom - ((bottom - top) * value) / levels.at(-1);
  const every = Math.ceil(LABEL_WIDTH / step);
  const last = bars.findLastIndex((bar) => bar.href);

  // One bar a chart is a tab stop; the arrow keys move on from the dialogues that it opens.
  const link = ({ value, title, href, mark }, n) =>
    svg(
      "a",
      { href, "aria-label": title, tabindex: n === last ? 0 : -1, class: mark },
      svg("title", {}, title),
      svg("rect", { class: "reach", x: x(n) - step / 2, y: 0, width: step, height: bottom }),
      svg("rect", { class: "value", x: x(n) - thickness / 2, y: y(value), width: thickness, height: bottom - y(value) }),
      mark && svg("text", { class: "mark", x: x(n), y: y(value) - 3, "text-anchor": "middle" }, ARROWS[mark]),
    );
  const label = (bar, n) => svg("text", { x: Math.min(x(n), width - 22), y: height - 4, "text-anchor": "middle" }, bar.label);
  return svg(
    "svg",
    { class: "bars", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": name },
    levels.map((level) => [svg("path", { class: "grid", d: `M${left} ${y(level)}H${width}` }), svg("text", { x: left - 5, y: y(level) + 4, "text-anchor": "end" }, format(level))]),
    bars.map((bar, n) => [bar.href && link(bar, n), (bars.length - 1 - n) % every === 0 && label(bar, n)]),
  );
}
