// Compressed data, with Node's zlib.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { open, scan } from "unshade";
import { quiet, read, scratchFolder, unshade } from "./support.js";

const SHADER = read("spirv/particles.spv");
const gzip = zlib.gzipSync(SHADER);
const JUNK = Buffer.from("x\x9c\x1f\x8b\x08 is not a stream", "latin1");

function changed(bytes, at) {
  const copy = Buffer.from(bytes);
  copy[(at + copy.length) % copy.length] ^= 0xff;
  return copy;
}

test("a compressed shader opens", async () => {
  for (const packed of [gzip, zlib.deflateSync(SHADER), zlib.gzipSync(gzip)])
    assert.deepEqual((await open(packed)).bytes(), SHADER);
});

test("embedded source is unpacked", async () => {
  const shader = await open(read("embedded/slim.pdb"));
  assert.deepEqual(shader.sourceTexts(), [read("source/embedded.hlsl"), read("source/embedded.hlsli")]);
});

test("streams among other data, whole or damaged, give the program's finds", async (t) => {
  const withName = Buffer.concat([gzip.subarray(0, 10), Buffer.from("a.spv\0"), gzip.subarray(10)]);
  withName[3] = 8;
  const long = zlib.deflateSync(Buffer.concat([SHADER, read("embedded/full.pdb")]));
  const file = path.join(scratchFolder(t), "pack.bin");
  for (const stream of [
    gzip,
    withName,
    zlib.deflateSync(SHADER, { level: 0 }),
    changed(gzip, -6),
    changed(gzip, -2),
    changed(long, -1),
    long.subarray(0, -100),
  ]) {
    fs.writeFileSync(file, Buffer.concat([JUNK, gzip, JUNK, stream, JUNK]));
    const names = unshade("scan", "--json", file)
      .toString()
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).member);
    assert.deepEqual(
      (await scan(file, quiet)).map((find) => find.member),
      names,
    );
  }
});

test("a bomb is refused before it is unpacked", async () => {
  const bomb = zlib.gzipSync(Buffer.alloc(20 << 20));
  await assert.rejects(open(bomb, { maxInput: 1 << 20 }), { cause: "limit" });
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning.message);
  const finds = await scan(Buffer.concat([bomb, SHADER]), { maxInput: 1 << 20, onWarning });
  assert.deepEqual(finds[0].data, SHADER);
  assert.match(warnings.join("\n"), /^no more streams are searched: .*unpacks to more than \d+ bytes$/);
});

test("a file that is full of false starts is searched, or else refused quickly", async () => {
  const numbers = Buffer.alloc(1 << 20, "78010000", "hex");
  assert.deepEqual((await open(Buffer.concat([numbers, gzip]))).bytes(), SHADER);
  const blocks = Buffer.alloc(1 << 16, "789c0300", "hex");
  await assert.rejects(open(blocks), { cause: "limit", message: /only looks like/ });
});

test("streams that overlap are not all unpacked, and hide no shader after them", async (t) => {
  // Each stored block holds a zlib header, so that a stream starts before every block and runs to the chain's end.
  const chain = Buffer.alloc(7 << 13, "7801000200fdff", "hex");
  const file = Buffer.concat([chain, Buffer.from("7801ff00", "hex"), gzip]);
  const inflate = t.mock.method(zlib, "inflateSync");
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning.message);
  assert.deepEqual((await scan(file, { onWarning }))[0].data, SHADER);
  assert.deepEqual((await open(file, { onWarning })).bytes(), SHADER);
  assert.equal(warnings.filter((warning) => /streams overlap/.test(warning)).length, 2);
  assert.ok(inflate.mock.callCount() > 0 && inflate.mock.callCount() < 4096);
});

test("zstd is unpacked, or a warning says that it is not", async () => {
  // One frame with one raw block.
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  const block = zlib.deflateSync(SHADER);
  header.writeUIntLE((block.length << 3) | 1, 6, 3);
  const warnings = [];
  const finds = await scan(Buffer.concat([header, block]), { onWarning: (warning) => warnings.push(warning.message) });
  assert.deepEqual(finds[0].data, SHADER);
  if (zlib.zstdDecompressSync) assert.deepEqual([finds[0].packings, warnings], [["zstd", "zlib"], []]);
  else assert.match(warnings.join(), /zstd streams are not searched/);
});
