// A photo maze's settings. Each change is solved at once, and saved when it is let go.

import { attempt, find } from "./dom.js";
import { clear, markEnds, onPlace, paint } from "./easel.js";
import { photoAddress, saveDial, solve } from "./server.js";

/** @import {Dials, Photo, Solution, State} from "./server.js" */

const USUAL_TIDY = 1;
const ENDS = /** @type {const} */ (["start", "finish"]);
const SLIDERS = /** @type {const} */ (["sensitivity", "tidy"]);

const invert = find("#invert", HTMLSelectElement);
const seen = find("#seen", HTMLInputElement);
const verdict = find("#verdict", HTMLElement);

/** @type {{state: State, photo: Photo} | null} */
let open = null;
/** For each photo, the settings on screen that bookc has not yet read back from the spec. @type {Map<string, Partial<Dials>>} */
const ahead = new Map();
/** @type {Solution | null} */
let solution = null;
/** A slider moves faster than a photo is solved, so only its newest place is asked for. */
let solving = false;
let solveAgain = false;

/**
 * @param {State} state
 * @param {Photo | undefined} photo Nothing closes the view.
 * @param {boolean} editedElsewhere
 */
export function showPhoto(state, photo, editedElsewhere) {
  find("#photo", HTMLElement).hidden = !photo;
  const before = open && { ...open.photo, dials: dialsOf(open.photo) };
  if (editedElsewhere) ahead.clear();
  for (const { id, dials } of state.photos) {
    const waiting = Object.entries(ahead.get(id) ?? {}).filter(([key, value]) => String(value) !== String(Reflect.get(dials, key)));
    ahead.set(id, Object.fromEntries(waiting));
  }
  open = photo ? { state, photo } : null;
  if (before?.id !== photo?.id) {
    solution = null;
    find("#start", HTMLInputElement).checked = true;
    clear();
  }
  const now = photo && { ...photo, dials: dialsOf(photo) };
  if (editedElsewhere || JSON.stringify(now) !== JSON.stringify(before)) refresh();
}

/**
 * @param {Photo} photo
 * @returns {Dials}
 */
function dialsOf(photo) {
  return { ...photo.dials, ...ahead.get(photo.id) };
}

/**
 * @template {keyof Dials} Key
 * @param {Key} key
 * @param {Dials[Key]} value
 */
function tryOut(key, value) {
  if (!open) return;
  ahead.set(open.photo.id, { ...ahead.get(open.photo.id), [key]: value });
  markEnds(dialsOf(open.photo), solution?.route ?? null);
  refresh();
}

/**
 * @template {keyof Dials} Key
 * @param {Key} key
 * @param {Dials[Key]} value
 */
async function keep(key, value) {
  tryOut(key, value);
  if (!open?.state.hasSpec) return;
  const { photo } = open;
  if (await attempt("The change was not saved", () => saveDial(photo, key, dialsOf(photo)))) return;
  delete ahead.get(photo.id)?.[key];
  refresh();
}

async function refresh() {
  showDials();
  solveAgain = true;
  if (solving) return;
  solving = true;
  while (solveAgain && open) {
    solveAgain = false;
    const { photo } = open;
    const outcome = await solve(photo, dialsOf(photo), seen.checked).catch((/** @type {Error} */ error) => error);
    if (open?.photo.id === photo.id) showOutcome(outcome, open.photo);
  }
  solving = false;
}

/**
 * @param {Solution | Error} outcome
 * @param {Photo} photo
 */
function showOutcome(outcome, photo) {
  solution = outcome instanceof Error ? null : outcome;
  if (solution) paint(photoAddress(photo), solution, dialsOf(photo));
  else clear();
  const refusal = outcome instanceof Error ? outcome.message : outcome.refusal;
  verdict.textContent = refusal ?? "Solved: the red line is the way through.";
  verdict.classList.toggle("refused", refusal !== null);
  showDials();
}

function showDials() {
  if (!open) return;
  const [state, dials] = [open.state, dialsOf(open.photo)];
  const measured = { sensitivity: solution?.sensitivity ?? 0.5, tidy: USUAL_TIDY };
  for (const key of SLIDERS) find(`#${key}`, HTMLInputElement).valueAsNumber = dials[key] ?? measured[key];
  for (const key of [...ENDS, ...SLIDERS]) {
    find(`#${key}-value`, HTMLElement).textContent = dials[key]?.toString().replace(",", ", ") ?? "Automatic";
    // Not `disabled`, which would drop the keyboard's focus.
    find(`#${key}-reset`, HTMLElement).ariaDisabled = String(dials[key] === null);
  }
  invert.value = String(dials.invert ?? "");

  find("#kept", HTMLElement).textContent = state.hasSpec
    ? `Changes are saved in ${state.file}.`
    : "To use this maze in a book, add these lines to its spec:";
  const keys = Object.entries({ kind: "photo-maze", photo: state.file, ...dials, crop: solution?.crop ?? null });
  const written = (/** @type {unknown} */ value) => (Array.isArray(value) ? `[${value.join(", ")}]` : JSON.stringify(value));
  const lines = keys.filter(([, value]) => value !== null).map(([key, value]) => `${key} = ${written(value)}`);
  Object.assign(find("#snippet", HTMLElement), { hidden: state.hasSpec, textContent: ["[[page]]", ...lines].join("\n") });
}

onPlace((point) => {
  const [start, finish] = ENDS.map((end) => find(`#${end}`, HTMLInputElement));
  keep(start.checked ? "start" : "finish", point);
  (start.checked ? finish : start).checked = true;
});
for (const key of SLIDERS) {
  const slider = find(`#${key}`, HTMLInputElement);
  slider.addEventListener("input", () => tryOut(key, slider.valueAsNumber));
  slider.addEventListener("change", () => keep(key, slider.valueAsNumber));
}
for (const key of [...ENDS, ...SLIDERS]) {
  find(`#${key}-reset`, HTMLElement).addEventListener("click", () => keep(key, null));
}
invert.addEventListener("change", () => keep("invert", invert.value ? invert.value === "true" : null));
seen.addEventListener("change", refresh);
find("#dials", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
