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

/**
 * Presses a key on what has the focus. Returns whether the browser would go on to act on it too.
 * @param {string} key
 */
function press(key, shiftKey = false) {
  const event = new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true });
  return (document.activeElement ?? document.body).dispatchEvent(event);
}

/** @param {string} selector */
function use(selector) {
  pick(selector, HTMLElement).focus();
  pick(selector, HTMLElement).click();
}

/** @param {string} address */
function goTo(address) {
  history.replaceState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * @param {Element} target
 * @param {string} type
 * @param {number} finger
 * @param {number} x From the target's left edge.
 */
function touch(target, type, finger, x) {
  const { left, top } = target.getBoundingClientRect();
  const spot = { clientX: left + x, clientY: top + 50, buttons: 1, bubbles: true };
  target.dispatchEvent(new PointerEvent(type, { ...spot, pointerId: finger, pointerType: "touch" }));
}

/** @param {number} run */
function statusLines(run) {
  return texts(`#panels figure:nth-child(${run + 1}) .status span`);
}

/**
 * Whether a picture has the colour of a stray within a few pixels of a point of the world.
 * @param {number} picture
 * @param {number} x
 * @param {number} y
 */
function redNear(picture, x, y) {
  const offsets = Array.from({ length: 25 }, (_, i) => (i - 12) / 4);
  return offsets.some((dx) => offsets.some((dy) => paintAt(picture, x + dx, y + dy) === "stray"));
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
  const tolerance = Number(plot.querySelector("line.tolerance")?.getAttribute("y1"));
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
    ring: paintAt(1, 170, 106),
    hole: paintAt(1, 200, 100),
    doomed: paintAt(1, 60, 106),
    // Off the grid's lines, with which so thin a line would blend.
    rod: paintAt(1, 313, 87),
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

function probeNamedBody() {
  const unnamed = (press("End"), statusLines(1));
  goTo("#step=100&body=bystander");
  const bystander = { step: shownStep(), lines: statusLines(1), notice: texts("#notice")[0] };
  goTo("#step=60&body=sled&theme=dark");
  const sled = { step: shownStep(), lines: statusLines(1), theme: document.documentElement.dataset.theme };
  goTo("#step=999&body=nobody&theme=light");
  const notice = texts("#notice")[0];
  const edges = [redNear(0, 284, 368), redNear(0, 40, 368)];
  return { unnamed, bystander, sled, notice, edges };
}

function probeKeys() {
  window.requestAnimationFrame = () => 0;
  use("#speed");
  const speedKeptTheKey = press("ArrowRight");
  const afterSpeed = shownStep();
  const playing = ["#forward", "#back", "#fit", "#theme", "#jump", "#legend button", "#play"].map((button) => {
    use(button);
    const before = player.playing;
    const toggled = !press(" ") && player.playing !== before;
    press("Home");
    return toggled;
  });
  const steps = ["#forward", "#forward", "#back"].map((button) => (use(button), shownStep()));
  const pans = [..."lkji"].map((key) => {
    const before = spotOf(0, 0, 0).spot;
    press(key);
    const after = spotOf(0, 0, 0).spot;
    return [Math.sign(after.x - before.x) + 0, Math.sign(after.y - before.y) + 0];
  });
  const table = pick("main > .scrolls", HTMLElement);
  table.focus();
  press("ArrowRight");
  return { speedKeptTheKey, afterSpeed, playing, steps, pans, scrolled: table.scrollLeft, step: shownStep() };
}

function probePlots() {
  goTo("#step=60");
  const first = "#plots figure:first-child";
  return {
    keys: texts(`${first} .keys > span`),
    moment: texts(`${first} figcaption > :last-child`)[0],
    labels: texts(`${first} svg text`),
    energy: texts("#plots figure:nth-child(5) .keys .run"),
    nudge: texts("#nudge")[0],
  };
}

function probePhone() {
  press("d");
  scrollTo(0, 0);
  for (const details of document.querySelectorAll("details")) details.open = true;
  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)];
  const below = all("#findings li, .transport button, .transport select, #scrubber")
    .filter((element) => element.getBoundingClientRect().bottom > innerHeight);
  const cut = all("html, .scrolls, #legend, .run, .status span, #clock, td, button").filter((element) => {
    return element.scrollWidth > element.clientWidth + 1 || element.getBoundingClientRect().right > innerWidth;
  });

  const zooms = ["#zoom-in", "#zoom-out"].map((button) => (use(button), camera.zoom));
  touch(overlay.canvas, "pointerdown", 1, 100);
  touch(overlay.canvas, "pointerdown", 2, 150);
  touch(overlay.canvas, "pointermove", 2, 200);
  for (const finger of [1, 2]) touch(overlay.canvas, "pointerup", finger, 0);
  zooms.push(camera.zoom);

  const plot = pick("#plots svg", SVGSVGElement);
  for (const type of ["pointerdown", "pointermove", "pointercancel"]) touch(plot, type, 3, 300);
  const afterScroll = shownStep();
  touch(plot, "click", 4, 1);
  const describe = (/** @type {Element} */ element) => element.outerHTML.slice(0, 80);
  return { width: innerWidth, below: below.map(describe), cut: cut.map(describe), zooms, afterScroll, afterTap: shownStep() };
}

function probeLongNames() {
  /** @type {string[]} */
  const labels = [];
  CanvasRenderingContext2D.prototype.fillText = (/** @type {string} */ text) => void labels.push(text);
  press("d");
  const names = [...document.querySelectorAll(".name")].map((name) => {
    const [frame, text] = [name, name.children[0]].map((element) => element.getBoundingClientRect());
    const line = name.parentElement?.getBoundingClientRect() ?? frame;
    return {
      title: name.getAttribute("title"),
      startIsCut: text.left < frame.left,
      endShows: frame.width > 20 && text.right <= Math.min(line.right, innerWidth) + 1,
    };
  });
  return { names, label: labels[labels.length - 1] };
}

function probeLinks() {
  const links = [...document.querySelectorAll("#events button, #summary button")].map((link) => {
    if (link instanceof HTMLElement) link.click();
    return [Number(link.textContent?.match(/\d+/)?.[0]), shownStep()];
  });
  return { links, frames: frameSteps.length };
}

function probeOneSide() {
  goTo("#step=20&body=body-2");
  const missing = { lines: statusLines(1), red: [0, 1, 2].map((picture) => redNear(picture, 100, 80)) };
  goTo("#step=20&body=body-4");
  const failed = statusLines(2);
  return { ...probeText(), missing, extra: statusLines(1), failed, keys: texts("#plots figure:first-child .keys > span") };
}

function probeCave() {
  const shown = bodiesAt(0, 0).flatMap((body) => (body ? boxOf(body) : []));
  return shown.flatMap((box) => [paintAt(0, box.minX, box.minY), paintAt(0, box.maxX, box.maxY)]);
}
