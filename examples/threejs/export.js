// The parts of an export's JSON that this example reads. Matrices are column-major.

/**
 * @typedef {object} View
 * @property {number[]} view
 * @property {{minus_one_to_one: number[]}} projection
 * @property {boolean} orthographic
 * @property {number} near
 * @property {number} [far]
 */

/**
 * @typedef {object} Shadow
 * @property {number} size
 * @property {number} intensity
 * @property {number} floor
 * @property {number} [distance] a sun's
 * @property {number} [near] a point or spot light's
 */

/**
 * @typedef {object} Light
 * @property {string} name
 * @property {"sun" | "point" | "spot"} type
 * @property {number[]} color
 * @property {number} intensity
 * @property {number[]} position
 * @property {number[]} direction
 * @property {number} [range]
 * @property {number} [inner_angle]
 * @property {number} [outer_angle]
 * @property {object} [volume]
 * @property {Shadow} [shadow]
 */

/**
 * @typedef {object} Export
 * @property {number} frame
 * @property {[number, number]} size
 * @property {View} camera
 * @property {number[]} background
 * @property {number[]} ambient
 * @property {Light[]} lights
 * @property {{name: string, model: string}[]} materials
 * @property {{cast_shadows: boolean}[]} objects
 */

export {};
