// Playback, and the controls that drive it.
"use strict";

const player = {
  frame: 0,
  playing: false,
  /** Where playing has got to, in steps, with the fraction. */
  step: 0,
  /** @type {number | null} When it last moved on, in milliseconds. */
  tickedAt: null,
  /** The pending call of `tick`. */
  request: 0,
  /** @type {number | null} The body that is named in the pictures. */
  chosen: null,
  /** By run, whether the overlay shows it. */
  overlaid: report.runs.map(() => true),
};

const camera = new Camera();
const scrubber = pick("#scrubber", HTMLInputElement);
const playButton = pick("#play", HTMLButtonElement);
const overlay = new Picture(pick("#overlay canvas", HTMLCanvasElement), camera);
const plots = plotKinds.map((kind) => new Plot(kind, (step) => seek(frameOf(step))));

const panels = report.runs.map(({ backend }, run) => {
  const canvas = make("canvas", "");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `The scene on ${backend}`);
  const status = make("span", "");
  const caption = make("figcaption", "", runLabel(run), status);
  pick("#panels", HTMLElement).append(make("figure", "", canvas, caption));
  return { picture: new Picture(canvas, camera), status };
});

const legend = report.runs.map(({ backend }, run) => {
  const button = tinted(make("button", "run", backend), run);
  button.title = `Show or hide (${run + 1})`;
  button.onclick = () => toggleRun(run);
  return button;
});

function overlaidRuns() {
  return player.overlaid.flatMap((shown, run) => (shown ? run : []));
}

/**
 * @param {number} run
 * @returns {{text: string, astray: boolean}}
 */
function statusOf(run) {
  const error = films[run].errors[player.frame];
  if (run === 0) return { text: "reference", astray: false };
  if (error === null) return { text: "failed", astray: true };
  const [ours, theirs] = [run, 0].map((side) => bodiesAt(side, player.frame));
  const missing = ours.filter((body, i) => !body !== !theirs[i]).length;
  const text = `${error.toFixed(2)} px off${missing > 0 ? `, ${missing} unmatched` : ""}`;
  return { text, astray: missing > 0 || ours.some((body) => body?.stray) };
}

function render() {
  const { frame, chosen } = player;
  const step = frameSteps[frame];
  overlay.draw(overlaidRuns(), frame, chosen);
  panels.forEach(({ picture, status }, run) => {
    picture.draw([run], frame, chosen);
    const { text, astray } = statusOf(run);
    status.textContent = text;
    status.className = astray ? "astray" : "muted";
    legend[run].setAttribute("aria-pressed", `${player.overlaid[run]}`);
  });
  for (const plot of plots) plot.show(step);
  scrubber.value = `${frame}`;
  scrubber.setAttribute("aria-valuetext", `step ${step}`);
  pick("#clock", HTMLElement).textContent = `step ${step} · ${timeOf(step)}`;
  playButton.textContent = player.playing ? "Pause" : "Play";
}

/**
 * Pauses at a frame.
 * @param {number} frame
 */
function seek(frame) {
  player.frame = Math.min(Math.max(frame, 0), lastFrame);
  player.playing = false;
  render();
}

/** @type {Visit} */
function visit(step, name) {
  const body = report.bodies.indexOf(name);
  const frame = frameOf(step);
  const [placed] = body < 0 ? [] : films.flatMap((_, run) => bodyAt(run, frame, body) ?? []);
  player.chosen = body < 0 ? null : body;
  if (placed) camera.reveal(centerOf(boxOf(placed)));
  seek(frame);
  overlay.canvas.scrollIntoView({ block: "nearest" });
}

function visitFirstDivergence() {
  const first = firstDivergence();
  if (first) visit(first.step, first.body);
}

/** @param {number} now */
function tick(now) {
  if (!player.playing) return;
  // A tab that was hidden carries on from where it was.
  const seconds = Math.min((now - (player.tickedAt ?? now)) / 1000, 0.25);
  player.tickedAt = now;
  player.step += (seconds / report.stepSeconds) * Number(pick("#speed", HTMLSelectElement).value);
  player.frame = frameOf(player.step);
  player.playing = player.frame < lastFrame;
  render();
  player.request = requestAnimationFrame(tick);
}

function togglePlay() {
  if (player.playing) return seek(player.frame);
  if (player.frame === lastFrame) player.frame = 0;
  player.step = frameSteps[player.frame];
  player.tickedAt = null;
  player.playing = true;
  render();
  cancelAnimationFrame(player.request);
  player.request = requestAnimationFrame(tick);
}

