// Runs inside a report. Each probe uses the page as a person would, and returns what it shows.
"use strict";

/** @type {string[]} */
const pageErrors = [];
addEventListener("error", (event) => pageErrors.push(event.message));
addEventListener("securitypolicyviolation", (event) => pageErrors.push(event.blockedURI));

/**
 * Replaces the page with the answer, as JSON that HTML has no need to escape.
 * @param {() => unknown} probe
 */
function runProbe(probe) {
  let result = null;
  try {
    result = probe();
  } catch (error) {
    pageErrors.push(`${error}`);
  }
  const answer = JSON.stringify({ result, errors: pageErrors }).replace(/[<>&\xa0]/g, (c) => {
    return `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
  addEventListener("load", () => document.documentElement.replaceChildren(make("output", "", answer)));
}

/** @param {string} selector */
function texts(selector) {
  return [...document.querySelectorAll(selector)].map((element) => element.textContent);
}

/** @param {string} key */
function press(key, shiftKey = false) {
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
}

function shownStep() {
  return Number(texts("#clock")[0]?.split(" ")[1]);
}

/**
 * @param {number} picture Zero is the overlay, and then come the panels.
 * @param {number} x
 * @param {number} y
 */
function spotOf(picture, x, y) {
  const canvas = document.querySelectorAll("canvas")[picture];
  return { canvas, spot: camera.matrix(canvas).transformPoint({ x, y }) };
}

/**
 * The name of the theme's colour that a picture has at a point of the world.
 * @param {number} picture
 * @param {number} x
 * @param {number} y
 */
function paintAt(picture, x, y) {
  const { canvas, spot } = spotOf(picture, x, y);
  if (spot.x < 0 || spot.y < 0 || spot.x > canvas.width || spot.y > canvas.height) return "outside";
  const [red, green, blue, alpha] = canvas.getContext("2d")?.getImageData(spot.x, spot.y, 1, 1).data ?? [];
  if (alpha === 0) return "nothing";
  const names = ["grid", "scenery", "ink", "stray", "run-0", "run-1", "run-2", "run-3"];
  const distances = names.map((name) => {
    const hex = parseInt(themeColor(`--${name}`).trim().slice(1), 16);
    return Math.hypot((hex >> 16) - red, ((hex >> 8) % 256) - green, (hex % 256) - blue);
  });
  const nearest = names[distances.indexOf(Math.min(...distances))];
  return nearest === "grid" ? "nothing" : nearest;
}

function probeText() {
  return {
    title: document.title,
    verdict: texts("#verdict")[0],
    facts: texts("#facts")[0],
    findings: texts("#findings li"),
    rows: report.runs.map((_, i) => texts(`#summary tbody tr:nth-child(${i + 1}) > *`)),
    eventCells: texts("#events td"),
    foreign: document.querySelectorAll("img, iframe, [src], [href]:not([rel=icon])").length,
    canJump: !pick("#jump", HTMLButtonElement).disabled,
  };
}

function probeControls() {
  /** @type {FrameRequestCallback} */
  let nextFrame = () => {};
  window.requestAnimationFrame = (callback) => ((nextFrame = callback), 0);
  const input = pick("#scrubber", HTMLInputElement);
  const scrub = () => ((input.value = "77"), input.dispatchEvent(new Event("input")));
  const moves = [
    () => press("ArrowRight"),
    () => press("ArrowRight", true),
    () => press("ArrowLeft"),
    () => press("End"),
    () => press("ArrowRight"),
    () => press("d"),
    scrub,
    () => pick("#jump", HTMLButtonElement).click(),
    () => press("Home"),
    () => (press(" "), [1000, 1105, 1205].forEach((time) => nextFrame(time))),
    () => (press(" "), nextFrame(1300)),
    () => pick("#summary button", HTMLButtonElement).click(),
  ];
  return moves.map((move) => (move(), shownStep()));
}

function probeSled() {
  const steps = probeControls();
  const statusAtDivergence = texts("#panels figcaption .astray");
  press("End");
  const sleds = () => [0, 1, 2].map((picture) => [192, 284].map((x) => paintAt(picture, x, 380)));
  const atEnd = sleds();
  press("2");
  const overlayWithoutSecond = sleds()[0];

  const { canvas, spot } = spotOf(1, 40, 384);
  const { left, top } = canvas.getBoundingClientRect();
  canvas.dispatchEvent(new MouseEvent("click", { clientX: left + spot.x, clientY: top + spot.y }));
  const clicked = report.bodies[player.chosen ?? -1];

  const plot = pick("#plots figure:first-child svg", SVGSVGElement);
  const tolerance = Number(plot.querySelector(".tolerance")?.getAttribute("y1"));
  const errors = pick("#plots figure:first-child polyline:not(.nudged)", SVGPolylineElement);
  const background = () => getComputedStyle(document.body).backgroundColor;
  return {
    ...probeText(),
    steps,
    statusAtDivergence,
    atEnd,
    overlayWithoutSecond,
    clicked,
    floor: paintAt(1, 100, 410),
    plotCrossesAt: [...errors.points].findIndex((point) => point.y < tolerance),
    plotCount: texts("#plots svg").length,
    backgrounds: [background(), (press("t"), background())],
  };
}

function probeShapes() {
  const look = () => ({
    tile: paintAt(1, 20, 20),
    gap: paintAt(1, 60, 20),
    ring: paintAt(1, 170, 100),
    hole: paintAt(1, 200, 100),
    doomed: paintAt(1, 60, 100),
    rod: paintAt(1, 300, 80),
  });
  const atStart = look();
  press("End");
  return { atStart, atEnd: look(), upward: spotOf(1, 0, 100).spot.y < spotOf(1, 0, 0).spot.y };
}

function probeLevel() {
  return [paintAt(1, 10, 410), paintAt(1, 1990, 410)];
}

function probeTroubles() {
  press("End");
  return { ...probeText(), statuses: texts("#panels figcaption > :last-child") };
}

function probeCrowd() {
  press("End");
  const last = bodyAt(report.runs.length - 1, lastFrame, report.bodies.length - 1);
  return { ...probeText(), step: shownStep(), last };
}
