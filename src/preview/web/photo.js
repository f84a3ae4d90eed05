// A photo maze's settings. Each change is solved at once, and saved when it is let go.

import { attempt, find } from "./dom.js";
import { clear, markEnds, onPlace, paint } from "./easel.js";
import { photoAddress, saveDials, solve } from "./server.js";

/** @import {Dials, Photo, Solution, State} from "./server.js" */

const USUAL_TIDY = 1;
const ENDS = /** @type {const} */ (["start", "finish"]);
const SLIDERS = /** @type {const} */ (["sensitivity", "tidy"]);

const invert = find("#invert", HTMLSelectElement);
const seen = find("#seen", HTMLInputElement);
const verdict = find("#verdict", HTMLElement);

/** `dials` are those on screen, which may be ahead of the spec's. @type {{state: State, photo: Photo, dials: Dials} | null} */
let open = null;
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
  const before = open;
  const isSame = before?.photo.table === photo?.table;
  open = photo ? { state, photo, dials: before && isSame && !editedElsewhere ? before.dials : photo.dials } : null;
  if (!isSame) {
    solution = null;
    clear();
  }
  if (!isSame || editedElsewhere || before?.photo.stamp !== photo?.stamp) refresh();
}

/** @param {Partial<Dials>} change */
function tryOut(change) {
  if (!open) return;
  open.dials = { ...open.dials, ...change };
  markEnds(open.dials, solution?.route ?? null);
  refresh();
}

/** @param {Partial<Dials>} change */
async function keep(change) {
  tryOut(change);
  if (!open?.state.hasSpec) return;
  const { photo, dials } = open;
  const saved = await attempt("The change was not saved", () => saveDials(photo, dials));
  if (!saved && open?.photo.table === photo.table) tryOut(open.photo.dials);
}

async function refresh() {
  showDials();
  solveAgain = true;
  if (solving) return;
  solving = true;
  while (solveAgain && open) {
    solveAgain = false;
    const { photo, dials } = open;
    const outcome = await solve(photo, dials, seen.checked).catch((/** @type {Error} */ error) => error);
    if (open?.photo.table === photo.table) showOutcome(outcome, photo, open.dials);
  }
  solving = false;
}

/**
 * @param {Solution | Error} outcome
 * @param {Photo} photo
 * @param {Dials} dials
 */
function showOutcome(outcome, photo, dials) {
  solution = outcome instanceof Error ? null : outcome;
  if (solution) paint(photoAddress(photo), solution, dials);
  else clear();
  const refusal = outcome instanceof Error ? outcome.message : outcome.refusal;
  verdict.textContent = refusal ?? "Solved: the red line is the way through.";
  verdict.classList.toggle("refused", refusal !== null);
  showDials();
}

function showDials() {
  if (!open) return;
  const { state, dials } = open;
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
  keep(start.checked ? { start: point } : { finish: point });
  (start.checked ? finish : start).checked = true;
});
for (const key of SLIDERS) {
  const slider = find(`#${key}`, HTMLInputElement);
  slider.addEventListener("input", () => tryOut({ [key]: slider.valueAsNumber }));
  slider.addEventListener("change", () => keep({ [key]: slider.valueAsNumber }));
}
for (const key of [...ENDS, ...SLIDERS]) {
  find(`#${key}-reset`, HTMLElement).addEventListener("click", () => keep({ [key]: null }));
}
invert.addEventListener("change", () => keep({ invert: invert.value ? invert.value === "true" : null }));
seen.addEventListener("change", refresh);
find("#dials", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
