// node web_test.mjs PAGE [SCREENSHOT]: plays the web sample with real clicks in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const [file, screenshot] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
try {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const restsAt = (crates, height) =>
    page.waitForFunction((title) => document.title === title, `Thud: ${crates} crates at rest, ${height} px high`);

  await page.goto(pathToFileURL(file).href);
  await restsAt(10, 256);

  // Onto the top of the pyramid.
  await page.mouse.click(245, 200);
  await restsAt(11, 320);

  // And off it again.
  await page.mouse.move(245, 240);
  await page.mouse.down();
  await page.mouse.move(245, 100, { steps: 5 });
  await page.mouse.move(600, 100, { steps: 10 });
  await page.mouse.move(600, 490, { steps: 10 });
  await page.waitForTimeout(500);
  await page.mouse.up();
  await restsAt(11, 256);

  if (screenshot) await page.screenshot({ path: screenshot });
  assert.deepEqual(errors, []);
  console.log("The web sample stacks and drags.");
} finally {
  await browser.close();
}
