// The report, as html_report.cpp writes it. The page's scripts share one scope.
"use strict";

/**
 * @typedef {{step: number, body: string, chaotic: boolean}} Divergence
 * @typedef {{step: number, began: boolean, a: string, b: string, onReference: boolean}} OneSided
 * @typedef {{count: number, first: OneSided[]}} OneSidedList
 * @typedef {"position" | "angle" | "strays" | "penetration" | "energy" | "seconds"} Measure
 *
 * @typedef {object} Run
 * @property {string} backend
 * @property {string} version
 * @property {Divergence | null} divergence
 * @property {number | null} failedAt
 * @property {number} maxPositionError
 * @property {number} maxAngleError
 * @property {number} maxPenetration
 * @property {number} finalEnergy
 * @property {number} secondsPerStep
 * @property {number | null} restStep
 * @property {OneSidedList} contacts
 * @property {OneSidedList} events
 * @property {Record<Measure, number[]>} series One point for every `plotStride` steps.
 *
 * @typedef {object} Playback
 * @property {number[]} steps The step of each frame.
 * @property {number} unitsPerPixel
 * @property {number} unitsPerDegree
 * @property {number} unitsPerErrorPixel
 * @property {number[][][]} shapes Each piece is a radius, then the x and y of each vertex.
 * @property {{bodies: string, joints: string, jointCount: number, errors: (number | null)[]}[]} films
 *
 * @typedef {object} ComparisonReport
 * @property {string} title
 * @property {boolean} agree
 * @property {string} findings A line for each run after the first, and then general ones.
 * @property {number} steps
 * @property {number} stepSeconds
 * @property {boolean} yUp
 * @property {number} tolerance
 * @property {number} plotStride
 * @property {string[]} bodies
 * @property {Run[]} runs The reference first.
 * @property {number} nudge In pixels.
 * @property {Run | null} nudged
 * @property {Playback} playback
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {radians: number, shape: number, state: number, stray: boolean, error: number}} Placed
 */

/** @type {ComparisonReport} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
const frameSteps = report.playback.steps;
const lastFrame = frameSteps.length - 1;

/** The values of thud::Playback::State. */
const State = { absent: 0, awake: 1, asleep: 2, kinematic: 3, fixed: 4, sensor: 5, disabled: 6 };

const tracksPerThing = 6;

/**
 * Reads what track_code.cpp wrote. The result is ordered by frame, then thing, then track.
 * @param {string} text
 * @param {number} count How many bodies or joints it holds.
 */
function decodeTracks(text, count) {
  const digitOf = new Uint8Array(128);
  [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, i) => {
    digitOf[digit.charCodeAt(0)] = i;
  });
  let at = 0;
  const readNumber = () => {
    let number = 0;
    for (let weight = 1; ; weight *= 32) {
      const digit = digitOf[text.charCodeAt(at++)] ?? 0;
      number += (digit % 32) * weight;
      if (digit < 32) return number;
    }
  };

  const tracks = count * tracksPerThing;
  const values = new Int32Array(frameSteps.length * tracks);
  for (let track = 0; track < tracks; ++track) {
    let [value, slope, zeros] = [0, 0, 0];
    for (let frame = 0; frame <= lastFrame; ++frame) {
      if (zeros > 0) {
        --zeros;
      } else {
        const code = readNumber();
        if (code === 0) zeros = readNumber() - 1;
        slope += code % 2 === 0 ? code / 2 : -(code + 1) / 2;
      }
      value += slope;
      values[frame * tracks + track] = value;
    }
  }
  return values;
}

const films = report.playback.films.map((film) => ({
  ...film,
  bodies: decodeTracks(film.bodies, report.bodies.length),
  joints: decodeTracks(film.joints, film.jointCount),
}));

/**
 * @param {number} run
 * @param {number} frame
 * @param {number} body
 * @returns {Placed | null} Null if the run has no such body then.
 */
function bodyAt(run, frame, body) {
  const values = films[run].bodies;
  const at = (frame * report.bodies.length + body) * tracksPerThing;
  const state = values[at + 4] >> 1;
  if (state === State.absent) return null;
  return {
    x: values[at] / report.playback.unitsPerPixel,
    y: values[at + 1] / report.playback.unitsPerPixel,
    radians: (values[at + 2] / report.playback.unitsPerDegree) * (Math.PI / 180),
    shape: values[at + 3],
    state,
    stray: values[at + 4] % 2 === 1,
    error: values[at + 5] / report.playback.unitsPerErrorPixel,
  };
}

/**
 * By body, as `bodyAt` gives them.
 * @param {number} run
 * @param {number} frame
 */
function bodiesAt(run, frame) {
  return report.bodies.map((_, body) => bodyAt(run, frame, body));
}

/**
 * @param {number} run
 * @param {number} frame
 * @returns {Point[][]} The two anchors of each joint.
 */
function jointsAt(run, frame) {
  const { joints, jointCount } = films[run];
  const anchors = [];
  for (let joint = 0; joint < jointCount; ++joint) {
    const at = (frame * jointCount + joint) * tracksPerThing;
    if (joints[at + 4] === 0) continue;
    const scale = report.playback.unitsPerPixel;
    anchors.push([at, at + 2].map((i) => ({ x: joints[i] / scale, y: joints[i + 1] / scale })));
  }
  return anchors;
}

/**
 * The last frame at or before a step.
 * @param {number} step
 */
function frameOf(step) {
  const after = frameSteps.findIndex((kept) => kept > step);
  return after < 0 ? lastFrame : Math.max(after - 1, 0);
}

/**
 * Whether a run had failed by a frame.
 * @param {number} run
 * @param {number} frame
 */
function hasFailed(run, frame) {
  return films[run].errors[frame] === null;
}

/** The earliest divergence of any run. */
function firstDivergence() {
  const all = report.runs.flatMap((run) => run.divergence ?? []);
  return all.length > 0 ? all.reduce((a, b) => (b.step < a.step ? b : a)) : null;
}
