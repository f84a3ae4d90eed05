// The preview in real headless Chromium. With SCREENSHOTS set to a folder, each test leaves its last view there.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { BOOKC, REPOSITORY, findChromium } from "./programs.js";

const PHOTO_WIDTH = 1200;
const SPEC = `# Ella's book.
[child]
name   = "Ella"  # Not Ellie.
age = 7

[book]
theme = "ocean"
ramp = false

[[page]]
kind = "maze"
repeat = 2

[[page]]
kind = "photo-maze"
photo = "maze.jpg" # From Grandpa.
`;

let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

/** Starts bookc in a new folder, and opens its page. No test may cause a script error or a foreign request. */
async function open(t, command = ["serve", "book.toml"], spec = SPEC) {
  const folder = mkdtempSync(join(tmpdir(), "bookc-"));
  const file = join(folder, "book.toml");
  const options = { cwd: folder, env: { ...process.env, BOOKC_CACHE: join(folder, "cache") } };
  writeFileSync(file, spec);
  copyFileSync(join(REPOSITORY, "books/photos/kitchen-table.jpg"), join(folder, "maze.jpg"));
  const bookc = spawn(BOOKC, [...command, "--port", "0"], options);
  const exited = once(bookc, "exit");
  let said = "";
  bookc.stderr.on("data", (text) => (said += text));
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const faults = [];
  t.after(async () => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${t.name}.png`) });
    await page.close();
    bookc.kill();
    await exited;
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const [address] = await until(() => said.match(/http:\S+\//));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith("http") && !request.url().startsWith(address) && faults.push(request.url()));
  await page.goto(address);
  const run = (...words) => spawnSync(BOOKC, words, options).status;
  return { page, folder, bookc, run, read: () => readFileSync(file, "utf8"), write: (text) => writeFileSync(file, text) };
}

async function until(look) {
  for (let tries = 0; tries < 1200; tries++) {
    const found = await look();
    if (found) return found;
    await sleep(50);
  }
  assert.fail(`never came true: ${look}`);
}

/** The SVG of a page, once the browser has drawn it. */
async function drawing(page, number) {
  const image = page.locator(`#page-${number} img`);
  await image.scrollIntoViewIfNeeded();
  await until(() => image.evaluate((image) => image.complete && image.naturalWidth > 0));
  return image.evaluate(async (image) => (await fetch(image.src)).text());
}

const route = (page) => page.locator("#easel:not([hidden]) #route[points]:not([hidden])").getAttribute("points");

async function clickPhoto(page, x, y) {
  const box = await page.locator("#easel").boundingBox();
  await page.mouse.click(box.x + (x * box.width) / PHOTO_WIDTH, box.y + (y * box.width) / PHOTO_WIDTH);
}

function assertNear(text, [x, y], within) {
  const [foundX, foundY] = text.match(/[\d.]+/g).map(Number);
  assert.ok(Math.hypot(foundX - x, foundY - y) < within, `${text.slice(0, 40)} is not near ${x},${y}`);
}

test("a save refreshes the pages, and a mistake leaves the last good ones", async (t) => {
  const { page, write } = await open(t);
  const first = await drawing(page, 4);
  const [left, right] = await Promise.all([2, 3].map((number) => page.locator(`#page-${number}`).boundingBox()));
  assert.ok(left.y === right.y && left.x < right.x);

  const title = "<img src=x onerror=alert(1)> &amp;";
  const titled = SPEC.replace("repeat = 2", `repeat = 2\ntitle = "${title}"`);
  write(titled);
  await page.locator("#page-4 figcaption").getByText(title).waitFor();
  const second = await drawing(page, 4);
  assert.notEqual(second, first);

  write(titled.replace("repeat = 2", 'shape = "<b>unicorn"'));
  await page.getByRole("alert").getByText('shape = "<b>unicorn"').waitFor();
  assert.equal(await drawing(page, 4), second);
  assert.ok(await page.getByRole("button", { name: "Download PDF" }).isDisabled());
  assert.equal(await page.locator("#messages b, figcaption img").count(), 0);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "a mistake.png") });

  write(SPEC);
  await page.locator(".notice.error").waitFor({ state: "detached" });
  assert.equal(await drawing(page, 4), first);
});

test("answers, guides and the PDF", async (t) => {
  const { page, folder, run } = await open(t, undefined, `${SPEC}\n[print]\nprinter = "shop"\n`);
  const plain = await drawing(page, 4);
  await page.getByLabel("Answers", { exact: true }).check();
  assert.ok(!plain.includes('stroke="#e8384f"') && (await drawing(page, 4)).includes('stroke="#e8384f"'));
  await page.getByLabel("Trim guides").check();
  assert.deepEqual([plain, await drawing(page, 4)].map((svg) => svg.match(/width="(.*?)"/)[1]), ["215.9mm", "222.25mm"]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download PDF" }).click()]);
  assert.equal(run("build", "book.toml", "--no-cache"), 0);
  assert.equal(download.suggestedFilename(), "book.pdf");
  assert.ok(readFileSync(await download.path()).equals(readFileSync(join(folder, "out/book.pdf"))));
});

test("one page gets another puzzle, by keyboard", async (t) => {
  const { page, read } = await open(t);
  const [fourth, fifth] = [await drawing(page, 4), await drawing(page, 5)];
  const button = page.getByRole("button", { name: "Another puzzle for page 5" });
  const isFocused = () => button.evaluate((button) => button === document.activeElement);
  await until(() => page.keyboard.press("Tab").then(isFocused));
  await page.keyboard.press("Enter");
  await page.getByText("Page 5 has another puzzle.").waitFor();
  assert.equal(read(), SPEC.replace("repeat = 2", "repeat = 2\nreroll = [0, 1]"));
  assert.equal(await drawing(page, 4), fourth);
  assert.notEqual(await drawing(page, 5), fifth);
  assert.ok(await isFocused());
});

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
  const { page, read } = await open(t, undefined, `${SPEC}start = [400, 160]\nfinish = [401, 160]\n`);
  await page.getByRole("link", { name: "maze.jpg" }).press("Enter");
  await page.locator("#verdict.refused").waitFor();
  await page.locator("#easel").focus();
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

test("the view keeps its photo and its settings while the book lags behind", async (t) => {
  const { page, read, write, folder } = await open(t);
  await page.getByRole("link", { name: "maze.jpg" }).click();
  await route(page);
  copyFileSync(join(folder, "maze.jpg"), join(folder, "other.jpg"));
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const holding = page.waitForRequest("**/state/**");
  await page.route("**/state/**", (request) => held.then(() => request.continue()));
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

test("solve --serve shows just the photo", async (t) => {
  const { page, read, bookc } = await open(t, ["solve", "maze.jpg", "--serve", "--tidy", "1.5"]);
  await route(page);
  await clickPhoto(page, 904, 858);
  await page.locator("#snippet").getByText(/photo = "maze.jpg"\s+start = \[90\d, 85\d\]\s+tidy = 1.5/).waitFor();
  await until(async () => parseFloat(await route(page)) > 800);
  assert.ok(await page.getByRole("button", { name: "Download PDF" }).isHidden());
  assert.equal(read(), SPEC);
  bookc.kill();
  await page.getByText("bookc has stopped").waitFor();
});
