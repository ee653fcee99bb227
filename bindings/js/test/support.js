import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PACKAGE = path.join(ROOT, "bindings/js");
export const FIXTURES = path.join(ROOT, "tests/fixtures");
export const PROGRAM = path.resolve(process.env.UNSHADE ?? path.join(ROOT, "build/test/unshade"));
export const quiet = { onWarning() {} };

export const pathOf = (name) => path.join(FIXTURES, name);
export const read = (name) => new Uint8Array(fs.readFileSync(pathOf(name)));
export const readText = (name) => fs.readFileSync(pathOf(name), "utf8");

/** What the program writes, when it is run among the fixtures. */
export function unshade(...words) {
  const { stdout, stderr, error } = spawnSync(PROGRAM, words, { cwd: FIXTURES, maxBuffer: 1 << 28 });
  if (error || !stdout.length) throw error ?? new Error(`unshade ${words.join(" ")} wrote nothing: ${stderr}`);
  return stdout;
}

/** Runs a module's text in a new process, in which "unshade" is this package. */
export function runScript(text, { flags = [], cwd = PACKAGE } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, "--input-type=module"], {
    input: text,
    cwd,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${text}\n${stderr}`);
  return { stdout, stderr };
}

export function scratchFolder(test) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "unshade-"));
  test.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives a function whose results, from 0 up to its argument, depend only on the seed. */
export function seeded(seed) {
  return (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

/** Records each instance of the module that is made from now on. */
export function watchInstances() {
  const instances = [];
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, given) {
      // A copy of the exports, so that a test can replace one.
      const instance = { exports: { ...new Instance(...given).exports } };
      instances.push(instance);
      return instance;
    },
  });
  return instances;
}
