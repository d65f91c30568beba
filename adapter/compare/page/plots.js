// Each measure over time, with a line for each run.
"use strict";

/**
 * @typedef {object} PlotKind
 * @property {Measure} measure
 * @property {string} title
 * @property {string} unit
 * @property {boolean} [relative] It is measured against the reference.
 * @property {number} [factor]
 * @property {number} [floor] If set, the scale is logarithmic from here.
 *
 * @typedef {{ticks: number[], share: (value: number) => number}} Scale
 */

/** @type {PlotKind[]} */
const plotKinds = [
  { measure: "position", title: "Position error", unit: "px", relative: true, floor: 0.001 },
  { measure: "angle", title: "Angle error", unit: "degrees", relative: true },
  { measure: "strays", title: "Bodies beyond the tolerance", unit: "", relative: true },
  { measure: "penetration", title: "Deepest penetration", unit: "px" },
  { measure: "energy", title: "Energy", unit: "mass · px²/s²" },
  { measure: "seconds", title: "Time per step", unit: "ms", factor: 1000, floor: 0.001 },
];

const plotArea = { width: 420, height: 170, left: 54, right: 410, top: 12, bottom: 148 };

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
function makeSvg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  element.textContent = text;
  return element;
}

/**
 * The 1, 2 or 5 times a power of ten that cuts a span into at most five parts.
 * @param {number} span
 */
function tickSpacing(span) {
  const power = 10 ** Math.floor(Math.log10(span / 5));
  return power * ([1, 2, 5].find((multiple) => multiple * power * 5 >= span) ?? 10);
}

/**
 * @param {number} least
 * @param {number} most
 * @param {number} finest The smallest spacing of ticks.
 * @returns {Scale}
 */
function linearScale(least, most, finest) {
  const spacing = Math.max(tickSpacing(most - least || 1), finest);
  const first = Math.floor(least / spacing);
  const parts = Math.max(Math.ceil(most / spacing) - first, 1);
  return {
    ticks: Array.from({ length: parts + 1 }, (_, i) => (first + i) * spacing),
    share: (value) => (value / spacing - first) / parts,
  };
}

/**
 * @param {number} floor
 * @param {number} most
 * @returns {Scale}
 */
function logScale(floor, most) {
  const decades = Math.max(Math.ceil(Math.log10(most / floor)), 1);
  const every = Math.ceil(decades / 7);
  return {
    ticks: Array.from({ length: Math.floor(decades / every) + 1 }, (_, i) => floor * 10 ** (i * every)),
    share: (value) => Math.log10(Math.max(value / floor, 1)) / decades,
  };
}

/** @param {number} step */
function plotX(step) {
  return plotArea.left + (step / Math.max(report.steps, 1)) * (plotArea.right - plotArea.left);
}

function nudgedLabel() {
  return tinted(make("span", "run nudged", "nudged"), 0);
}

function explainNudge() {
  if (!report.nudged) return;
  pick("#nudge", HTMLElement).append(
    nudgedLabel(),
    ` is ${report.nudged.backend} run again, with each dynamic body first moved by ${report.nudge} px.`,
    " It shows how much error chaos alone can cause.",
  );
}

