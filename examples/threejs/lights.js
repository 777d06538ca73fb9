// An export's lights as three.js's own, with its own shadow maps.
import * as THREE from "three";

/** @typedef {THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight} Light */
/** @typedef {{filter: number, texel?: number}} Allowance what the manifest says of a light's shadow */

// three.js has one map for the sun, where the export has several splits.
const SUN_MAP_SIZE = 4096;
// Its taps lie within one texel and are bilinear, as those of a 3 x 3 filter are.
const FILTER = 3;
// A slope-scaled depth bias of that filter's reach, in texels. Unlike `normalBias`, it serves back faces too.
const BIAS = { polygonOffset: true, polygonOffsetFactor: 3, polygonOffsetUnits: 4 };

/** @param {THREE.Mesh<THREE.BufferGeometry, THREE.Material>} mesh */
export function prepareCaster(mesh) {
  mesh.castShadow = true;
  // By default only back faces cast, so a plane that faces the light would not.
  mesh.material.shadowSide = THREE.DoubleSide;
  mesh.customDepthMaterial = new THREE.MeshDepthMaterial(BIAS);
  mesh.customDistanceMaterial = new THREE.MeshDistanceMaterial(BIAS);
}

/**
 * @param {import("./export.js").Light} entry
 * @returns {Light}
 */
export function createLight(entry) {
  if (entry.volume) throw new Error(`cannot draw the volume of ${entry.name}`);
  const color = new THREE.Color().fromArray(entry.color);
  const position = new THREE.Vector3().fromArray(entry.position);
  if (entry.type === "point") {
    const point = new THREE.PointLight(color, entry.intensity, entry.range);
    point.position.copy(position);
    return point;
  }
  const { inner_angle: inner = 0, outer_angle: outer = 45 } = entry;
  const light =
    entry.type === "sun"
      ? new THREE.DirectionalLight(color, entry.intensity)
      : new THREE.SpotLight(color, entry.intensity, entry.range, THREE.MathUtils.degToRad(outer), 1 - inner / outer);
  light.position.copy(position);
  // As a child, the target moves with the light.
  light.target.position.fromArray(entry.direction);
  light.add(light.target);
  return light;
}

/**
 * The box, in another view's space, around what the camera sees up to a depth.
 * @param {THREE.PerspectiveCamera | THREE.OrthographicCamera} camera
 * @param {number} distance
 * @param {THREE.Matrix4} toOtherView
 */
function seenBox(camera, distance, toOtherView) {
  const box = new THREE.Box3();
  for (const [x, y] of [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1],
  ]) {
    const near = new THREE.Vector3(x, y, -1).applyMatrix4(camera.projectionMatrixInverse);
    const far =
      camera instanceof THREE.PerspectiveCamera
        ? near.clone().multiplyScalar(distance / camera.near)
        : near.clone().setZ(-distance);
    for (const corner of [near, far])
      box.expandByPoint(corner.applyMatrix4(camera.matrixWorld).applyMatrix4(toOtherView));
  }
  return box;
}

/**
 * @param {THREE.DirectionalLight} sun
 * @param {number} distance
 * @param {THREE.PerspectiveCamera | THREE.OrthographicCamera} camera
 * @param {THREE.Box3} bounds of every object
 * @returns {number} a texel's width in metres
 */
function fitSun(sun, distance, camera, bounds) {
  const margin = 0.1;
  sun.updateMatrixWorld();
  sun.shadow.updateMatrices(sun);
  const view = sun.shadow.camera;
  const casters = bounds.clone().applyMatrix4(view.matrixWorldInverse).expandByScalar(margin);
  const { min, max } = seenBox(camera, distance, view.matrixWorldInverse).expandByScalar(margin).intersect(casters);
  Object.assign(view, {
    left: min.x,
    right: max.x,
    bottom: min.y,
    top: max.y,
    near: -casters.max.z,
    far: -casters.min.z,
  });
  sun.shadow.mapSize.setScalar(SUN_MAP_SIZE);
  return Math.max(max.x - min.x, max.y - min.y) / SUN_MAP_SIZE;
}

/**
 * @param {Light} light
 * @param {import("./export.js").Shadow} shadow
 * @param {THREE.PerspectiveCamera | THREE.OrthographicCamera} camera
 * @param {THREE.Box3} bounds of every object
 * @returns {Allowance}
 */
export function fitShadow(light, shadow, camera, bounds) {
  light.castShadow = true;
  light.shadow.intensity = shadow.intensity * (1 - shadow.floor);
  light.shadow.mapSize.setScalar(shadow.size);
  /** @type {Allowance} */
  const allowance = { filter: FILTER };
  if (light instanceof THREE.DirectionalLight) {
    allowance.texel = fitSun(light, shadow.distance ?? 0, camera, bounds);
  } else {
    // A 24-bit depth map needs a near plane well clear of 0. The light's range, if any, replaces `far`.
    light.shadow.camera.near = Math.max(shadow.near ?? 0, 0.05);
    // A cube's taps compare distances, which vary even along a wall with no slope in the map. This is two
    // texels at 4 m from the light, and enough from 1.5 m on.
    if (light instanceof THREE.PointLight) light.shadow.bias = -light.shadow.camera.near / shadow.size;
    light.shadow.camera.far = bounds.distanceToPoint(light.position) + bounds.getSize(new THREE.Vector3()).length();
  }
  light.shadow.camera.updateProjectionMatrix();
  return allowance;
}
