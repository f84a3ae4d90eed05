// The preview's view of a photo maze.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { mazeWithThreeOpenings } from "./maze.js";
import { SAMPLE_PHOTO, SPEC, holdBack, open, screenshot, until } from "./preview.js";

/** A book of one photo, which is quick to make. */
const BARE = `[child]
name = "Ella"
age = 7

[print]
size = "letter"

[book]
cover = false
examples = false

[[page]]
kind = "photo-maze"
photo = "maze.jpg"
`;
const WINDOWS = [
  { width: 1400, height: 900 },
  { width: 700, height: 400 },
  { width: 375, height: 600 },
];

/** Opens the photo's view in a book of that one page, with `keys` added to it. */
async function openPhoto(t, keys = "", photo = SAMPLE_PHOTO) {
  const preview = await open(t, { spec: BARE + keys, files: { "maze.jpg": photo } });
  await preview.page.getByRole("link", { name: "maze.jpg" }).click();
  await preview.page.locator("#canvas").waitFor();
  return preview;
}

const route = (page) => page.locator("#canvas:not([hidden]) #route[points]:not([hidden])").getAttribute("points");
const verdict = (page, level) => page.locator(`#verdict.${level}`).textContent();

/** Where a pixel of the photo is in the window. */
async function onScreen(page, x, y) {
  const box = await page.locator("#canvas").boundingBox();
  const scale = box.width / (await page.locator("#picture").getAttribute("width"));
  return [box.x + x * scale, box.y + y * scale];
}

async function clickPhoto(page, x, y, options) {
  await page.mouse.click(...(await onScreen(page, x, y)), options);
}

/** The first numbers in `text` are within this distance of the `expected` ones. */
function assertNear(text, expected, within) {
  const found = text.match(/[\d.]+/g).map(Number);
  assert.ok(Math.hypot(...expected.map((number, i) => number - found[i])) < within, `${text.slice(0, 40)} is not near ${expected}`);
}

/** All of it is in the window, with nothing on top. */
function isInView(locator) {
  return locator.evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const shares = Array.from({ length: 13 }, (_, i) => 0.02 + 0.08 * i);
    return shares.every((x) => shares.every((y) => element.contains(document.elementFromPoint(left + x * width, top + y * height))));
  });
}

test("a click places an end, and the spec changes", async (t) => {
  const { page, read } = await open(t);
  await page.getByRole("link", { name: "Adjust photo" }).click();
  assertNear(await route(page), [321, 126], 25);
  await clickPhoto(page, 904, 858);
  const [line] = await until(() => read().match(/start = .*\n/));
  assertNear(line, [904, 858], 3);
  assert.equal(read(), SPEC + line);
  await until(async () => parseFloat(await route(page)) > 800);

  await clickPhoto(page, 321, 126);
  await page.getByLabel("Ink sensitivity").fill("0.6");
  await page.getByLabel("Tidying", { exact: true }).press("ArrowRight");
  await page.getByLabel("Walls").selectOption("false");
  await until(() => /finish = \[\d+, \d+\]\nsensitivity = 0.6\ntidy = 1.1\ninvert = false\n$/.test(read()));
  await page.getByRole("button", { name: "Use the usual tidying" }).click();
  await until(() => !read().includes("tidy"));
  await page.getByLabel("What the solver sees").check();
  await page.locator("#view:not([hidden])").waitFor();
  assert.equal(await page.locator(".notice.error").count(), 0);
});

