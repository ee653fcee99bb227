// Each verb gives what the program gives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import * as library from "unshade";
import { Instance } from "../src/instance.js";
import { camelCase } from "../src/messages.js";
import { FIXTURES, PACKAGE, pathOf, PROGRAM, quiet, read, readText, scratchFolder, unshade } from "./support.js";

const { assemble, check, diff, header, init, layout, open, openArchive, openDebugFolder, stats } = library;
const [VERTEX, PIXEL] = ["examples/skinned.vs.dxil", "examples/skinned.ps.dxil"];
const CONSTANTS = "spirv/workgroup_size_from_spec_constant.spv";
const named = (file, options) => open(read(file), { file, ...options });
const json = (...words) => JSON.parse(unshade(...words, "--json"));
const text = (...words) => unshade(...words).toString();
const binary = (...words) => new Uint8Array(unshade(...words, "-o", "-"));

function record(...words) {
  const printed = json(...words);
  delete printed.file;
  return printed;
}

test("every fixture has the program's listings and records", () => {
  const report = execFileSync(process.execPath, [path.join(PACKAGE, "tools/compare.js"), PROGRAM, FIXTURES]);
  assert.match(report.toString(), / 0 differences; reflect: \d{3}/);
});

test("every verb of the bridge has a function", () => {
  const wasm = fs.readFileSync(path.join(PACKAGE, "dist/unshade.wasm"));
  const verbs = Object.keys(new Instance(new WebAssembly.Module(wasm)).readTable().verbs).map(camelCase);
  const missing = verbs.filter((verb) => !(verb in library || verb in library.Shader.prototype));
  // init, bytes and stats are the first three. Only Python reads a reflection in place.
  assert.deepEqual(missing, ["verbs", "data", "totalStats", "openReflection", "showReflection"]);
});

test("the package has the library's version", async () => {
  const { version } = JSON.parse(fs.readFileSync(path.join(PACKAGE, "package.json")));
  assert.equal(await init(), version);
});

test("a listing is the reference tool's, and takes the program's options", async () => {
  const file = "spirv/strings_with_escapes_and_utf8.spv";
  const shader = await named(file);
  assert.equal(shader.list(), readText(`${file}.txt`));
  assert.equal(
    shader.list({ rawId: true, offsets: true, noHeader: false }),
    text("dis", "--raw-id", "--offsets", file),
  );
  assert.equal(shader.cfg({ noCode: true }), text("cfg", "--no-code", file));
});

test("records can be had as the program's text", async () => {
  assert.equal(`${PIXEL}\n${(await named(PIXEL)).reflect({ text: true })}`, text("reflect", PIXEL));
});

test("a reflection can skip the uses", async () => {
  const reflection = (await named(PIXEL)).reflect({ skipUses: true });
  assert.equal(reflection.uses_unknown, true);
  assert.deepEqual(reflection, record("reflect", "--skip-uses", PIXEL));
});

test("specializations are an object, a Map or the program's words", async () => {
  const shader = await named(CONSTANTS);
  const [{ id }] = shader.reflect().specialization_constants;
  const expected = record("reflect", "--specialize", `${id}=24`, CONSTANTS);
  assert.notDeepEqual(expected, shader.reflect());
  for (const specialize of [{ [id]: 24 }, new Map([[id, 24n]]), `${id}=24`, [`${id}=24`]])
    assert.deepEqual(shader.reflect({ specialize }), expected);
  assert.deepEqual(shader.specialize({ [id]: 24 }), binary("specialize", "--specialize", `${id}=24`, CONSTANTS));
});

test("edits give the program's bytes", async () => {
  const shader = await named(PIXEL);
  assert.deepEqual(shader.strip({ reflection: true }), binary("strip", "--reflection", PIXEL));
  assert.deepEqual(shader.rebind({ albedo: "1:4" }), binary("rebind", "--move", "albedo=1:4", PIXEL));
  assert.deepEqual(await assemble(shader.list(), { like: shader }), shader.bytes());
  const unsigned = read(PIXEL).fill(0, 4, 20);
  assert.deepEqual((await open(unsigned)).sign(), read(PIXEL));
});

test("a part can be added, read and removed", async () => {
  const shader = await named(PIXEL);
  const data = Uint8Array.of(1, 2, 3, 4);
  const marked = await open(shader.setPart("PRIV", data));
  assert.deepEqual(marked.getPart("PRIV"), data);
  assert.deepEqual(marked.removePart("PRIV"), read(PIXEL));
  assert.deepEqual(shader.showPart("ISG1"), record("part", "show", "ISG1", PIXEL));
});

test("the jobs on several shaders give the program's results", async () => {
  const stages = [await named(VERTEX), await named(PIXEL)];
  assert.deepEqual(check(stages), json("check", VERTEX, PIXEL));
  assert.deepEqual(layout(new Set(stages)), json("layout", VERTEX, PIXEL));
  assert.equal(header(stages, { prefix: "skin" }), text("header", "--prefix", "skin", VERTEX, PIXEL));
  assert.deepEqual(diff(...stages, { code: true }), json("diff", "--code", VERTEX, PIXEL));
  assert.deepEqual(stats(stages), json("stats", "--summary", VERTEX, PIXEL));
  assert.equal(check(stages, { rootSignature: read("examples/skinned.root.bin") }).ok, true);
  assert.equal(check(stages, { rootSignature: "CBV(b0)" }).ok, false);
});

