// The part of the world that every picture shows.
"use strict";

/**
 * @param {Box} box
 * @param {number} margin
 * @returns {Box}
 */
function grown({ minX, minY, maxX, maxY }, margin) {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

/** @param {Box} box */
function longerSide(box) {
  return Math.max(box.maxX - box.minX, box.maxY - box.minY);
}

/**
 * Grows `box` by the part of `other` that lies within `limit`.
 * @param {Box} box
 * @param {Box} other
 * @param {Box} limit
 */
function includePart(box, other, limit = other) {
  const min = { x: Math.max(other.minX, limit.minX), y: Math.max(other.minY, limit.minY) };
  const max = { x: Math.min(other.maxX, limit.maxX), y: Math.min(other.maxY, limit.maxY) };
  if (min.x > max.x || min.y > max.y) return;
  include(box, min);
  include(box, max);
}

/**
 * A sensor or a disabled body may be static, as a map's markers are: only moving shows that it is not.
 * @param {Placed} body
 * @param {Placed} first The same body when it was first seen.
 */
function isScenery(body, first) {
  if (body.state !== State.sensor && body.state !== State.disabled) return body.state === State.fixed;
  return body.x === first.x && body.y === first.y;
}

/** Where bodies move and the scenery near that, without following what falls off the world. */
function actionBox() {
  const arena = emptyBox();
  /** @type {Box[]} */
  const scenery = [];
  /** @type {Box[]} */
  const trail = [];
  /** @type {Map<number, Placed>} */
  const seen = new Map();
  const stride = Math.ceil(frameSteps.length / 40);
  for (let frame = 0; frame <= lastFrame; frame += stride) {
    films.forEach((_, run) => bodiesAt(run, frame).forEach((body, index) => {
      if (!body) return;
      const box = boxOf(body);
      const still = isScenery(body, seen.get(index) ?? body);
      if (!still) trail.push(box);
      if (seen.has(index)) return;
      seen.set(index, body);
      includePart(arena, box);
      if (still) scenery.push(box);
    }));
  }
  if (seen.size === 0) return { minX: 0, minY: 0, maxX: 100, maxY: 100 };
  if (trail.length === 0) return grown(arena, 8);

  const action = emptyBox();
  const limit = scenery.length > 0 ? grown(arena, longerSide(arena) / 5) : undefined;
  for (const box of trail) includePart(action, box, limit);
  const near = grown(action, Math.max(longerSide(action) / 4, 50));
  for (const box of scenery) includePart(action, box, near);
  for (const anchor of jointsAt(0, 0).flat()) include(action, anchor);
  // A level is shown whole, unless that would halve the size of what moves in it.
  const whole = { ...action };
  includePart(whole, arena);
  const box = longerSide(whole) <= 2 * longerSide(action) ? whole : action;
  return grown(box, longerSide(box) / 25 + 4);
}

class Camera {
  constructor() {
    this.home = actionBox();
    this.center = centerOf(this.home);
    this.zoom = 1;
  }

  fit() {
    this.center = centerOf(this.home);
    this.zoom = 1;
  }

  /**
   * From the world to a canvas, in CSS pixels.
   * @param {HTMLCanvasElement} canvas
   */
  matrix({ clientWidth: width, clientHeight: height }) {
    const { minX, minY, maxX, maxY } = this.home;
    const scale = this.zoom * Math.min(width / (maxX - minX), height / (maxY - minY));
    return new DOMMatrix()
      .translate(width / 2, height / 2)
      .scale(scale, report.yUp ? -scale : scale)
      .translate(-this.center.x, -this.center.y);
  }

  /**
   * @param {number} factor
   * @param {Point} still The point of the world that stays where it is on screen.
   */
  zoomBy(factor, still = this.center) {
    const zoom = Math.min(Math.max(this.zoom * factor, 0.01), 1000);
    const shrink = this.zoom / zoom;
    this.center = {
      x: still.x + (this.center.x - still.x) * shrink,
      y: still.y + (this.center.y - still.y) * shrink,
    };
    this.zoom = zoom;
  }

  /**
   * Moves the view by tenths of itself, rightward and downward on screen.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const stride = longerSide(this.home) / this.zoom / 10;
    this.center = {
      x: this.center.x + right * stride,
      y: this.center.y + (report.yUp ? -down : down) * stride,
    };
  }

  /**
   * Centres on a point if it is out of view.
   * @param {Point} point
   */
  reveal(point) {
    const { minX, minY, maxX, maxY } = this.home;
    const outX = Math.abs(point.x - this.center.x) > (maxX - minX) / 2 / this.zoom;
    const outY = Math.abs(point.y - this.center.y) > (maxY - minY) / 2 / this.zoom;
    if (outX || outY) this.center = point;
  }
}
