"""What the commands do with a shader that is inside something."""
import json
import struct

from support.program import LISTING, SIGNED, SPIRV, UNSIGNED, InScratchFolder, records
from support import unshade


def array(name, data):
    return f"const unsigned char {name}[] = {{{', '.join(map(hex, data))}}};\r\n".encode()


class Wrapped(InScratchFolder):
    def test_several_arrays_are_each_read_unless_one_is_chosen(self):
        path = self.write("both.h", array("container", SIGNED) + array("module", SPIRV.read_bytes()))
        _, second = records(unshade("info", "--json", path))
        self.assertEqual(second["wrappers"], [{"kind": "array", "arrays": [
            {"name": "module", "line": 2, "size": SPIRV.stat().st_size, "chosen": True}]}])
        self.assertTrue(unshade("dis", path).stdout.endswith(b"; Member: module\n" + LISTING))
        self.expect(unshade("dis", "--array", "module", path), 0, LISTING)
        self.expect(unshade("verify", "--array", "1", path), 0, b"both.h(container): ok\n")

    def test_info_shows_the_uniforms_of_a_bgfx_file_as_text(self):
        text = b"void main() {}"
        path = self.write("fs.bin", b"FSH\x0b" + struct.pack("<IIH", 7, 0, 1) + b"\3s\x1bx" +
                          struct.pack("<BBHHBBHI", 0x30, 2, 5, 1, 2, 4, 9, len(text)) + text + b"\0")
        wrapper = json.loads(unshade("info", "--json", path).stdout)["wrappers"][0]
        self.assertEqual((wrapper["stage"], wrapper["input_hash"]), ("fragment", 7))
        self.assertEqual(wrapper["uniforms"], [{
            "name": "s\x1bx", "type": "sampler", "type_code": 0, "array_length": 2, "register_index": 5,
            "register_count": 1, "dimension": "cube", "component_type": "uint", "texture_format": 9,
            "fragment": True, "sampler": True, "read_only": False, "comparison": False}])
        self.assertRegex(unshade("info", path).stdout,
                         rb"s\\x1bx +sampler\[2\] +5 +1 +cube +uint +9 +fragment, sampler\n")
        self.expect(unshade("dis", path), 1, b"", rb"unshade: fs.bin: .*GLSL source\n")

    def test_a_wrong_number_is_placed_by_line_and_column(self):
        path = self.write("bad.h", b"\n{0x07230203, zero}")
        self.expect(unshade("dis", path), 1, b"",
                    rb"unshade: bad.h:2:14: expected a number that fits 32 bits\n")

    def test_a_command_that_writes_gives_the_bare_shader_and_says_so(self):
        path = self.write("unsigned.h", array("code", UNSIGNED))
        self.expect(unshade("sign", path, "-o", "-"), 0, SIGNED,
                    rb"unshade: unsigned.h: warning: .*bare shader.*\n")

    def test_in_place_leaves_a_wrapper_alone(self):
        text = array("code", UNSIGNED)
        path = self.write("unsigned.h", text)
        for command in ["sign"], ["strip"], ["rebind", "-m", "*=+1"], ["part", "remove", "STAT"]:
            with self.subTest(command):
                self.expect(unshade(*command, "--in-place", path), 1, b"", rb".*would lose the wrapper.*")
                self.assertEqual(path.read_bytes(), text)
