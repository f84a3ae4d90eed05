// Everything that the page asks of bookc.

/**
 * @typedef {[number, number]} Point
 * @typedef {{width: number, height: number}} Size
 * @typedef {{table: number, copy: number, varies: boolean}} Puzzle
 * @typedef {{number: number, title: string, puzzle: Puzzle | null}} Page
 * @typedef {{edition: number, title: string, print: string, trim: Size, wrap: Size | null, pages: Page[]}} Book
 * @typedef {[number, number, number, number]} Area Left, top, width and height.
 * @typedef {{start: Point | null, finish: Point | null, crop: Area | null, sensitivity: number | null, tidy: number | null, invert: boolean | null}} Settings
 * @typedef {Partial<Record<keyof Settings, string>>} Mistakes Values that the spec may not have, as they are written there.
 * @typedef {{folder: string | null, path: string}} PhotoPath How a spec in that folder, or in any, names the photo.
 * @typedef {{table: number, id: string, name: string, stamp: string, settings: Settings, mistakes: Mistakes, paths: PhotoPath[]}} Photo
 * @typedef {{serial: number, file: string, hasSpec: boolean, version: string, failed: boolean, messages: string[], book: Book | null, photos: Photo[]}} State
 * @typedef {{picture: string, size: Point, transform: number[]}} SolverView
 * @typedef {{size: Point, route: Point[] | null, refusal: string | null, places: Point[], sensitivity: number | null, corridor: number | null, view: SolverView | null}} Solution
 * @typedef {{outcome: "sound", warnings: string[]} | {outcome: "refused", reason: string} | {outcome: "unchecked"}} Verdict
 */

const RETRY_MILLISECONDS = 1000;

/** The spec's version that this page has last seen or written. */
let version = "";
/** States up to this serial are from before this page's last save. */
let lastOldSerial = 0;
/** Saves go one at a time, since each must quote the version that the one before made. */
let saving = Promise.resolve();

class NotRunning extends Error {}

function pause() {
  return new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
}

/**
 * @param {string} path
 * @param {unknown} [body] Makes it a POST.
 * @returns {Promise<Response>}
 */
async function call(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body === undefined ? {} : post).catch(() => {
    throw new NotRunning("bookc was not running. Start it in your terminal, and try again.");
  });
  if (!response.ok) {
    const failure = await response.json().catch(() => ({ messages: [response.statusText] }));
    throw new Error(failure.messages.join("\n\n"));
  }
  return response;
}

/**
 * The same, but if bookc has stopped this waits until it runs again.
 * @type {typeof call}
 */
async function callWhenRunning(path, body) {
  for (;;) {
    try {
      return await call(path, body);
    } catch (error) {
      if (!(error instanceof NotRunning)) throw error;
      await pause();
    }
  }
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
      await pause();
      continue;
    }
    onConnection(false);
    if (state) {
      serial = state.serial;
      // A state from just before one of this page's own saves must not undo it.
      await saving;
      const editedElsewhere = state.serial > lastOldSerial && state.version !== version;
      if (editedElsewhere) version = state.version;
      onState(state, editedElsewhere);
    }
  }
}

/**
 * @param {typeof call} send
 * @param {string} path
 * @param {object} change
 * @returns {Promise<void>}
 */
function save(send, path, change) {
  const saved = saving.then(async () => {
    ({ version, lastOldSerial } = await (await send(path, { version, ...change })).json());
  });
  saving = saved.catch(() => undefined);
  return saved;
}

/** @param {Puzzle} puzzle */
export function reroll({ table, copy }) {
  return save(call, "/reroll", { table, copy });
}

/**
 * @param {Photo} photo
 * @param {keyof Settings} key The only one that is written.
 */
export function saveSetting({ table, settings }, key) {
  return save(callWhenRunning, `/photos/${table}/save`, { key, settings });
}

/**
 * @param {Photo} photo
 * @param {boolean} view Whether to send what the solver sees.
 * @returns {Promise<Solution>}
 */
export async function solve({ table, settings }, view) {
  return (await callWhenRunning(`/photos/${table}/solve`, { settings, view })).json();
}

/**
 * What a build would say of the photo's page. It takes longer than `solve`.
 * @param {Photo} photo
 * @returns {Promise<Verdict>}
 */
export async function verdictOn({ table, settings }) {
  return (await callWhenRunning(`/photos/${table}/verdict`, settings)).json();
}

/** @param {Photo} photo */
export async function solvedPicture({ table, settings }) {
  return (await call(`/photos/${table}/solved`, settings)).blob();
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
