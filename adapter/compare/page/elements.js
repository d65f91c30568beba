// Making elements and words. Text only ever enters the page as text nodes, never as markup.
"use strict";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function pick(selector, type) {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * The CSS variable that holds a run's colour.
 * @param {number} run
 */
function colorVariable(run) {
  return `--run-${run % 6}`;
}

/**
 * Has the style sheet draw an element in a run's colour.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {number} run
 */
function tinted(element, run) {
  element.style.setProperty("--color", `var(${colorVariable(run)})`);
  return element;
}

/** @param {number} run */
function runLabel(run) {
  return tinted(make("span", "run", report.runs[run].backend), run);
}

/**
 * A body's name. If it does not fit, its start is cut, since names differ most at the end.
 * @param {string} name
 */
function bodyName(name) {
  const element = make("bdi", "name", make("bdi", "", name));
  element.title = name;
  return element;
}

const compactNumbers = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** @param {number} value */
function compact(value) {
  // Three digits of a tiny value would take a whole line.
  return compactNumbers.format(Number(value.toFixed(4)) + 0).replace("-", "−");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {number} step */
function timeOf(step) {
  return `${(step * report.stepSeconds).toFixed(2)} s`;
}