test("a photo that fails the build is mended by keyboard", async (t) => {
  const { page, read } = await open(t, { spec: `${SPEC}start = [400, 160]\nfinish = [401, 160]\n` });
  await page.getByRole("link", { name: "maze.jpg" }).press("Enter");
  await page.locator("#verdict.refused").waitFor();
  await page.locator("#canvas").focus();
  for (const key of ["Shift+ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await until(() => read() === `${SPEC}start = [650, 505]\nfinish = [401, 160]\n`);
  await page.locator(".notice.error").waitFor({ state: "detached" });
});

test("a change is not saved over a newer edit", async (t) => {
  const { page, read, write } = await open(t);
  await page.getByRole("link", { name: "maze.jpg" }).click();
  await route(page);
  const newer = `${SPEC}# Saved in the editor a moment later.\n`;
  await page.route("**/save", (request) => (write(newer), request.continue()));
  await clickPhoto(page, 904, 858);
  await page.getByRole("alert").getByText("newer edit on disk").waitFor();
  await page.locator("#start-value").getByText("Automatic").waitFor();
  assert.equal(read(), newer);
});

test("news that a save has overtaken is not taken for an edit", async (t) => {
  const { page, read } = await openPhoto(t);
  const held = [];
  // The request that is already waiting is not held, so the first save only uses it up.
  await page.route("**/state/**", async (request) => {
    const response = await request.fetch().catch(() => null);
    if (response) held.push(() => request.fulfill({ response }));
  });
  const tidyMore = async (expected) => {
    const saved = page.waitForResponse("**/save");
    await page.getByLabel("Tidying", { exact: true }).press("ArrowRight");
    await (await saved).finished();
    assert.equal(read(), `${BARE}tidy = ${expected}\n`);
  };
  const askedAgain = () => page.waitForRequest("**/state/**");
  await Promise.all([askedAgain(), tidyMore(1.1)]);
  await tidyMore(1.2);
  await until(() => held.length);
  await tidyMore(1.3);
  await Promise.all([askedAgain(), held[0]()]);
  await tidyMore(1.4);
});

test("the view keeps its photo and its settings while the book lags behind", async (t) => {
  const { page, read, write } = await open(t);
  await page.getByRole("link", { name: "maze.jpg" }).click();
  await route(page);
  write(SAMPLE_PHOTO, "other.jpg");
  const holding = page.waitForRequest("**/state/**");
  const release = await holdBack(page, "**/state/**");
  const longer = SPEC.replace("[[page]]\nkind = \"photo", "[[page]]\nkind = \"photo-maze\"\nphoto = \"other.jpg\"\ntidy = 0.9\n$&");
  write(longer);
  await holding;
  assert.equal(await page.locator("nav [aria-current]").textContent(), "maze.jpg");

  await clickPhoto(page, 904, 858);
  for (const name of ["Book", "maze.jpg"]) await page.getByRole("link", { name }).click();
  await page.locator("#start-value").getByText(/^90\d/).waitFor();
  await page.getByLabel("Tidying", { exact: true }).press("ArrowRight");
  await until(() => /^start = .*\ntidy = 1.1\n$/.test(read().slice(longer.length)));
  release();
});

test("a route that a build refuses is not called solved", async (t) => {
  const { picture, openings } = mazeWithThreeOpenings({ cells: 80, pitch: 12, wall: 6 });
  const ends = `start = [${openings[0]}]\nfinish = [${openings[2]}]\n`;
  const { page, write, run } = await openPhoto(t, ends, picture);
  await verdict(page, "warning");
  write(BARE.replace("letter", "a5") + ends);
  const refusal = await verdict(page, "refused");
  await route(page);
  const built = run("build book.toml --no-cache");
  assert.equal(built.status, 1);
  const [flaw] = built.stderr.match(/the corridors would print only .*/);
  assert.ok(refusal.includes(flaw), refusal);
});

test("a route that is in doubt has a warning", async (t) => {
  const { page } = await openPhoto(t, "start = [321, 126]\nfinish = [904, 858]\n");
  await verdict(page, "solved");
  await page.getByLabel("Ink sensitivity").fill("0");
  assert.match(await verdict(page, "warning"), /walls are very faint/);
});

test("the verdict follows the book's size, the child's age and the rest of the spec", async (t) => {
  const { page, write } = await openPhoto(t);
  await verdict(page, "solved");
  write(BARE.replace("age = 7", "age = 3"));
  assert.match(await verdict(page, "warning"), /a child of 3 needs 15 mm/);
  write(BARE.replace("age = 7", "age = 4").replace("letter", "a5"));
  await page.locator("#verdict.warning").getByText("a child of 4").waitFor();
  const widthIn = (text) => text.match(/about [\d.]+ mm/)[0];
  assert.equal(widthIn(await verdict(page, "warning")), widthIn(await page.locator("#notice-spec").textContent()));
  write(BARE.replace("letter", "lettuce"));
  await page.locator("#verdict.warning").getByText("cannot be checked").waitFor();
});

test("no old verdict is shown while a new one is worked out", async (t) => {
  const { page } = await openPhoto(t);
  await verdict(page, "solved");
  const releaseVerdict = await holdBack(page, "**/verdict");
  const asked = page.waitForRequest("**/verdict");
  await clickPhoto(page, 904, 858);
  await asked;
  assert.equal(await page.locator("#verdict").textContent(), "Checking…");

  // That verdict will be good, but it comes after another change.
  const releaseSolver = await holdBack(page, "**/solve");
  await clickPhoto(page, 1190, 10);
  const answered = page.waitForResponse("**/verdict");
  releaseVerdict();
  assert.equal((await (await answered).json()).outcome, "sound");
  assert.equal(await page.locator("#verdict").textContent(), "Checking…");
  releaseSolver();
  await verdict(page, "refused");
});

test("a refusal rings its places, and in any window it is in view and off the photo", async (t) => {
  const { picture, openings } = mazeWithThreeOpenings();
  const { page } = await openPhoto(t, "", picture);
  assert.match(await verdict(page, "refused"), /3 possible openings/);
  const rings = await page.locator("#places .place").evaluateAll((all) => all.map((ring) => ring.getAttribute("transform")));
  assert.equal(rings.length, 3);
  rings.forEach((ring, i) => assertNear(ring, openings[i], 20));

  await page.getByText("1 mistake to mend").click();
  for (const window of WINDOWS) {
    await page.setViewportSize(window);
    await screenshot(page, `a refusal at ${window.width}`);
    for (const part of ["#canvas", "#verdict"]) assert.ok(await isInView(page.locator(part)), `${part} at ${window.width}`);
  }
  await clickPhoto(page, ...openings[0]);
  await clickPhoto(page, ...openings[2]);
  await verdict(page, "solved");
  assert.equal(await page.locator("#places .place").count(), 0);
});

test("a double click, or Enter twice, places one end", async (t) => {
  const { page, read } = await openPhoto(t);
  await clickPhoto(page, 904, 858, { clickCount: 2 });
  await page.locator("#canvas").press("Enter");
  await page.getByText("The start is there already.").waitFor();
  await verdict(page, "solved");
  assert.equal(await page.locator("#finish-value").textContent(), "Automatic");
  await until(() => /^start = .*\n$/.test(read().slice(BARE.length)));
});

test("a crop is dragged, clicked or typed, and reset", async (t) => {
  const { page, read } = await openPhoto(t);
  const tool = page.getByRole("radio", { name: "Crop" });
  const saved = () => read().slice(BARE.length);
  const reset = async () => {
    await page.getByRole("button", { name: "Use the whole photo" }).click();
    await until(() => !saved());
  };
  await tool.check();
  await page.mouse.move(...(await onScreen(page, 100, 40)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, 1300, 950)));
  await page.mouse.up();
  assert.match(await until(saved), /^crop = \[\d+, \d+, \d+, \d+\]\n$/);
  assertNear(saved(), [100, 40, 1099, 910], 4);
  await verdict(page, "solved");
  await screenshot(page, "a crop");
  await reset();

  await tool.check();
  await clickPhoto(page, 200, 990);
  await clickPhoto(page, 10, 900, { clickCount: 2 });
  assertNear(await until(saved), [10, 900, 190, 90], 4);
  assert.match(await verdict(page, "refused"), /no maze was found/);
  await reset();

  await tool.check();
  await clickPhoto(page, 600, 500);
  for (const key of ["Escape", "Shift+ArrowLeft", "Enter", "Shift+ArrowLeft", "Shift+ArrowUp", "Enter"]) await page.keyboard.press(key);
  assertNear(await until(saved), [500, 450, 50, 50], 4);
});

test("a value that the spec may not have is shown as it is written, and can be mended", async (t) => {
  const { page, read } = await openPhoto(t, 'sensitivity = 7\ninvert = "yes"\nstart = [1]\n');
  assert.match(await verdict(page, "refused"), /sensitivity cannot be 7/);
  assert.deepEqual(await page.locator("output.mistake, select.mistake :checked").allTextContents(), ["[1]", "7", '"yes"']);
  await screenshot(page, "values out of range");
  await page.getByRole("button", { name: "Choose the sensitivity automatically" }).click();
  await page.getByRole("button", { name: "Find the start automatically" }).click();
  await page.getByLabel("Walls").selectOption("");
  await verdict(page, "solved");
  await until(() => read() === BARE);
});

test("the view carries on when bookc runs again, with the clicks made meanwhile", async (t) => {
  const { page, read, write, stop, startAgain } = await openPhoto(t);
  await stop();
  await clickPhoto(page, 904, 858);
  await page.getByText("bookc has stopped").waitFor();
  assert.ok(await isInView(page.locator("#canvas")));
  await startAgain();
  await verdict(page, "solved");
  assertNear(await route(page), [904, 858], 25);
  assertNear(await until(() => read().slice(BARE.length)), [904, 858], 3);
  await page.locator(".notice").waitFor({ state: "detached" });

  await stop();
  await clickPhoto(page, 321, 126);
  write(`${BARE}tidy = 1.2\n`);
  await startAgain();
  await page.locator("#tidy-value").getByText("1.2").waitFor();
  await page.getByText("newer edit on disk").waitFor();
  assert.equal(read(), `${BARE}tidy = 1.2\n`);
});

test("solve --serve gives lines that work in a spec, by keyboard", async (t) => {
  const files = { "books/photos/maze.jpg": SAMPLE_PHOTO };
  const { page, write, run } = await open(t, { command: "solve books/photos/maze.jpg --serve --tidy 1.5", files });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await verdict(page, "solved");
  assert.ok(await page.getByRole("button", { name: "Download PDF" }).isHidden());
  const pasteInto = async (spec) => {
    const lines = await page.evaluate(() => navigator.clipboard.readText());
    write(`[child]\nname = "Ella"\nage = 7\n${lines}`, spec);
    assert.equal(run(`check ${spec}`).status, 0, lines);
    return lines;
  };
  await page.getByRole("button", { name: "Copy the lines" }).press("Enter");
  await page.getByText("Copied the lines.").waitFor();
  for (const spec of ["books/a.toml", "far/away/b.toml"]) await pasteInto(spec);

  await page.getByLabel("For a spec in").selectOption({ label: "books/" });
  for (const key of ["Tab", "ControlOrMeta+a", "ControlOrMeta+c"]) await page.keyboard.press(key);
  assert.equal(await pasteInto("books/a.toml"), '[[page]]\nkind = "photo-maze"\nphoto = "photos/maze.jpg"\ntidy = 1.5\n');
});

test("solve --serve keeps its work through a reload, and gives the solved photo", async (t) => {
  const { page, folder, run } = await open(t, { command: "solve maze.jpg --serve --tidy 1.5" });
  await route(page);
  await clickPhoto(page, 904, 858);
  await page.getByRole("button", { name: "Use the usual tidying" }).click();
  await page.reload();
  assertNear(await route(page), [904, 858], 25);
  const [, x, y] = (await page.locator("#lines").inputValue()).match(/maze.jpg"\nstart = \[(\d+), (\d+)\]\n$/);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download the solved photo" }).click()]);
  assert.equal(download.suggestedFilename(), "maze-solved.jpg");
  assert.equal(run(`solve maze.jpg --start ${x},${y}`).status, 0);
  assert.ok(readFileSync(await download.path()).equals(readFileSync(join(folder, "out/maze-solved.jpg"))));
});
