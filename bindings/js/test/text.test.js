import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { test } from "node:test";
import { assemble, check, open, openArchive, scan } from "unshade";
import { decodeText, encodeText } from "../src/text.js";
import { read, readText, seeded } from "./support.js";

test("a string that is not UTF-8 survives an edit", async () => {
  const listing = Buffer.from('OpCapability Shader\n%1 = OpString "caf\xe9 \xf0\x9f\x92\x80"\n', "latin1");
  const binary = await assemble(listing);
  const text = (await open(binary)).list();
  assert.ok(text.includes('"caf\udce9 \u{1f480}"'));
  assert.deepEqual(await assemble(text), binary);
});

test("any bytes come back from text, and only those that are not UTF-8 are escaped", () => {
  const random = seeded(3);
  const edges = [0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbb, 0xbd, 0xbf, 0xc1, 0xc2, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5];
  for (let i = 0; i < 20_000; i++) {
    const bytes = Uint8Array.from({ length: random(7) }, () => edges[random(edges.length)]);
    const text = decodeText(bytes);
    assert.deepEqual(encodeText(text), bytes);
    assert.equal(text.isWellFormed(), isUtf8(bytes));
  }
});

const littleEndian = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const bigEndian = (text) => littleEndian(text).swap16();

test("UTF-16 with a byte order mark gives what UTF-8 gives", async () => {
  const listing = 'OpCapability Shader\r\n%1 = OpString "caf\xe9 \u{1f480}"\r\n';
  const array = `const unsigned char code[] = {${(await assemble(listing)).join()}};`;
  const pixel = await open(read("examples/skinned.ps.dxil"));
  for (const encode of [littleEndian, bigEndian]) {
    assert.deepEqual(await assemble(encode(listing)), await assemble(listing));
    assert.deepEqual((await open(new Blob([encode(array)]))).bytes(), await assemble(listing));
    assert.deepEqual(
      await openArchive(encode(readText("archives/arrays.array"))),
      await openArchive(read("archives/arrays.array")),
    );
    const checkAgainst = (rootSignature) => check([pixel], { rootSignature });
    assert.deepEqual(checkAgainst(encode("CBV(b0)")), checkAgainst("CBV(b0)"));
  }
});

test("broken UTF-16 is refused by name, but any bytes can be scanned", async () => {
  const refused = { cause: "format", file: "a.txt", message: /^a\.txt: .*not valid UTF-16/ };
  await assert.rejects(assemble(littleEndian("OpNop\ud800"), { file: "a.txt" }), refused);
  await assert.rejects(open(bigEndian("OpNop").subarray(0, -1), { file: "a.txt" }), refused);
  const [{ offset }] = await scan(Buffer.concat([littleEndian("a"), read("spirv/particles.spv")]));
  assert.equal(offset, 4);
});
