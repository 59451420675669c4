// The fit curve: log q after each utterance.

/** `lines` are {points, kind, label}, cut to `length` utterances. A point may be null. `onPick` gets an utterance. */
function drawCurve(lines, { length, width, height, onPick }) {
  const values = lines.flatMap((line) => line.points.slice(0, length)).filter((q) => q !== null);
  if (!values.length) return hint(t("No utterance gave evidence for a topic."));
  const [left, right, top, bottom] = [38, width - 12, 8, height - 34];
  const depth = ticks(most(values.map((q) => -q)) || 1, 4);
  const x = (n) => left + ((right - left) * n) / Math.max(1, length - 1);
  const y = (q) => top + ((bottom - top) * -q) / depth.at(-1);
  const along = unique([1, ...ticks(length, 6).filter((n) => Number.isInteger(n) && n > 0 && n <= length)]);
  const path = (points) => points.slice(0, length).flatMap((q, n) => (q === null ? [] : `${x(n).toFixed(1)} ${y(q).toFixed(1)}`));

  function onclick({ clientX, currentTarget }) {
    const box = currentTarget.getBoundingClientRect();
    const share = (((clientX - box.left) * width) / box.width - left) / (right - left);
    onPick?.(Math.round(Math.min(1, Math.max(0, share)) * (length - 1)));
  }

  const ends = lines.map(({ label, points }) => `${label}: ${decimal(points.slice(0, length).at(-1))}`);
  const sample = (kind) => svg("svg", { width: 28, height: 8 }, svg("path", { class: `line ${kind}`, d: "M0 4H28" }));
  return [
    html("ul", { class: "legend" }, lines.map(({ kind, label }) => html("li", {}, sample(kind), " ", words(label)))),
    svg(
      "svg",
      { class: "curve", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": listed(ends), onclick },
      depth.map((q) => [
        svg("path", { class: "grid", d: `M${left} ${y(-q)}H${right}` }),
        svg("text", { x: left - 6, y: y(-q) + 4, "text-anchor": "end" }, q ? `−${q}` : "0"),
      ]),
      along.map((n) => svg("text", { x: x(n - 1), y: bottom + 15, "text-anchor": "middle" }, number(n))),
      svg("text", { x: (left + right) / 2, y: height - 3, "text-anchor": "middle" }, t("utterances so far")),
      lines.map(
        ({ points, kind }) =>
          path(points).length > 0 && svg("path", { class: `line ${kind}`, d: `M${path(points).join("L")}h0` }),
      ),
    ),
  ];
}

/** Round numbers from 0 to at least `highest`, in about `count` steps. */
function ticks(highest, count) {
  const power = 10 ** Math.floor(Math.log10(highest / count));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * count >= highest * 0.999);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, n) => Number((n * step).toPrecision(6)));
}
