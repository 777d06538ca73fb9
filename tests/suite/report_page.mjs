// Drives the report that report_test.cpp wrote, in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
const problems = [];
page.on("pageerror", (error) => problems.push(error.message));
page.on("request", (request) => request.url().match(/^(file|data):/) || problems.push(request.url()));

const pane = (content) => page.locator(`canvas[data-content=${content}]`);
const text = (selector) => page.locator(selector).allTextContents();
const valuesOfRow = (row) => text(`#values tr:nth-child(${row}) > *`);

// From a screenshot, since a page may not read a canvas that holds an image from disk.
async function middleColor(content) {
  const { x, y, width, height } = await pane(content).boundingBox();
  const png = await page.screenshot({ clip: { x: x + width / 2, y: y + height / 2, width: 1, height: 1 } });
  return page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...context.getImageData(0, 0, 1, 1).data];
  }, [...png]);
}

try {
  await page.goto(pathToFileURL(process.argv[2]).href);
  await pane("heat").waitFor();
  const name = `</script><img src=x> & "ü" '光' <!--`;
  assert.deepEqual(await text("#cases span"), [name, "capture", "fine"], "failures come first, and names stay text");
  assert.deepEqual(await text("#name"), [name]);
  assert.equal(await page.locator("img").count(), 0);

  await page.keyboard.press("w");
  assert.deepEqual(await valuesOfRow(3), ["G", "19.5", "1234.5", "1215"]);
  assert.deepEqual(await text("#commands code"), ["goldlight probe scene.yaml 40 10", "goldlight approve"]);
  assert.deepEqual(await middleColor("heat"), [255, 250, 170, 255]);

  // Clipped at first. Six stops down, 19, 19.5 and 20 are these in sRGB.
  assert.deepEqual(await middleColor("reference"), [255, 255, 255, 255]);
  await page.locator("#exposure").fill("-6");
  assert.deepEqual(await middleColor("reference"), [148, 150, 152, 255]);

  await page.keyboard.press("2");
  assert.deepEqual(await middleColor("test"), [148, 255, 152, 255]);
  await page.keyboard.press("f");
  assert.deepEqual(await middleColor("reference"), [148, 150, 152, 255]);
  await page.keyboard.press("3");
  await page.locator("#wipe").fill("0.2");
  assert.equal((await middleColor("wipe"))[1], 255);
  await page.locator("#wipe").fill("0.8");
  assert.equal((await middleColor("wipe"))[1], 150);

  // Fitted, a quarter of the way across is x = 16. The wheel zooms about the cursor.
  await page.keyboard.press("0");
  const box = await pane("wipe").boundingBox();
  const scale = Math.min(box.width / 64, box.height / 32);
  const [x, y] = [box.x + box.width / 2 - 15.5 * scale, box.y + box.height / 2 + 0.5 * scale];
  await page.mouse.click(x, y);
  assert.deepEqual(await valuesOfRow(2), ["R", "22", "22", "0"]);
  assert.equal((await text("#commands code"))[0], "goldlight probe scene.yaml 16 16");
  for (let i = 0; i < 4; i++) await page.mouse.wheel(0, -100);
  await page.waitForFunction(`viewer.scale > ${2.4 * scale}`);
  await page.mouse.move(x + 4.9 * scale, y);
  assert.equal((await valuesOfRow(1))[0], "(18, 16)");

  await page.keyboard.press("1");
  await page.keyboard.press("j");
  await pane("prediction").waitFor();
  await page.keyboard.press("w");
  assert.deepEqual(await text("#tabs [aria-pressed=true]"), ["normal"], "the first wrong stage is shown");
  assert.deepEqual(await valuesOfRow(3), ["Y", "0.5", "-0.5", "-1", "0.2500 .. 0.7500", "-0.5"]);
  assert.match((await text("#findings"))[0], /normal-map-y explains 98% of the bad pixels, on wall: flipped/);

  await page.locator("#search").fill("FIN");
  assert.deepEqual(await text("#cases li:not([hidden]) span"), ["fine"]);
  assert.deepEqual(problems, []);
} finally {
  await browser.close();
}