test("a report is the program's page", async () => {
  // Node's zlib packs differently.
  const unpacked = (page) =>
    page.replace(/(id="packed-\w+">)(.*?)</g, (_, tag, data) => `${tag}${inflateSync(Buffer.from(data, "base64"))}<`);
  const shader = await named(PIXEL);
  const page = unpacked(await shader.report());
  assert.equal(page, unpacked(text("report", PIXEL, "-o", "-")));
  assert.ok(page.includes(`id="packed-listing">${shader.pageData().listing}<`));
});

test("input is any kind of buffer, a Blob or a path", async () => {
  const bytes = read(PIXEL);
  const padded = Uint8Array.of(9, ...bytes, 9);
  const shared = new SharedArrayBuffer(bytes.length);
  new Uint8Array(shared).set(bytes);
  const views = [padded.subarray(1, -1), new DataView(padded.buffer, 1, bytes.length), new Uint32Array(bytes.buffer)];
  for (const input of [...views, bytes.buffer, shared, new Blob([bytes]), pathOf(PIXEL)])
    assert.deepEqual((await open(input)).bytes(), bytes);
  assert.deepEqual(
    { ...(await open(new File([bytes], "a.dxil"))) },
    { format: "dxil", file: "a.dxil", member: undefined },
  );
});

test("Direct3D 9 is listed, reflected and assembled as the program does it", async () => {
  for (const name of ["bump_ps_1_3", "lit_ps", "skin_vs"]) {
    const file = `d3d9/${name}.d3d9`;
    const shader = await named(file);
    assert.equal(shader.format, "d3d9");
    assert.equal(shader.list(), text("dis", file));
    assert.deepEqual(shader.reflect(), record("reflect", file));
    assert.deepEqual(await assemble(read(`d3d9/${name}.asm`)), binary("as", `d3d9/${name}.asm`));
  }
});

test("each member of each kind of archive is the program's", async () => {
  for (const name of fs.readdirSync(pathOf("archives"))) {
    const file = `archives/${name}`;
    const { members } = await openArchive(read(file), { file, ...quiet });
    assert.ok(members.length > 0, file);
    for (const member of members)
      assert.deepEqual((await member.open()).reflect(), record("reflect", "--member", member.name, file));
  }
});

test("an archive's member is chosen by name", async () => {
  const { kind, members } = await openArchive(read("archives/effect_4.fxo"));
  assert.equal(kind, "effect");
  const chosen = await open(read("archives/effect_4.fxo"), { member: members[1].name });
  assert.equal(chosen.member, members[1].name);
  assert.equal(chosen.list(), (await members[1].open()).list());
  await assert.rejects(open(read("archives/effect_4.fxo")), { cause: "argument", advice: /member/ });
});

test("debug data comes from a file or a folder", async (t) => {
  const expected = record("reflect", "--debug", "sidecar/a.pdb", "sidecar/a.dxil");
  assert.notDeepEqual((await named("sidecar/a.dxil")).reflect(), expected);
  const files = new Map([["other/name.pdb", read("sidecar/a.pdb")]]);
  for (let i = 0; i < 20; i++) files.set(`${i}.dxil`, read(PIXEL));
  const folder = scratchFolder(t);
  fs.cpSync(pathOf("sidecar/a.pdb"), path.join(folder, "deep/a.pdb"));
  const sources = [
    read("sidecar/a.pdb"),
    pathOf("sidecar/a.pdb"),
    await openDebugFolder(files),
    await openDebugFolder(folder),
  ];
  const shaders = await Promise.all(sources.map((debug) => named("sidecar/a.dxil", { debug })));

  // They must not need the folder when the module has to open them again.
  fs.rmSync(folder, { recursive: true });
  for (let i = 0; i < 100; i++) await named(VERTEX);
  for (const shader of shaders) assert.deepEqual(shader.reflect(), expected);
});

test("source that is not embedded comes from a folder", async () => {
  const shader = await open(
    await assemble(`OpCapability Shader
      OpMemoryModel Logical GLSL450
      %file = OpString "C:/game/skinned.hlsl"
      %void = OpTypeVoid
      %type = OpTypeFunction %void
      %main = OpFunction %void None %type
      %start = OpLabel
      OpLine %file 5 1
      OpReturn
      OpFunctionEnd`),
  );
  for (const sourceDir of [pathOf("examples"), new Map([["skinned.hlsl", read("examples/skinned.hlsl")]])])
    assert.match(shader.list({ sourceDir }), /Texture2D albedo/);
  assert.throws(() => shader.list({ sourceDir: pathOf("no such folder") }), { code: "ENOENT" });
});

test("a listing's bytes keep a string that is not UTF-8", async () => {
  const listing = Buffer.from('OpCapability Shader\nOpMemoryModel Logical GLSL450\n%1 = OpString "\xe9"\n', "latin1");
  const module = await assemble(listing);
  assert.deepEqual(await assemble((await open(module)).listBytes()), module);
});
