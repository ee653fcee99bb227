// The code that browsers run. With this function gone, the package uses only what the web has, which Node has too.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { PACKAGE, read, unshade } from "./support.js";

delete process.getBuiltinModule;
const { init, open, scan } = await import("unshade");
const SHADER = read("spirv/particles.spv");

test("it starts from given bytes with no fetch, even after a failed start", async (t) => {
  const fetch = t.mock.method(globalThis, "fetch", async () => new Response("", { status: 404 }));
  await assert.rejects(open(SHADER), /unshade\.wasm: status 404/);
  await assert.rejects(init(Uint8Array.of(1)), WebAssembly.CompileError);
  await init(fs.readFileSync(path.join(PACKAGE, "dist/unshade.wasm")));
  assert.equal((await open(SHADER)).format, "spirv");
  assert.equal(fetch.mock.callCount(), 1);
});

test("a path is refused", async () => {
  await assert.rejects(open("a.spv"), { name: "TypeError", message: /only in Node/ });
});

test("a compressed shader opens, and opens again without waiting", async () => {
  const shader = await open(zlib.gzipSync(zlib.deflateSync(SHADER)));
  for (let i = 0; i < 100; i++) await open(SHADER);
  assert.deepEqual(shader.bytes(), SHADER);
});

test("embedded source is ready for the calls that cannot wait", async () => {
  const shader = await open(read("embedded/slim.pdb"));
  assert.deepEqual(shader.sourceTexts(), [read("source/embedded.hlsl"), read("source/embedded.hlsli")]);
});

test("a report has the listing", async () => {
  const shader = await open(read("embedded/full.pdb"));
  const [, packed] = /id="packed-listing">(.*?)</.exec(await shader.report());
  assert.equal(zlib.inflateSync(Buffer.from(packed, "base64")).toString(), shader.pageData().listing);
  assert.equal(shader.list({ source: true }), unshade("dis", "--source", "embedded/full.pdb").toString());
});

test("a stream that cannot be unpacked is a warning", async () => {
  const warnings = [];
  await scan(zlib.gzipSync(SHADER).subarray(0, -20), { onWarning: (warning) => warnings.push(warning.message) });
  assert.match(warnings.join(), /gzip streams are not searched/);
});

test("a bomb is refused", async () => {
  await assert.rejects(open(zlib.gzipSync(Buffer.alloc(20 << 20)), { maxInput: 1 << 20 }), { cause: "limit" });
});
