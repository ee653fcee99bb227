export { init } from "./call.js";
export { UnshadeError } from "./messages.js";
export { assemble, DebugFolder, open, openArchive, openDebugFolder, scan } from "./open.js";
export { check, diff, header, layout, stats } from "./pipeline.js";
export { Shader } from "./shader.js";
export * from "./types.js";
