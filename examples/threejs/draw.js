// Runs in the browser: an ordinary three.js scene, drawn into a float target.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { createLight, fitShadow, prepareCaster } from "./lights.js";

/**
 * @typedef {object} Drawing
 * @property {Uint8Array} radiance RGBA floats, bottom row first
 * @property {number} subpixelBits
 * @property {Record<string, import("./lights.js").Allowance>} shadows by light
 */

/** @param {import("./export.js").View} view */
function createCamera(view) {
  const camera = view.orthographic ? new THREE.OrthographicCamera() : new THREE.PerspectiveCamera();
  camera.near = view.near;
  camera.applyMatrix4(new THREE.Matrix4().fromArray(view.view).invert());
  camera.updateMatrixWorld();
  camera.projectionMatrix.fromArray(view.projection.minus_one_to_one);
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
  return camera;
}

/**
 * The file's first nodes are the objects. Its lights and camera are left, since the JSON says more of them.
 * @param {string} url
 * @param {import("./export.js").Export} settings
 */
async function loadObjects(url, settings) {
  for (const { name, model } of settings.materials)
    if (model !== "pbr" && model !== "unlit") throw new Error(`cannot draw the ${model} material ${name}`);
  const nodes = (await new GLTFLoader().loadAsync(url)).scene.children.slice(0, settings.objects.length);
  const objects = new THREE.Group();
  for (const [index, node] of nodes.entries()) {
    node.traverse((mesh) => {
      if (!(mesh instanceof THREE.Mesh)) return;
      mesh.receiveShadow = true;
      if (settings.objects[index].cast_shadows && !mesh.material.transparent) prepareCaster(mesh);
    });
    objects.add(node);
  }
  return objects;
}

/**
 * @param {string} url of the .glb
 * @param {import("./export.js").Export} settings
 * @returns {Promise<Drawing>}
 */
export async function draw(url, settings) {
  const camera = createCamera(settings.camera);
  const objects = await loadObjects(url, settings);
  const bounds = new THREE.Box3().setFromObject(objects);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color().fromArray(settings.background);
  // three.js takes ambient light as irradiance.
  scene.add(objects, new THREE.AmbientLight(new THREE.Color().fromArray(settings.ambient), Math.PI));

  /** @type {Drawing["shadows"]} */
  const shadows = {};
  for (const entry of settings.lights) {
    const light = createLight(entry);
    scene.add(light);
    if (entry.shadow) shadows[entry.name] = fitShadow(light, entry.shadow, camera, bounds);
  }

  const [width, height] = settings.size;
  const renderer = new THREE.WebGLRenderer();
  const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.FloatType });
  renderer.shadowMap.enabled = true;
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  const pixels = new Float32Array(4 * width * height);
  await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height, pixels);
  const gl = renderer.getContext();
  return { radiance: new Uint8Array(pixels.buffer), subpixelBits: gl.getParameter(gl.SUBPIXEL_BITS), shadows };
}
