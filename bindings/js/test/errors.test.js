import assert from "node:assert/strict";
import { test } from "node:test";
import { assemble, check, diff, open, Shader, UnshadeError } from "unshade";
import { pathOf, read, runScript } from "./support.js";

const PIXEL = "examples/skinned.ps.dxil";

test("a damaged binary gives the cause and the offset", async () => {
  const error = await open(read(PIXEL).subarray(0, 100), { file: "cut.dxil" }).catch((thrown) => thrown);
  assert.ok(error instanceof UnshadeError && error instanceof Error);
  assert.deepEqual([error.cause, error.file, error.offset, error.line], ["malformed", "cut.dxil", 24, undefined]);
  assert.equal(error.message, `cut.dxil: offset 0x18: ${error.reason}`);
  await assert.rejects(open(new Uint8Array()), { name: "UnshadeError" });
});

test("a wrong listing gives the line and the column", async () => {
  await assert.rejects(assemble("OpCapability Shader\r\nOpMemoryModel Wrong GLSL450\r\n"), {
    line: 2,
    column: 15,
    offset: undefined,
    message: /^line 2, column 15: .*Wrong/,
  });
});

test("limits pass from open to later calls, and advice names the option as JavaScript does", async () => {
  const shader = await open(read(PIXEL), { maxOutput: 100 });
  assert.throws(() => shader.list(), { cause: "limit", advice: /maxOutput/ });
  assert.ok(shader.list({ maxOutput: 1 << 20 }).length > 100);
  await assert.rejects(open(read(PIXEL), { maxInput: 100 }), { cause: "limit", message: /maxInput/ });
});

/** Its digest is wrong, so an edit is refused unless it is forced. */
function tampered() {
  const bytes = read(PIXEL);
  bytes[4] ^= 1;
  return bytes;
}

test("warnings go to the call's handler, or else to the shader's", async () => {
  const [ofShader, ofCall] = [[], []];
  const shader = await open(tampered(), { file: "a.dxil", onWarning: (warning) => ofShader.push(warning) });
  assert.throws(() => shader.strip(), { cause: "digest", advice: /force/ });
  shader.strip({ force: true });
  shader.strip({ force: true, onWarning: (warning) => ofCall.push(warning) });
  assert.match(ofShader[0].message, /^a\.dxil: .*digest/);
  assert.deepEqual(ofCall, ofShader);
});

test("a warning with no handler is printed", () => {
  const { stderr } = runScript(`import { open } from "unshade";
    import fs from "node:fs";
    const bytes = fs.readFileSync(${JSON.stringify(pathOf(PIXEL))});
    bytes[4] ^= 1;
    (await open(bytes)).strip({ force: true });`);
  assert.match(stderr, /UnshadeWarning: .*digest/);
});

test("a handler may throw, or make calls of its own", async () => {
  const shader = await open(tampered());
  const expected = shader.strip({ force: true, onWarning() {} });
  assert.deepEqual(shader.strip({ force: true, onWarning: () => shader.list() }), expected);
  assert.throws(() => shader.strip({ force: true, onWarning: () => assert.fail("stop") }), /stop/);
  const options = {
    get force() {
      return shader.reflect().format === "dxil";
    },
    onWarning() {},
  };
  assert.deepEqual(shader.strip(options), expected);
});

test("a value of the wrong type is a TypeError that names it", async () => {
  const shader = await open(read(PIXEL));
  const mistakes = [
    [() => shader.list({ raw_id: true }), /no option 'raw_id'/],
    [() => shader.list({ offsets: "yes" }), /offsets must be true or false/],
    [() => shader.list("offsets"), /must be an object/],
    [() => shader.list({ maxOutput: -1 }), /maxOutput must be a whole number/],
    [() => shader.list({ shader: 8 }), /shader must be an opened shader/],
    [() => shader.list({ onWarning: 1 }), /onWarning/],
    [() => shader.rebind({ albedo: {} }), /move must be a string/],
    [() => shader.setPart("PRIV", [1]), /data must be an ArrayBuffer/],
    [() => check([read(PIXEL)]), /a shader is needed/],
    [() => diff(shader, Object.create(shader)), /a shader is needed/],
    [() => new Shader(8), /open/],
    [() => open(null), /ArrayBuffer/],
    [() => assemble("", { like: {} }), /a shader is needed/],
  ];
  for (const [mistake, message] of mistakes)
    await assert.rejects(async () => mistake(), { name: "TypeError", message });
  assert.throws(() => check([]), { cause: "argument" });
  assert.throws(() => shader.getPart("A\0B"), { cause: "argument" });
});
