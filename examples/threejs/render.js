// Draws what `goldlight export` wrote with three.js in headless Chromium, and leaves a capture of it:
//   goldlight check SUITE --set profile=threejs --renderer 'node render.js {gltf} {json} {out}'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

// The page's requests are answered from files, so nothing listens here.
const ORIGIN = "http://localhost";
const HERE = path.dirname(fileURLToPath(import.meta.url));
const THREE = fileURLToPath(new URL("..", import.meta.resolve("three")));

/** @returns {string} */
function findChromium() {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error("found no chromium on PATH: install it, or set CHROMIUM to a browser");
  return found;
}

/**
 * @param {string} url
 * @param {string} glb
 * @returns {string}
 */
function fileAt(url, glb) {
  const { pathname } = new URL(url);
  if (pathname === "/scene.glb") return glb;
  return pathname.startsWith("/three/")
    ? path.join(THREE, pathname.slice("/three/".length))
    : path.join(HERE, pathname);
}

/**
 * @param {string} glb
 * @param {import("./export.js").Export} settings
 * @returns {Promise<import("./draw.js").Drawing>}
 */
async function drawInBrowser(glb, settings) {
  // Playwright's own flags turn the browser's background networking off.
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] });
  try {
    const page = await browser.newPage();
    page.on("console", (message) => console.error(message.text()));
    await page.route(`${ORIGIN}/**`, (route) => route.fulfill({ path: fileAt(route.request().url(), glb) }));
    await page.goto(`${ORIGIN}/index.html`);
    return await page.evaluate(async (scene) => (await import("./draw.js")).draw("/scene.glb", scene), settings);
  } finally {
    await browser.close();
  }
}

/** @param {string[]} args */
async function main(args) {
  if (args.length !== 3) throw new Error("usage: node render.js SCENE.glb SCENE.json CAPTURE_DIR");
  const [glb, json, out] = args;
  /** @type {import("./export.js").Export} */
  const settings = JSON.parse(readFileSync(json, "utf8"));
  const drawing = await drawInBrowser(glb, settings);

  const manifest = {
    version: 1,
    origin: "bottom_left",
    frame: settings.frame,
    // three.js shades each surface as it draws it, so no G-buffer rounds anything.
    formats: { base_color: "f32", normal: "f32", material: "f32", depth: "d24", accumulation: "f32" },
    subpixel_bits: drawing.subpixelBits,
    shadows: drawing.shadows,
    images: { radiance: { file: "radiance.bin", raw: "rgba32f", size: settings.size } },
  };
  mkdirSync(out, { recursive: true });
  writeFileSync(path.join(out, "radiance.bin"), drawing.radiance);
  // JSON is YAML too.
  writeFileSync(path.join(out, "capture.yaml"), JSON.stringify(manifest, null, 2));
}

main(process.argv.slice(2)).catch((error) => {
  console.error(`render.js: ${error.message}`);
  process.exitCode = 2;
});
