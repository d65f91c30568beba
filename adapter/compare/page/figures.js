// Turns the convex pieces of each shape into paths that a canvas can draw.
"use strict";

/**
 * @typedef {{minX: number, minY: number, maxX: number, maxY: number}} Box
 * @typedef {object} Figure
 * @property {Path2D} area
 * @property {Path2D} edge Without the joins between pieces, and with a spoke if it is a circle.
 * @property {Path2D | null} wire Its points and segments, which have no area.
 * @property {Box} box
 */

/** @returns {Box} */
function emptyBox() {
  return { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
}

/**
 * @param {Box} box
 * @param {Point} point
 */
function include(box, { x, y }, radius = 0) {
  box.minX = Math.min(box.minX, x - radius);
  box.minY = Math.min(box.minY, y - radius);
  box.maxX = Math.max(box.maxX, x + radius);
  box.maxY = Math.max(box.maxY, y + radius);
}

/**
 * Adds the outline of some polygons that wind alike. Where two meet, their edges run along one
 * line in opposite directions, so what does not cancel out along each line is the outline.
 * @param {Path2D} path
 * @param {Point[][]} polygons
 */
function addSilhouette(path, polygons) {
  /** @type {Map<string, {point: Point, along: number, change: number}[]>} */
  const lines = new Map();
  for (const corners of polygons) {
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % corners.length];
      const forward = to.x > from.x || (to.x === from.x && to.y > from.y);
      const length = Math.hypot(to.x - from.x, to.y - from.y) * (forward ? 1 : -1);
      const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
      const key = [dx * 1e4, dy * 1e4, (dx * from.y - dy * from.x) * 50].map(Math.round).join();
      const ends = lines.get(key) ?? [];
      ends.push({ point: from, along: dx * from.x + dy * from.y, change: 1 });
      ends.push({ point: to, along: dx * to.x + dy * to.y, change: -1 });
      lines.set(key, ends);
    });
  }
  for (const ends of lines.values()) {
    let cover = 0;
    ends.sort((a, b) => a.along - b.along).forEach(({ point, along, change }, i) => {
      if (cover !== 0 && along > ends[i - 1].along) {
        path.moveTo(ends[i - 1].point.x, ends[i - 1].point.y);
        path.lineTo(point.x, point.y);
      }
      cover += change;
    });
  }
}

/**
 * A capsule, or a circle if the two ends are one.
 * @param {Point} a
 * @param {Point} b
 * @param {number} radius
 */
function roundPath(a, b, radius) {
  const side = Math.atan2(b.y - a.y, b.x - a.x) + Math.PI / 2;
  const path = new Path2D();
  path.arc(a.x, a.y, radius, side, side + Math.PI);
  path.arc(b.x, b.y, radius, side + Math.PI, side + 2 * Math.PI);
  path.closePath();
  return path;
}

/** @param {number[][]} pieces */
function figureOf(pieces) {
  /** @type {Figure} */
  const figure = { area: new Path2D(), edge: new Path2D(), wire: null, box: emptyBox() };
  const polygons = [];
  if (pieces.length === 0) include(figure.box, { x: 0, y: 0 });
  for (const [radius, ...numbers] of pieces) {
    const points = numbers.flatMap((x, i) => (i % 2 === 0 ? { x, y: numbers[i + 1] } : []));
    for (const point of points) include(figure.box, point, radius);
    const [first, last] = [points[0], points[points.length - 1]];
    if (points.length > 2) {
      polygons.push(points);
      figure.area.moveTo(last.x, last.y);
      for (const point of points) figure.area.lineTo(point.x, point.y);
    } else if (radius > 0) {
      const path = roundPath(first, last, radius);
      figure.area.addPath(path);
      figure.edge.addPath(path);
      if (pieces.length > 1 || points.length > 1) continue;
      figure.edge.moveTo(first.x + radius * 0.45, first.y);
      figure.edge.lineTo(first.x + radius, first.y);
    } else {
      figure.wire = figure.wire ?? new Path2D();
      figure.wire.moveTo(first.x, first.y);
      // A canvas leaves out a line of no length.
      figure.wire.lineTo(last.x + 0.01, last.y);
    }
  }
  addSilhouette(figure.edge, polygons);
  return figure;
}

const figures = report.playback.shapes.map(figureOf);

/**
 * An upright box in the world that holds the body.
 * @param {Placed} body
 */
function boxOf(body) {
  const local = figures[body.shape].box;
  const [cos, sin] = [Math.cos(body.radians), Math.sin(body.radians)];
  const box = emptyBox();
  for (const x of [local.minX, local.maxX]) {
    for (const y of [local.minY, local.maxY]) {
      include(box, { x: body.x + cos * x - sin * y, y: body.y + sin * x + cos * y });
    }
  }
  return box;
}

/**
 * @param {Box} box
 * @returns {Point}
 */
function centerOf(box) {
  return { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2 };
}
