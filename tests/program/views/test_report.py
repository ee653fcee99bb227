"""What `report` writes, as far as it can be judged without a browser."""
import base64
import hashlib
import json
import re
import struct
import zlib

import shaders
from support import FIXTURES, assemble, unshade

PARTICLES = FIXTURES / "spirv/particles.spv"


def unpack(page, name):
    return zlib.decompress(base64.b64decode(re.search(rf'id="packed-{name}">(.*?)<', page)[1], validate=True))


def without_data(page):
    return re.sub(r'(id="packed-\w+">)[A-Za-z0-9+/=]*', r"\1", page)


class Page(shaders.WithPages):
    def page(self, shader):
        return self.report(shader).read_text(encoding="utf-8")

    def facts(self, shader):
        return json.loads(unpack(self.page(shader), "facts"))

    def test_holds_the_listing_and_the_other_commands_facts(self):
        for shader in PARTICLES, FIXTURES / "dxil/cs_atomics.opt.dxil":
            self.assertEqual(unpack(self.page(shader), "listing"),
                             self.succeed("dis", "--annotate", shader).stdout)
            facts = self.facts(shader)
            self.assertEqual(facts["file"], shader.name)
            self.assertEqual({**facts["info"], "file": str(shader)},
                             json.loads(self.succeed("info", "--json", shader).stdout))
            self.assertEqual(self.warnings, b"")

    def test_no_string_of_a_shader_is_markup(self):
        hostile = self.assemble(shaders.hostile()).rename(self.folder / "<b>'&.spv")
        self.assertEqual(without_data(self.page(hostile)), without_data(self.page(PARTICLES)))
        source = self.facts(hostile)["sources"]["files"][0]["text"]
        self.assertEqual(source, b"\n".join(shaders.HOSTILE_NAMES).decode(errors="backslashreplace"))

    def test_policy_allows_only_its_own_script_and_style(self):
        page = self.page(PARTICLES)
        policy = re.search(r'Content-Security-Policy" content="(.*?)"', page)[1].split("; ")
        self.assertIn("default-src 'none'", policy)
        for kind in "script", "style":
            digest = hashlib.sha256(re.search(rf"(?s)<{kind}.*?>(.*?)</{kind}>", page)[1].encode()).digest()
            self.assertIn(f"{kind}-src 'sha256-{base64.b64encode(digest).decode()}'", policy)

    def test_a_shared_struct_is_written_once(self):
        reflection = self.facts(self.assemble(shaders.tripling(18)))["reflection"]
        self.assertEqual(reflection["resources"][0]["size"], 4 * 3 ** 18)
        self.assertEqual(sum(map(len, reflection["structs"])), 3 * 18)

    def test_a_section_that_fails_says_why(self):
        facts = self.facts(shaders.without_code(self.folder))
        for section in "reflection", "listing":
            self.assertRegex(facts[section]["problem"], rf"^no {section}: .")
            self.assertIn(f"warning: {facts[section]['problem']}".encode(), self.warnings)

    def test_code_whose_record_cannot_be_read_is_still_listed(self):
        calls = "".join(f"%c{i + 1} = OpExtInst %void %set DebugInlinedAt 1 %c0 %c{i}\n" for i in range(300))
        deep_calls = assemble(f"""%set = OpExtInstImport "OpenCL.DebugInfo.100"
            OpMemoryModel Logical GLSL450\n%void = OpTypeVoid
            %c0 = OpExtInst %void %set DebugInfoNone\n{calls}""")
        provisional = struct.pack("<8I", 0x07230203, 99, 0, 1, 0, 3 << 16 | 5, 0, 1)
        for binary in deep_calls, provisional:
            page = unshade("report", "-", "-o", "-", stdin=binary).stdout.decode()
            self.assertIn(b"OpMemoryModel", unpack(page, "listing"))

    def test_refusals_write_nothing(self):
        text, page = self.folder / "notes.txt", self.folder / "page.html"
        text.write_text("not a shader")
        self.assertEqual(unshade("report", text, "-o", page).returncode, 1)
        self.assertEqual(unshade("report", PARTICLES, "--specialize", "0=1.5", "-o", page).returncode, 1)
        self.assertEqual(unshade("report", PARTICLES).returncode, 2)
        self.assertEqual(unshade("report", PARTICLES, PARTICLES, "-o", page).returncode, 2)
        self.assertFalse(page.exists())