/** @param {number} run */
function toggleRun(run) {
  player.overlaid[run] = !player.overlaid[run];
  render();
}

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  render();
}

function toggleTheme() {
  setTheme(document.documentElement.dataset.theme !== "dark");
}

/** @param {number | null} factor Null fits the scene in view. */
function zoom(factor) {
  const placed = player.chosen === null ? null : bodyAt(0, player.frame, player.chosen);
  if (factor === null) camera.fit();
  else camera.zoomBy(factor, placed ? centerOf(boxOf(placed)) : camera.center);
  render();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLSelectElement) return;
  // Space belongs to a control that has the focus.
  if (key === " " && target instanceof Element && target.matches("button, summary")) return;
  const stride = event.shiftKey ? 10 : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    " ": togglePlay,
    arrowleft: () => seek(player.frame - stride),
    arrowright: () => seek(player.frame + stride),
    home: () => seek(0),
    end: () => seek(lastFrame),
    d: visitFirstDivergence,
    t: toggleTheme,
    "+": () => zoom(1.5),
    "=": () => zoom(1.5),
    "-": () => zoom(1 / 1.5),
    0: () => zoom(null),
  };
  report.runs.forEach((_, run) => (actions[run + 1] = () => toggleRun(run)));
  const action = actions[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * Lets the pointer pan, zoom and choose a body.
 * @param {Picture} picture
 * @param {() => number[]} runs Those that it shows.
 */
function followPointer(picture, runs) {
  const { canvas } = picture;
  let held = { x: 0, y: 0 };
  let travel = 0;
  canvas.onpointerdown = (event) => {
    held = picture.worldPoint(event);
    travel = 0;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const { x, y } = picture.worldPoint(event);
    travel += Math.hypot(held.x - x, held.y - y) / picture.pixel;
    camera.center = { x: camera.center.x + held.x - x, y: camera.center.y + held.y - y };
    render();
  };
  canvas.onclick = (event) => {
    if (travel > 4) return;
    player.chosen = picture.bodyUnder(picture.worldPoint(event), runs(), player.frame);
    render();
  };
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    camera.zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15, picture.worldPoint(event));
    render();
  };
}

function connectControls() {
  scrubber.max = `${lastFrame}`;
  scrubber.oninput = () => seek(Number(scrubber.value));
  playButton.onclick = togglePlay;
  pick("#jump", HTMLButtonElement).onclick = visitFirstDivergence;
  pick("#jump", HTMLButtonElement).disabled = !firstDivergence();
  pick("#fit", HTMLButtonElement).onclick = () => zoom(null);
  pick("#theme", HTMLButtonElement).onclick = toggleTheme;
  followPointer(overlay, overlaidRuns);
  panels.forEach(({ picture }, run) => followPointer(picture, () => [run]));
  addEventListener("keydown", onKey);
  addEventListener("resize", render);
}

/** The panels go under the overlay if the scene is wide, and otherwise beside it. */
function arrangePictures() {
  const { minX, minY, maxX, maxY } = camera.home;
  const count = panels.length;
  const layout = maxX - minX > 2 * (maxY - minY) ? "wide" : count > 3 ? "grid" : "row";
  const stage = pick(".stage", HTMLElement);
  stage.dataset.layout = layout;
  stage.style.setProperty("--columns", `${layout === "grid" ? Math.ceil(count / 2) : count}`);
}

function markDivergences() {
  report.runs.forEach(({ backend, divergence }, run) => {
    if (!divergence) return;
    const mark = tinted(make("span", ""), run);
    mark.style.left = `${(100 * frameOf(divergence.step)) / Math.max(lastFrame, 1)}%`;
    mark.title = `${backend} diverges at step ${divergence.step}`;
    pick("#marks", HTMLElement).append(mark);
  });
}

/** An address that ends in `#step=90&body=crate&theme=dark` opens paused there. */
function openAtAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => setTheme(system.matches);
  setTheme(asked.has("theme") ? asked.get("theme") === "dark" : system.matches);
  if (asked.has("step")) visit(Number(asked.get("step")), asked.get("body") ?? "");
  else if (!matchMedia("(prefers-reduced-motion: reduce)").matches) togglePlay();
}

fillHeader();
fillSummary(visit);
fillOneSided(visit);
pick("#legend", HTMLElement).append(...legend);
pick("#plots", HTMLElement).append(...plots.map((plot) => plot.element));
arrangePictures();
markDivergences();
connectControls();
openAtAddress();
