// The parts of the page that playback leaves as they are.
"use strict";

/** @typedef {(step: number, body: string) => void} Visit Shows a body at a step. */

function fillHeader() {
  document.title = `${report.title} · thud compare`;
  pick("#title", HTMLElement).textContent = report.title;
  const first = firstDivergence();
  const verdict = pick("#verdict", HTMLElement);
  verdict.classList.toggle("agree", report.agree);
  if (report.agree) verdict.textContent = `Agree within ${report.tolerance} px`;
  else verdict.textContent = first ? `Diverge at step ${first.step}` : "A backend failed";

  pick("#facts", HTMLElement).textContent = [
    counted(report.bodies.length, "body", "bodies"),
    `${counted(report.steps, "step")} (${timeOf(report.steps)})`,
    `tolerance ${report.tolerance} px`,
    ...(lastFrame < report.steps ? [`playback shows ${counted(lastFrame + 1, "frame")}`] : []),
  ].join(" · ");

  report.findings.split("\n").filter(Boolean).forEach((line, i) => {
    const item = make("li", "", line);
    pick("#findings", HTMLElement).append(i + 1 < report.runs.length ? tinted(item, i + 1) : item);
  });
}

/**
 * @param {HTMLTableElement} table
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows Each starts with its heading.
 */
function fillTable(table, headings, rows) {
  const body = rows.map(([heading, ...cells]) => {
    const row = make("tr", "", make("th", "", heading));
    // A narrow screen has no row of headings, and shows these beside the values.
    cells.forEach((cell, i) => (row.appendChild(make("td", "", cell)).dataset.label = headings[i + 1]));
    return row;
  });
  table.append(
    make("thead", "", make("tr", "", ...headings.map((heading) => make("th", "", heading)))),
    make("tbody", "", ...body),
  );
  return table;
}

/**
 * @param {() => void} action
 * @param {...(Node | string)} label
 */
function linkButton(action, ...label) {
  const button = make("button", "link", ...label);
  button.onclick = action;
  return button;
}

/**
 * @param {Run} run
 * @param {Visit} visit
 */
function outcomeCell({ divergence, failedAt }, visit) {
  if (divergence) {
    const { step, body } = divergence;
    return make("span", "astray", linkButton(() => visit(step, body), `step ${step}, `, bodyName(body)));
  }
  if (failedAt === null) return "none";
  return make("span", "astray", failedAt === 0 ? "failed to start" : `failed at step ${failedAt}`);
}

/** @param {Visit} visit */
function fillSummary(visit) {
  const headings = [
    "Backend", "First divergence", "Position error", "Angle error", "One-sided contacts",
    "One-sided events", "Penetration", "At rest from", "Final energy", "Time per step",
  ];
  const rows = report.runs.map((run, i) => {
    const relative = [
      `${run.maxPositionError.toFixed(2)} px`,
      `${run.maxAngleError.toFixed(1)}°`,
      `${run.contacts.count}`,
      `${run.events.count}`,
    ];
    const own = [
      `${run.maxPenetration.toFixed(2)} px`,
      run.restStep === null ? "never" : timeOf(run.restStep),
      compact(run.finalEnergy),
      `${(run.secondsPerStep * 1000).toFixed(3)} ms`,
    ];
    return [
      make("span", "", runLabel(i), make("span", "muted", ` ${run.version}`)),
      i === 0 ? make("span", "muted", "reference") : outcomeCell(run, visit),
      ...relative.map((cell) => (i === 0 || run.failedAt === 0 ? "–" : cell)),
      ...own.map((cell) => (run.failedAt === 0 ? "–" : cell)),
    ];
  });
  fillTable(pick("#summary", HTMLTableElement), headings, rows);
}

/**
 * @param {number} run
 * @param {OneSidedList} list
 * @param {string} what
 * @param {Visit} visit
 */
function oneSidedDetails(run, { count, first }, what, visit) {
  const rows = first.map((event) => [
    frameSteps.includes(event.step)
      ? linkButton(() => visit(event.step, event.b), `step ${event.step}`)
      : `step ${event.step}`,
    event.began ? "begin" : "end",
    event.a,
    event.b,
    runLabel(event.onReference ? 0 : run),
  ]);
  const cut = make("span", "muted", count > first.length ? ` (the first ${first.length})` : "");
  const table = fillTable(make("table", ""), ["When", "Event", "Body", "Other body", "Only on"], rows);
  const scroller = make("div", "scrolls", table);
  scroller.tabIndex = 0;
  const heading = make("summary", "", runLabel(run), `: ${counted(count, `one-sided ${what}`)}`, cut);
  return make("details", "card", heading, scroller);
}

/** @param {Visit} visit */
function fillOneSided(visit) {
  const section = pick("#events", HTMLElement);
  report.runs.forEach(({ contacts, events }, run) => {
    if (contacts.count > 0) section.append(oneSidedDetails(run, contacts, "contact", visit));
    if (events.count > 0) section.append(oneSidedDetails(run, events, "event", visit));
  });
}
