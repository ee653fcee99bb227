import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { test } from "node:test";
import { assemble, open } from "unshade";
import { decodeText, encodeText } from "../src/text.js";
import { seeded } from "./support.js";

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
