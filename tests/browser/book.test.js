// The preview's spreads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SPEC, open, screenshot, until } from "./preview.js";

/** The SVG of a page, once the browser has drawn it. */
async function drawing(page, number) {
  const image = page.locator(`#page-${number} img`);
  await image.scrollIntoViewIfNeeded();
  await until(() => image.evaluate((image) => image.complete && image.naturalWidth > 0));
  return image.evaluate(async (image) => (await fetch(image.src)).text());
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
  await screenshot(page, "a mistake");

  write(SPEC);
  await page.locator(".notice.error").waitFor({ state: "detached" });
  assert.equal(await drawing(page, 4), first);
});

test("answers, guides and the PDF", async (t) => {
  const { page, folder, run } = await open(t, { spec: `${SPEC}\n[print]\nprinter = "shop"\n` });
  const plain = await drawing(page, 4);
  await page.getByLabel("Answers", { exact: true }).check();
  assert.ok(!plain.includes('stroke="#e8384f"') && (await drawing(page, 4)).includes('stroke="#e8384f"'));
  await page.getByLabel("Trim guides").check();
  assert.deepEqual([plain, await drawing(page, 4)].map((svg) => svg.match(/width="(.*?)"/)[1]), ["215.9mm", "222.25mm"]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download PDF" }).click()]);
  assert.equal(run("build book.toml --no-cache").status, 0);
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

test("another puzzle changes that page and its answer, and nothing else", async (t) => {
  const spec = `[child]
name = "Ella"
age = 3

[book]
cover = false
examples = false
answers_per_page = 1

[[page]]
kind = "maze"
repeat = 3

[[page]]
kind = "number-path"
repeat = 6
`;
  const { page } = await open(t, { spec });
  const look = () =>
    page.locator("figure img").evaluateAll((images) => Promise.all(images.map(async ({ alt, src }) => ({ alt, svg: await (await fetch(src)).text() }))));
  const buttons = page.getByRole("button", { name: /^Another puzzle/ });
  await buttons.first().waitFor();
  const puzzles = await buttons.evaluateAll((all) => all.map((button) => Number(button.ariaLabel.match(/\d+/))));
  let before = await look();
  const answers = before.flatMap(({ alt }, i) => (alt.includes("Answers") ? [i + 1] : []));
  assert.deepEqual([puzzles.length, answers.length], [9, 9]);

  for (const [i, number] of puzzles.entries()) {
    await buttons.nth(i).click();
    await page.getByText(`Page ${number} has another puzzle.`).waitFor();
    const after = await look();
    const changed = after.flatMap(({ svg }, at) => (svg === before[at].svg ? [] : [at + 1]));
    assert.deepEqual(changed, [number, answers[i]]);
    assert.deepEqual(...[after, before].map((pages) => pages.map(({ alt }) => alt)));
    before = after;
  }
});

test("a grid and a picture puzzle each get another", async (t) => {
  const kinds = ["sudoku", "mosaic", "dot-to-dot", "spot-the-difference"];
  const pages = kinds.map((kind) => `[[page]]\nkind = "${kind}"\n`).join("");
  const spec = `[child]\nname = "Ella"\nage = 8\n[book]\ncover = false\nexamples = false\n${pages}`;
  const { page } = await open(t, { spec });
  const buttons = page.getByRole("button", { name: /^Another puzzle/ });
  await buttons.first().waitFor();
  const numbers = await buttons.evaluateAll((all) => all.map((button) => Number(button.ariaLabel.match(/\d+/))));
  assert.equal(numbers.length, kinds.length);
  for (const [i, number] of numbers.entries()) {
    const before = await drawing(page, number);
    await buttons.nth(i).click();
    await page.getByText(`Page ${number} has another puzzle.`).waitFor();
    assert.notEqual(await drawing(page, number), before);
  }
});