class Plot {
  /**
   * @param {PlotKind} kind
   * @param {(step: number) => void} seek
   */
  constructor(kind, seek) {
    const { width, height, left, right, top, bottom } = plotArea;
    const hasTolerance = kind.measure === "position";
    // The nudged run stands in for the reference, whose own error is zero.
    const runs = kind.relative ? [report.nudged, ...report.runs.slice(1)] : report.runs;
    const lines = runs.map((run) => run?.series[kind.measure].map((v) => v * (kind.factor ?? 1)));
    const values = lines.flatMap((line) => line ?? []);
    const least = values.reduce((a, b) => Math.min(a, b), 0);
    const most = values.reduce((a, b) => Math.max(a, b), hasTolerance ? report.tolerance : 0);
    const finest = kind.measure === "strays" ? 1 : 0.001;
    this.scale = kind.floor ? logScale(kind.floor, most) : linearScale(least, most, finest);
    this.svg = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": kind.title });

    this.drawAxes();
    if (hasTolerance) {
      const y = this.yOf(report.tolerance);
      this.svg.append(makeSvg("line", { class: "tolerance", x1: left, x2: right, y1: y, y2: y }));
    }
    lines.forEach((line, run) => {
      if (line) this.drawLine(line, run, run === 0 && kind.relative ? "nudged" : "");
    });
    if (hasTolerance) {
      const y = Math.min(this.yOf(report.tolerance) + 14, bottom - 4);
      const place = { class: "tolerance", x: right, y, "text-anchor": "end" };
      this.svg.append(makeSvg("text", place, `tolerance ${report.tolerance} px`));
    }
    this.cursor = makeSvg("line", { class: "cursor", y1: top, y2: bottom });
    this.svg.append(this.cursor);

    this.followPointer(seek);

    this.readouts = lines.flatMap((line, run) => {
      if (!line) return [];
      const nudged = run === 0 && kind.relative;
      const label = nudged ? nudgedLabel() : runLabel(run);
      return { line, label, value: make("span", "value") };
    });
    this.moment = make("span", "muted");
    const keys = this.readouts.map(({ label, value }) => make("span", "", label, " ", value));
    const title = make("span", "", make("b", "", kind.title), make("span", "muted", ` ${kind.unit}`));
    const caption = make("figcaption", "", title, this.moment);
    this.element = make("figure", "card", caption, this.svg, make("p", "keys", ...keys));
  }

  /**
   * A mouse drags along the plot. A finger may be scrolling the page, so only its tap counts.
   * @param {(step: number) => void} seek
   */
  followPointer(seek) {
    const { width, left, right } = plotArea;
    /** @param {MouseEvent} event */
    const goTo = ({ clientX }) => {
      const frame = this.svg.getBoundingClientRect();
      const x = ((clientX - frame.left) / frame.width) * width;
      seek(Math.round(((x - left) / (right - left)) * report.steps));
    };
    this.svg.onclick = goTo;
    this.svg.onpointerdown = this.svg.onpointermove = (event) => {
      if (event.pointerType === "touch" || event.buttons !== 1) return;
      goTo(event);
      event.preventDefault();
    };
  }

  /** @param {number} value */
  yOf(value) {
    return plotArea.bottom - this.scale.share(value) * (plotArea.bottom - plotArea.top);
  }

  drawAxes() {
    const { left, right, bottom } = plotArea;
    for (const tick of this.scale.ticks) {
      const y = this.yOf(tick);
      this.svg.append(
        makeSvg("line", { x1: left, x2: right, y1: y, y2: y }),
        makeSvg("text", { x: left - 6, y: y + 4, "text-anchor": "end" }, compact(tick)),
      );
    }
    const spacing = Math.max(tickSpacing(report.steps || 1), 1);
    for (let step = 0; step <= report.steps; step += spacing) {
      const x = plotX(step);
      const place = { x, y: bottom + 17, "text-anchor": x > right - 25 ? "end" : "middle" };
      this.svg.append(makeSvg("text", place, step === 0 ? "step 0" : step.toLocaleString("en")));
    }
  }

  /**
   * @param {number[]} values
   * @param {number} run
   * @param {string} className
   */
  drawLine(values, run, className) {
    const points = values.map((value, i) => {
      return `${plotX(i * report.plotStride).toFixed(1)},${this.yOf(value).toFixed(1)}`;
    });
    this.svg.append(tinted(makeSvg("polyline", { class: className, points: points.join(" ") }), run));
  }

  /** @param {number} step */
  show(step) {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, plotX(step).toFixed(1));
    const stride = report.plotStride;
    const point = Math.floor(step / stride);
    const last = Math.min((point + 1) * stride - 1, report.steps);
    this.moment.textContent = stride > 1 ? `most in steps ${point * stride}–${last}` : `step ${step}`;
    for (const { line, value } of this.readouts) {
      value.textContent = point < line.length ? compact(line[point]) : "failed";
    }
  }
}
