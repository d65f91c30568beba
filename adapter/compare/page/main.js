// Playback.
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
const notice = pick("#notice", HTMLElement);
const overlay = new Picture(pick("#overlay canvas", HTMLCanvasElement), camera);
const plots = plotKinds.map((kind) => new Plot(kind, (step) => seek(frameOf(step))));

const panels = report.runs.map(({ backend }, run) => {
  const canvas = make("canvas", "");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `The scene on ${backend}`);
  const status = make("span", "status");
  const caption = make("figcaption", "", runLabel(run), status);
  pick("#panels", HTMLElement).append(make("figure", "", caption, make("div", "view", canvas)));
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
 * How far a run is off: the named body if there is one, and the worst.
 * @param {number} run
 * @returns {{text: string, body?: string, astray: boolean}[]}
 */
function statusOf(run) {
  const { frame, chosen } = player;
  if (run === 0) return [{ text: "reference", astray: false }];
  if (hasFailed(run, frame)) return [{ text: "failed", astray: true }];
  const [ours, theirs] = [run, 0].map((side) => bodiesAt(side, frame));
  const unmatched = ours.filter((body, i) => !body !== !theirs[i]).length;
  const errors = ours.map((body) => body?.error ?? 0);
  const most = errors.reduce((a, b) => Math.max(a, b), 0);
  const worst = {
    text: `${unmatched > 0 ? `${unmatched} unmatched, ` : ""}worst ${most.toFixed(2)} px`,
    body: most > 0 ? report.bodies[errors.indexOf(most)] : undefined,
    astray: unmatched > 0 || ours.some((body) => body?.stray),
  };
  if (chosen === null) return [worst];
  const [body, other] = [ours[chosen], theirs[chosen]];
  const absence = body ? "only here" : other ? "missing here" : "on neither side";
  const text = body && other ? `${body.error.toFixed(2)} px off` : absence;
  return [{ text, body: report.bodies[chosen], astray: body?.stray ?? other !== null }, worst];
}

function render() {
  const { frame, chosen } = player;
  const step = frameSteps[frame];
  overlay.draw(overlaidRuns(), frame, chosen);
  panels.forEach(({ picture, status }, run) => {
    picture.draw([run], frame, chosen);
    const lines = statusOf(run).map(({ text, body, astray }) => {
      const named = body === undefined ? [] : [" (", bodyName(body), ")"];
      return make("span", astray ? "astray" : "muted", text, ...named);
    });
    status.replaceChildren(...lines);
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
  notice.textContent = "";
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
  notice.textContent = [
    frameSteps[frame] === step ? "" : `Playback has no step ${step}, so this is step ${frameSteps[frame]}.`,
    name !== "" && body < 0 ? `No body is named “${name}”.` : "",
  ].join(" ").trim();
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
  notice.textContent = "";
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

/**
 * An address that ends in `#step=90&body=crate&theme=dark` pauses there.
 * @returns {boolean} Whether it names a step or a body.
 */
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (asked.has("theme")) setTheme(asked.get("theme") === "dark");
  if (!asked.has("step") && !asked.has("body")) return false;
  visit(Number(asked.get("step") ?? frameSteps[player.frame]) || 0, asked.get("body") ?? "");
  return true;
}

function start() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => setTheme(system.matches);
  setTheme(system.matches);
  addEventListener("hashchange", followAddress);
  if (!followAddress() && !matchMedia("(prefers-reduced-motion: reduce)").matches) togglePlay();
}

fillHeader();
fillSummary(visit);
fillOneSided(visit);
pick("#legend", HTMLElement).append(...legend);
pick("#plots", HTMLElement).append(...plots.map((plot) => plot.element));
explainNudge();
arrangePictures();
markDivergences();
connectControls();
start();
