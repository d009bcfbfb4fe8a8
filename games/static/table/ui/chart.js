// A line chart. The figure has a label for screen readers, and its caller gives the numbers that matter in text.

import { h, svg } from "./dom.js";

const WIDTH = 320;
const HEIGHT = 140;
const MARGIN = { left: 38, right: 8, top: 10, bottom: 10 };

/**
 * @param {object} chart
 * @param {string} chart.label
 * @param {number[]} chart.values Evenly spaced from left to right.
 * @param {number} chart.low
 * @param {number} chart.high
 * @param {(value: number) => string} chart.format
 * @param {number[]} [chart.marks] The indexes of points to ring.
 * @param {number} [chart.cursor] The index of a point to draw a line through.
 */
export function lineChart({ label, values, low, high, format, marks = [], cursor }) {
  const [left, right, top, bottom] = [MARGIN.left, WIDTH - MARGIN.right, MARGIN.top, HEIGHT - MARGIN.bottom];
  const x = (/** @type {number} */ index) => left + ((right - left) * index) / Math.max(1, values.length - 1);
  const y = (/** @type {number} */ value) => bottom - ((bottom - top) * (value - low)) / (high - low);
  const points = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  const gridLine = (/** @type {number} */ value) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 5, y: y(value) + 4 }, format(value)),
  ];
  return h(
    "figure",
    { class: "chart" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      [low, (low + high) / 2, high].map(gridLine),
      svg("polygon", { points: `${left},${bottom} ${points} ${x(values.length - 1)},${bottom}` }),
      svg("polyline", { points }),
      cursor !== undefined &&
        svg("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y1: top, y2: bottom }),
      marks.map((index) => svg("circle", { cx: x(index), cy: y(values[index]), r: 4 })),
    ),
    h("figcaption", { "aria-hidden": true }, label),
  );
}
