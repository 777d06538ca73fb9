// A view's values: loading what planes.cpp wrote, and turning it into colours.
/* exported loadView, paintImage, receivePlane */

/** @typedef {"reference" | "test" | "low" | "high" | "prediction" | "error"} Role */
/** @typedef {{name: string, values: Float32Array}} Plane */
/**
 * @typedef {object} ViewDescription
 * @property {string} name
 * @property {boolean} passed
 * @property {"linear" | "encoded" | "signed" | "ranged"} display
 * @property {number} exposure
 * @property {number} width
 * @property {number} height
 * @property {number} step a preview holds every nth pixel
 * @property {boolean} errorIsFlip
 * @property {number} [heat] in `files`
 * @property {Partial<Record<Role, {name: string, file: number}[]>>} images
 * @property {string[]} files
 */
/**
 * @typedef {object} View
 * @property {ViewDescription} description
 * @property {Partial<Record<Role, Plane[]>>} images
 * @property {HTMLImageElement | null} heat
 */

/** @type {Map<string, (base64: string) => void>} */
const planeReceivers = new Map();

/**
 * Each plane's script calls this.
 * @param {string} file
 * @param {string} base64
 */
function receivePlane(file, base64) {
  planeReceivers.get(file)?.(base64);
  planeReceivers.delete(file);
}

/**
 * @param {string} file
 * @returns {Promise<string>}
 */
function requestPlane(file) {
  return new Promise((resolve, reject) => {
    const earlier = planeReceivers.get(file);
    planeReceivers.set(file, (base64) => {
      earlier?.(base64);
      resolve(base64);
    });
    const script = document.createElement("script");
    script.src = `views/${file}`;
    script.onload = () => script.remove();
    script.onerror = () => reject(new Error(`views/${file} is missing`));
    document.head.append(script);
  });
}

/**
 * @param {string} file
 * @param {number} pixels
 */
async function loadPlane(file, pixels) {
  const text = atob(await requestPlane(file));
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const steps = new Uint8Array(await new Response(stream).arrayBuffer());
  const values = new Float32Array(pixels);
  const bits = new Int32Array(values.buffer);
  for (let i = 0, sum = 0; i < pixels; i++) {
    if (steps.length === pixels) {
      sum = (sum + steps[i]) & 255;
      values[i] = sum / 255;
    } else {
      const step = steps[i] | (steps[pixels + i] << 8) | (steps[2 * pixels + i] << 16) | (steps[3 * pixels + i] << 24);
      bits[i] = sum = (sum + step) | 0;
    }
  }
  return values;
}

/** @param {string} file */
async function loadPicture(file) {
  const picture = new Image();
  picture.src = `views/${file}`;
  await picture.decode();
  return picture;
}

/**
 * @param {ViewDescription} description
 * @returns {Promise<View>}
 */
async function loadView(description) {
  const { files, width, height } = description;
  /** @param {{name: string, file: number}} channel */
  const load = async ({ name, file }) => ({ name, values: await loadPlane(files[file], width * height) });
  const images = await Promise.all(
    Object.entries(description.images).map(async ([role, channels]) => [role, await Promise.all(channels.map(load))]),
  );
  const heat = description.heat === undefined ? null : await loadPicture(files[description.heat]);
  return { description, images: Object.fromEntries(images), heat };
}

const SRGB_STEPS = 16384;
const SRGB_BYTES = Uint8ClampedArray.from({ length: SRGB_STEPS + 1 }, (_, i) => {
  const linear = i / SRGB_STEPS;
  return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
});

/**
 * From a value to 0..255.
 * @param {View} view
 * @param {number} channel
 * @param {number} stops
 * @returns {(value: number) => number}
 */
function displayCurve(view, channel, stops) {
  const { display, exposure } = view.description;
  if (display === "linear") {
    const scale = exposure * 2 ** stops * SRGB_STEPS;
    return (value) => SRGB_BYTES[Math.round(Math.max(0, Math.min(SRGB_STEPS, value * scale)))];
  }
  // Encoded values are about the 2.2th root of light.
  const gain = 255 * 2 ** (stops / 2.2);
  if (display === "encoded") return (value) => value * gain;
  if (display === "signed") return (value) => (value / 2 + 0.5) * gain;
  let [least, most] = [Infinity, -Infinity];
  for (const value of (view.images.reference ?? view.images.test)?.[channel].values ?? []) {
    if (Number.isFinite(value)) [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  return (value) => ((value - least) / (most - least || 1)) * gain;
}

/**
 * Pixels that are not finite are cyan, as in the heat map.
 * @param {View} view
 * @param {Role} role
 * @param {number} stops
 */
function paintImage(view, role, stops) {
  const { width, height } = view.description;
  const planes = view.images[role] ?? [];
  const pixels = new ImageData(width, height);
  const bytes = pixels.data.fill(255);
  for (let c = 0; c < 3; c++) {
    const channel = planes.length < 3 ? 0 : c;
    const curve = displayCurve(view, channel, stops);
    const { values } = planes[channel];
    for (let i = 0; i < values.length; i++) bytes[4 * i + c] = curve(values[i]);
  }
  for (const { values } of planes) {
    for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) bytes.set([0, 255, 255], 4 * i);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}
