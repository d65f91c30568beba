// The keys, buttons, mouse and fingers that drive the playback of main.js.
"use strict";

const zoomStep = 1.5;

/**
 * @param {number} right
 * @param {number} down
 */
function pan(right, down) {
  camera.pan(right, down);
  render();
}

/**
 * What each key does, by its lower-case name.
 * @param {KeyboardEvent} event
 * @returns {Record<string, (() => void) | undefined>}
 */
function keyActions({ target, shiftKey }) {
  const stride = shiftKey ? 10 : 1;
  // A table that has the focus and does not fit takes the arrows.
  const table = target instanceof HTMLElement && target.matches(".scrolls") ? target : null;
  /** @param {number} way */
  const move = (way) => () => {
    if (table && table.scrollWidth > table.clientWidth) table.scrollLeft += way * stride * 60;
    else seek(player.frame + way * stride);
  };
  return {
    " ": togglePlay,
    arrowleft: move(-1),
    arrowright: move(1),
    home: () => seek(0),
    end: () => seek(lastFrame),
    d: visitFirstDivergence,
    t: toggleTheme,
    i: () => pan(0, -1),
    j: () => pan(-1, 0),
    k: () => pan(0, 1),
    l: () => pan(1, 0),
    "+": () => zoom(zoomStep),
    "=": () => zoom(zoomStep),
    "-": () => zoom(1 / zoomStep),
    0: () => zoom(null),
    ...Object.fromEntries(report.runs.map((_, run) => [run + 1, () => toggleRun(run)])),
  };
}

/**
 * The keys do the same whichever control was used last. Enter presses a button, and the up and down
 * arrows choose a speed.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = keyActions(event)[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * Lets a mouse or fingers pan, zoom and choose a body.
 * @param {Picture} picture
 * @param {() => number[]} runs Those that it shows.
 */
function followPointer(picture, runs) {
  const { canvas } = picture;
  /** @type {Map<number, PointerEvent>} The latest event of each pointer that is down. */
  const down = new Map();
  let travel = 0;
  /** The middle of one or two pointers, and the distance between them. */
  const grip = () => {
    const [a, b = a] = down.values();
    return {
      clientX: (a.clientX + b.clientX) / 2,
      clientY: (a.clientY + b.clientY) / 2,
      span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY),
    };
  };
  canvas.onpointerdown = (event) => {
    if (event.isPrimary) travel = 0;
    down.set(event.pointerId, event);
  };
  addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    const before = grip();
    down.set(event.pointerId, event);
    const after = grip();
    travel += Math.hypot(after.clientX - before.clientX, after.clientY - before.clientY);
    const held = picture.worldPoint(before);
    if (before.span > 0 && after.span > 0) camera.zoomBy(after.span / before.span, held);
    const { x, y } = picture.worldPoint(after);
    camera.center = { x: camera.center.x + held.x - x, y: camera.center.y + held.y - y };
    render();
  });
  addEventListener("pointerup", (event) => down.delete(event.pointerId));
  addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  // One finger may scroll the page, but two are for the picture.
  canvas.addEventListener("touchmove", (event) => {
    if (event.touches.length > 1 && event.cancelable) event.preventDefault();
  }, { passive: false });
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
  /** @type {Record<string, () => void>} */
  const buttons = {
    play: togglePlay,
    back: () => seek(player.frame - 1),
    forward: () => seek(player.frame + 1),
    jump: visitFirstDivergence,
    "zoom-in": () => zoom(zoomStep),
    "zoom-out": () => zoom(1 / zoomStep),
    fit: () => zoom(null),
    theme: toggleTheme,
  };
  for (const [id, action] of Object.entries(buttons)) pick(`#${id}`, HTMLButtonElement).onclick = action;
  pick("#jump", HTMLButtonElement).disabled = !firstDivergence();
  followPointer(overlay, overlaidRuns);
  panels.forEach(({ picture }, run) => followPointer(picture, () => [run]));
  addEventListener("keydown", onKey);
  // Some browsers press a button when Space is let go.
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  addEventListener("resize", render);
}
