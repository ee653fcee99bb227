// No input and no order of calls leaves the module broken, or lets its memory grow.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assemble, check, diff, init, open, openArchive, scan, stats, UnshadeError } from "unshade";
import { quiet, read, seeded, watchInstances } from "./support.js";

const instances = watchInstances();
await init();
const memorySize = () => instances.at(-1).exports.memory.buffer.byteLength;
const FILES = [
  "spirv/particles.spv",
  "dxil/ps_buffer_layouts.debug.dxil",
  "dxbc/ps_level9.dxbc",
  "fxc/fog.od.dxbc",
  "smolv/cs_atomics.v1.smolv",
  "embedded/slim.pdb",
  "archives/effect_2.fxo",
  "archives/engine.bin",
];

test("memory does not grow with the number of shaders, even if all are kept", async () => {
  const bytes = read("dxil/ps_buffer_layouts.debug.dxil");
  const shaders = [];
  const openSome = async (count) => {
    for (let i = 0; i < count; i++) shaders.push(await open(bytes));
    for (const shader of shaders.slice(-100)) shader.reflect();
  };
  await openSome(200);
  const size = memorySize();
  await openSome(10_000);
  assert.equal(memorySize(), size);
  assert.equal(shaders[0].list(), shaders.at(-1).list());
  assert.equal(stats(shaders.slice(0, 200)).shaders, 200);
});

test("a shader does not change with the buffer that it came from", async () => {
  const bytes = read(FILES[0]);
  const expected = (await open(bytes)).list();
  const opening = open(bytes);
  bytes.fill(0);
  const shader = await opening;
  shader.bytes().fill(0);
  for (let i = 0; i < 100; i++) await open(read(FILES[2]));
  assert.equal(shader.list(), expected);
});

test("shaders and archives may be used in any order", async () => {
  const random = seeded(1);
  const members = [];
  for (let i = 0; i < 20; i++)
    for (const file of ["archives/effect_4.fxo", "archives/library.fxo", FILES[0]])
      members.push(...(await openArchive(read(file))).members);
  const known = [];
  for (let step = 0; step < 3000; step++) {
    if (step % 5 === 0) {
      const shader = await members[random(members.length)].open();
      known.push([shader, shader.bytes()]);
    }
    const [shader, bytes] = known[random(known.length)];
    assert.deepEqual(shader.bytes(), bytes);
  }
});

test("damaged input is refused, and never traps", async () => {
  const random = seeded(2);
  const count = instances.length;
  let refusals = 0;
  const attempt = async (step) => {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof UnshadeError)) throw error;
      refusals++;
    }
  };
  const damage = (bytes) => {
    for (let i = random(4); i >= 0; i--) bytes[random(bytes.length)] = [0, 0xff, 0x80, random(256)][random(4)];
    return random(8) ? bytes : bytes.subarray(0, random(bytes.length));
  };
  const verbs = ["list", "reflect", "info", "verify", "lines", "stats", "cfg", "sources", "pageData", "strip"];
  for (let round = 0; round < Number(process.env.UNSHADE_ROUNDS ?? 50); round++)
    for (const file of FILES) {
      const bytes = damage(read(file));
      await attempt(() => scan(bytes, quiet));
      const shader = await attempt(async () => (await openArchive(bytes, quiet)).members[0]?.open());
      if (!shader) continue;
      for (const verb of verbs) await attempt(() => shader[verb]());
      await attempt(() => check([shader]));
      await attempt(() => diff(shader, shader, { code: true }));
      await attempt(() => assemble(damage(Buffer.from(shader.list())), quiet));
    }
  assert.ok(refusals > 400);
  assert.equal(instances.length, count);
});

function nestedStructs(depth) {
  const levels = Array.from({ length: depth }, (_, level) => level + 1);
  return `OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpDecorate %t${depth} Block
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0
    ${levels.map((level) => `OpMemberDecorate %t${level} 0 Offset 0`).join("\n")}
    %t0 = OpTypeFloat 32
    ${levels.map((level) => `%t${level} = OpTypeStruct %t${level - 1}`).join("\n")}
    %pointer = OpTypePointer Uniform %t${depth}
    %buffer = OpVariable %pointer Uniform`;
}

test("nesting up to the limit fits the stack, and past it is refused", async () => {
  const count = instances.length;
  const deep = await open(await assemble(nestedStructs(250)));
  let depth = 0;
  for (let [member] = deep.reflect().resources; member.members; [member] = member.members) depth++;
  assert.equal(depth, 250);
  assert.deepEqual(diff(deep, deep).changes, []);
  const deeper = await open(await assemble(nestedStructs(20_000)));
  assert.throws(() => deeper.reflect(), { cause: "limit" });

  const shader = await open(read("examples/skinned.ps.dxil"));
  const withType = (levels) =>
    shader.list().replace(/^define /m, `@deep = external global ${"[1 x ".repeat(levels)}i32${"]".repeat(levels)}\n$&`);
  const assembled = await assemble(withType(250), { like: shader, force: true, ...quiet });
  assert.match((await open(assembled)).list(), /(\[1 x ){250}i32/);
  await assert.rejects(assemble(withType(100_000), { like: shader }), { cause: "limit" });
  assert.equal(instances.length, count);
});

test("after a trap, what was open still works", async () => {
  const { members } = await openArchive(read("archives/effect_4.fxo"));
  const shader = await members[0].open();
  const expected = shader.list();
  const { exports } = instances.at(-1);
  exports.bridge_run = () => {
    new Uint8Array(exports.memory.buffer).fill(0xff);
    throw new WebAssembly.RuntimeError("unreachable");
  };
  assert.throws(() => shader.list(), { name: "UnshadeError", cause: "internal" });
  assert.equal(shader.list(), expected);
  assert.equal((await members[0].open()).list(), expected);
});

test("a call that finds the engine's stack full breaks nothing", async () => {
  const shader = await open(await assemble(nestedStructs(200)));
  const expected = shader.reflect({ text: true });
  let overflows = 0;
  // Each level that unwinds leaves a little more room, so the overflow comes at many places in the call.
  const descend = (level) => {
    try {
      return descend(level + 1);
    } catch (error) {
      if (!(error instanceof RangeError) || level % 16) throw error;
      overflows++;
      return shader.reflect({ text: true });
    }
  };
  assert.equal(descend(0), expected);
  assert.ok(overflows > 1);
  assert.equal(shader.reflect({ text: true }), expected);
});
