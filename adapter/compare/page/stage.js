// Draws a frame of one run, or of several on top of each other.
"use strict";

/** @param {string} variable */
function themeColor(variable) {
  return getComputedStyle(document.documentElement).getPropertyValue(variable);
}

class Picture {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** From the world to the canvas's own pixels, as last drawn. */
    this.matrix = new DOMMatrix();
    /** The length in the world of one CSS pixel. */
    this.pixel = 1;
  }

  /**
   * @param {number[]} runs
   * @param {number} frame
   * @param {number | null} chosen A body to name.
   */
  draw(runs, frame, chosen) {
    this.clear();
    const alone = runs.length === 1;
    const placed = runs.map((run) => bodiesAt(run, frame));
    const [scenery, stray] = [themeColor("--scenery"), themeColor("--stray")];
    report.bodies.forEach((_, index) => {
      const body = placed.find((bodies) => bodies[index])?.[index];
      if (body?.state !== State.fixed) return;
      this.drawBody(body, scenery, 1, placed.some((bodies) => bodies[index]?.stray) ? stray : scenery);
    });
    // Edges tell the runs apart in the overlay, so there the red goes round the outside of them.
    this.pen.globalAlpha = 0.4;
    if (!alone) for (const body of placed.flat()) if (body?.stray) this.drawEdge(body, stray, 4.5);
    this.pen.globalAlpha = 1;
    // The reference goes on top, so other colours show only where they differ from it.
    for (let i = runs.length - 1; i >= 0; --i) {
      const color = themeColor(colorVariable(runs[i]));
      const wash = alone ? 0.6 : i === 0 ? 0.35 : 0.07;
      for (const body of placed[i]) {
        if (!body || body.state === State.fixed) continue;
        const opacity = body.state === State.asleep ? wash * 0.6 : wash;
        this.drawBody(body, color, opacity, alone && body.stray ? stray : color);
      }
      this.drawJoints(jointsAt(runs[i], frame), alone ? themeColor("--ink") : color);
    }
    for (const run of runs) this.drawMissing(run, frame, stray);
    if (chosen === null) return;
    const marked = placed.flatMap((bodies) => bodies[chosen] ?? [])[0];
    const missed = films.flatMap((_, run) => bodyAt(run, frame, chosen) ?? [])[0];
    if (marked) this.drawLabel(marked, report.bodies[chosen]);
    else if (missed) this.drawLabel(missed, `${report.bodies[chosen]} (missing)`);
  }

  clear() {
    const { canvas, pen } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.matrix = new DOMMatrix().scale(devicePixelRatio).multiply(this.camera.matrix(canvas));
    this.pixel = devicePixelRatio / this.matrix.a;
    pen.lineJoin = pen.lineCap = "round";
    if (this.matrix.a === 0) return;

    const spacing = 25 * 2 ** Math.ceil(Math.log2(this.pixel * 1.2)) * this.matrix.a;
    pen.fillStyle = themeColor("--grid");
    for (let x = this.matrix.e % spacing; x < canvas.width; x += spacing) {
      pen.fillRect(Math.round(x), 0, 1, canvas.height);
    }
    for (let y = this.matrix.f % spacing; y < canvas.height; y += spacing) {
      pen.fillRect(0, Math.round(y), canvas.width, 1);
    }
  }

  /** @param {Placed} body */
  enterFrameOf(body) {
    const { a, d, e, f } = this.matrix;
    const [cos, sin] = [Math.cos(body.radians), Math.sin(body.radians)];
    this.pen.setTransform(a * cos, d * sin, -a * sin, d * cos, a * body.x + e, d * body.y + f);
  }

  /**
   * @param {Placed} body
   * @param {string} fill
   * @param {number} opacity
   * @param {string} edge
   */
  drawBody(body, fill, opacity, edge) {
    const { pen, pixel } = this;
    const figure = figures[body.shape];
    const solid = body.state !== State.sensor && body.state !== State.disabled;
    this.enterFrameOf(body);
    pen.fillStyle = fill;
    pen.globalAlpha = body.state === State.disabled ? 0 : solid ? opacity : 0.1;
    pen.fill(figure.area);
    pen.globalAlpha = 1;
    pen.strokeStyle = edge;
    pen.lineWidth = Math.min((edge === fill ? 1.25 : 1.6) * pixel, longerSide(figure.box) / 6);
    pen.setLineDash(solid ? [] : [3 * pixel, 4 * pixel]);
    pen.stroke(figure.edge);
    pen.setLineDash([]);
    if (!figure.wire) return;
    pen.lineWidth = 3 * pixel;
    pen.stroke(figure.wire);
  }

  /**
   * @param {Placed} body
   * @param {string} color
   * @param {number} width In CSS pixels, as `dashes` are.
   * @param {number[]} dashes
   */
  drawEdge(body, color, width, dashes = []) {
    const { pen, pixel } = this;
    const { edge, wire, box } = figures[body.shape];
    this.enterFrameOf(body);
    pen.strokeStyle = color;
    pen.lineWidth = Math.min(width * pixel, longerSide(box) / 4 || Infinity);
    pen.setLineDash(dashes.map((dash) => dash * pixel));
    pen.stroke(edge);
    if (wire) pen.stroke(wire);
    pen.setLineDash([]);
  }

  /**
   * Outlines the bodies that only the reference has.
   * @param {number} run
   * @param {number} frame
   * @param {string} color
   */
  drawMissing(run, frame, color) {
    if (run === 0 || hasFailed(run, frame)) return;
    for (let index = 0; index < report.bodies.length; ++index) {
      const theirs = !bodyAt(run, frame, index) && bodyAt(0, frame, index);
      if (theirs) this.drawEdge(theirs, color, 2, [5, 4]);
    }
  }

  /**
   * @param {Point[][]} joints
   * @param {string} color
   */
  drawJoints(joints, color) {
    const { pen, pixel } = this;
    const radius = Math.min(2 * pixel, 2.5);
    pen.setTransform(this.matrix);
    pen.strokeStyle = pen.fillStyle = color;
    pen.lineWidth = pixel;
    for (const ends of joints) {
      pen.beginPath();
      for (const { x, y } of ends) pen.lineTo(x, y);
      pen.stroke();
      pen.beginPath();
      for (const { x, y } of ends) pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  /**
   * @param {Placed} body
   * @param {string} text
   */
  drawLabel(body, text) {
    const { pen, canvas } = this;
    const box = boxOf(body);
    const { x, y } = this.camera.matrix(canvas).transformPoint(centerOf(box));
    const radius = Math.min(longerSide(box) / this.pixel, 200) * 0.6 + 5;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.strokeStyle = pen.fillStyle = themeColor("--ink");
    pen.lineWidth = 1.5;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.stroke();

    pen.font = "600 11px system-ui, sans-serif";
    // Names differ most at the end, so a long one loses its start.
    const letters = [...text].slice(-canvas.clientWidth);
    for (let cut = 1; cut < letters.length && pen.measureText(text).width + 10 > canvas.clientWidth; ++cut) {
      text = `…${letters.slice(cut).join("")}`;
    }
    const width = pen.measureText(text).width + 10;
    const left = Math.max(Math.min(x - width / 2, canvas.clientWidth - width), 0);
    const top = y - radius > 20 ? y - radius - 20 : y + radius + 3;
    pen.fillRect(left, top, width, 17);
    pen.fillStyle = themeColor("--card");
    pen.fillText(text, left + 5, top + 12.5);
  }

  /**
   * @param {{clientX: number, clientY: number}} spot
   * @returns {Point}
   */
  worldPoint({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const toWorld = this.camera.matrix(this.canvas).inverse();
    return toWorld.transformPoint({ x: clientX - left, y: clientY - top });
  }

  /**
   * The last drawn of the bodies at a point, if any.
   * @param {Point} point
   * @param {number[]} runs
   * @param {number} frame
   */
  bodyUnder(point, runs, frame) {
    const { x, y } = this.matrix.transformPoint(point);
    this.pen.lineWidth = 8 * this.pixel;
    for (let index = report.bodies.length - 1; index >= 0; --index) {
      for (const body of runs.flatMap((run) => bodyAt(run, frame, index) ?? [])) {
        const { area, wire } = figures[body.shape];
        this.enterFrameOf(body);
        if (this.pen.isPointInPath(area, x, y)) return index;
        if (wire && this.pen.isPointInStroke(wire, x, y)) return index;
      }
    }
    return null;
  }
}
