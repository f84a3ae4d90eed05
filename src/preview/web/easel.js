// The photo with its route and its ends. Its coordinates are the pixels of the full-size photo.

import { find } from "./dom.js";

/** @import {Dials, Point, Solution} from "./server.js" */

/** Of the photo's longer side. */
const MARK_RADIUS = 0.017;
const KEY_STEP = 0.004;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const easel = find("#easel", SVGSVGElement);

/** @type {Point} */
let size = [1, 1];
/** Where Enter would place an end. @type {Point} */
let pointer = [0, 0];

/**
 * @param {string} selector
 * @param {Record<string, string | number> | null | undefined} attributes Nothing hides it.
 */
function set(selector, attributes) {
  const element = find(selector, SVGElement);
  element.toggleAttribute("hidden", !attributes);
  for (const [name, value] of Object.entries(attributes ?? {})) element.setAttribute(name, String(value));
}

/** @param {Point} point */
function at([x, y]) {
  return { transform: `translate(${x} ${y}) scale(${MARK_RADIUS * Math.max(...size)})` };
}

/** @param {number[]} point */
function movePointer(point) {
  const [x, y] = size.map((side, i) => Math.min(Math.max(Math.round(point[i]), 0), side - 1));
  pointer = [x, y];
  set("#pointer", at(pointer));
}

/**
 * @param {string} address
 * @param {Solution} solution
 * @param {Dials} dials
 */
export function paint(address, solution, dials) {
  const { crop, route, view } = solution;
  if (String(size) !== String(solution.size)) {
    size = solution.size;
    movePointer(size.map((side) => side / 2));
  }
  const [width, height] = size;
  set("#easel", { viewBox: `0 0 ${width} ${height}`, class: view ? "solver" : "" });
  easel.style.setProperty("--aspect", String(width / height));
  if (find("#picture", SVGElement).getAttribute("href") !== address) set("#picture", { href: address, width, height });
  set("#view", view && { href: view.picture, width: view.size[0], height: view.size[1], transform: `matrix(${view.transform})` });
  set("#crop", crop && { x: crop[0], y: crop[1], width: crop[2], height: crop[3] });

  const pen = Math.min(0.3 * (solution.corridor ?? 0), 0.008 * Math.max(...size));
  set("#halo", route && { points: route.join(" "), "stroke-width": 1.7 * pen });
  set("#route", route && { points: route.join(" "), "stroke-width": pen });
  markEnds(dials, route);
}

/**
 * An end that was placed is solid, and one that the solver found is hollow.
 * @param {Dials} dials
 * @param {Point[] | null} route
 */
export function markEnds({ start, finish }, route) {
  const mark = (/** @type {Point | null} */ given, /** @type {Point | undefined} */ found) =>
    given ? { ...at(given), class: "mark given" } : found && { ...at(found), class: "mark" };
  set("#start-mark", mark(start, route?.at(0)));
  set("#finish-mark", mark(finish, route?.at(-1)));
}

export function clear() {
  set("#easel", null);
}

/** @param {(point: Point) => void} place Called for a click, or for Enter. */
export function onPlace(place) {
  easel.addEventListener("click", (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(easel.getScreenCTM()?.inverse());
    movePointer([x, y]);
    place(pointer);
  });
  easel.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const step = Math.ceil(KEY_STEP * Math.max(...size)) * (event.shiftKey ? 10 : 1);
    if (arrow) movePointer(pointer.map((along, i) => along + arrow[i] * step));
    else if (event.key === "Enter" || event.key === " ") place(pointer);
    else return;
    event.preventDefault();
  });
}
