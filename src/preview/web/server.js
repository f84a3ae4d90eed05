// Everything that the page asks of bookc.

/**
 * @typedef {[number, number]} Point
 * @typedef {{width: number, height: number}} Size
 * @typedef {{table: number, copy: number, varies: boolean}} Puzzle
 * @typedef {{number: number, title: string, puzzle: Puzzle | null}} Page
 * @typedef {{edition: number, title: string, print: string, trim: Size, wrap: Size | null, pages: Page[]}} Book
 * @typedef {{start: Point | null, finish: Point | null, sensitivity: number | null, tidy: number | null, invert: boolean | null}} Dials
 * @typedef {{table: number, id: string, name: string, stamp: string, dials: Dials}} Photo
 * @typedef {{serial: number, file: string, hasSpec: boolean, version: string, failed: boolean, messages: string[], book: Book | null, photos: Photo[]}} State
 * @typedef {{picture: string, size: Point, transform: number[]}} SolverView
 * @typedef {{size: Point, crop: number[] | null, route: Point[] | null, refusal: string | null, sensitivity: number | null, corridor: number | null, view: SolverView | null}} Solution
 */

const RETRY_MILLISECONDS = 1000;

/** The spec's version that this page has last seen or written. */
let version = "";
/** Saves go one at a time, since each must quote the version that the one before made. */
let saving = Promise.resolve();

/**
 * @param {string} path
 * @param {unknown} [body] Makes it a POST.
 * @returns {Promise<Response>}
 */
async function call(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body === undefined ? {} : post).catch(() => {
    throw new Error("bookc is not running. Start it again in your terminal.");
  });
  if (!response.ok) {
    const failure = await response.json().catch(() => ({ messages: [response.statusText] }));
    throw new Error(failure.messages.join("\n\n"));
  }
  return response;
}

/**
 * Never ends.
 * @param {(state: State, editedElsewhere: boolean) => void} onState
 * @param {(lost: boolean) => void} onConnection
 */
export async function follow(onState, onConnection) {
  for (let serial = 0; ; ) {
    /** @type {State | null} */
    let state;
    try {
      state = await (await call(`/state/after/${serial}`)).json();
    } catch {
      onConnection(true);
      serial = 0;
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
      continue;
    }
    onConnection(false);
    if (state) {
      serial = state.serial;
      // A state from just before one of this page's own saves must not undo it.
      const before = version;
      await saving;
      const overtaken = version !== before && version !== state.version;
      const editedElsewhere = !overtaken && state.version !== version;
      version = overtaken ? version : state.version;
      onState(state, editedElsewhere);
    }
  }
}

/**
 * @param {string} path
 * @param {object} change
 * @returns {Promise<void>}
 */
function save(path, change) {
  const saved = saving.then(async () => {
    ({ version } = await (await call(path, { version, ...change })).json());
  });
  saving = saved.catch(() => undefined);
  return saved;
}

/** @param {Puzzle} puzzle */
export function reroll({ table, copy }) {
  return save("/reroll", { table, copy });
}

/**
 * @param {Photo} photo
 * @param {keyof Dials} key The only one that is written.
 * @param {Dials} dials
 */
export function saveDial(photo, key, dials) {
  return save(`/photos/${photo.table}/save`, { key, dials });
}

/**
 * @param {Photo} photo
 * @param {Dials} dials
 * @param {boolean} view Whether to send what the solver sees.
 * @returns {Promise<Solution>}
 */
export async function solve(photo, dials, view) {
  return (await call(`/photos/${photo.table}/solve`, { dials, view })).json();
}

/** @returns {Promise<{files: {name: string, bytes: Blob}[], warnings: string[]}>} */
export async function print() {
  await saving;
  /** @type {{edition: number, files: string[], warnings: string[]}} */
  const { edition, files, warnings } = await (await call("/print", null)).json();
  const fetched = files.map(async (name, i) => ({
    name,
    bytes: await (await call(`/editions/${edition}/files/${i}`)).blob(),
  }));
  return { files: await Promise.all(fetched), warnings };
}

/**
 * @param {Book} book
 * @param {number} number 0 is the wrap cover.
 * @param {boolean} answers
 * @param {boolean} guides
 */
export function pageAddress({ edition }, number, answers, guides) {
  return `/editions/${edition}/pages/${number}/${answers}/${guides}`;
}

/** @param {Photo} photo */
export function photoAddress({ table, stamp }) {
  return `/photos/${table}/picture/${stamp}`;
}
