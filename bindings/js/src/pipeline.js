// The functions that take several shaders.
import { Call } from "./call.js";
import { openingOf, shown } from "./shader.js";
/** @import * as Options from "./generated/options.js" */
/** @import * as Records from "./generated/records.js" */
/** @import { Shader, Shown } from "./shader.js" */

/** @param {string} verb @param {Iterable<Shader>} shaders @param {object} [options] */
function run(verb, shaders, options) {
  const openings = [...shaders].map(openingOf);
  return new Call(verb, { shaders: openings.map((each) => each.opened) }, options, openings[0]).run();
}

/**
 * Whether the stages of a pipeline fit each other, and a root signature. A misfit is a finding, and throws nothing.
 * @template {boolean} [AsText=false] @param {Iterable<Shader>} shaders @param {Options.Check<AsText>} [options]
 * @returns {Shown<AsText, Records.Findings>}
 */
export function check(shaders, options) {
  return shown(run("check", shaders, options), options);
}

/**
 * The descriptor sets or root signature that the stages need together.
 * @template {boolean} [AsText=false] @param {Iterable<Shader>} shaders @param {Options.Layout<AsText>} [options]
 * @returns {Shown<AsText, Records.Layout>}
 */
export function layout(shaders, options) {
  return shown(run("layout", shaders, options), options);
}

/**
 * A C header with the shaders' buffers and bindings.
 * @param {Iterable<Shader>} shaders @param {Options.Header} [options] @returns {string}
 */
export function header(shaders, options) {
  return run("header", shaders, options).output;
}

/**
 * What changed between two builds of a shader.
 * @template {boolean} [AsText=false] @param {Shader} before @param {Shader} after
 * @param {Options.Diff<AsText>} [options] @returns {Shown<AsText, Records.Changes>}
 */
export function diff(before, after, options) {
  return shown(run("diff", [before, after], options), options);
}

/**
 * The instructions of all the shaders, by operation and by class.
 * @template {boolean} [AsText=false] @param {Iterable<Shader>} shaders
 * @param {Options.TotalStats<AsText>} [options] @returns {Shown<AsText, Records.Stats>}
 */
export function stats(shaders, options) {
  return shown(run("totalStats", shaders, options), options);
}
