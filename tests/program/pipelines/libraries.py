"""Direct3D libraries that are assembled from a fixture's listing, with any subobjects."""
from checking import CheckCase
from support import FIXTURES, assemble, unshade

TRIANGLES, PROCEDURAL = 0, 1


def root_signature(name, kind, text):
    part = assemble(f'#define ROOT "{text}"\n').split(b"RTS0")[1][4:]
    escaped = "".join(f"\\{byte:02X}" for byte in part)
    return f'!"{name}", i32 {kind}, !{{[{len(part)} x i8] c"{escaped}"}}, !""'


def global_root(name, text):
    return root_signature(name, 1, text)


def local_root(name, text):
    return root_signature(name, 2, f"RootFlags(LOCAL_ROOT_SIGNATURE), {text}")


def association(subobject, *exports):
    names = ", ".join(f'!"{each}"' for each in exports)
    return f'!"{subobject}_for_{"_".join(exports)}", i32 8, !"{subobject}", !{{{names}}}'


def shader_config(name, payload, attributes):
    return f'!"{name}", i32 9, i32 {payload}, i32 {attributes}'


def pipeline_config(name, depth):
    return f'!"{name}", i32 10, i32 {depth}'


def hit_group(kind, any_hit="", closest_hit="", intersection=""):
    return f'!"group", i32 11, i32 {kind}, !"{intersection}", !"{any_hit}", !"{closest_hit}"'


class LibraryCase(CheckCase):
    def edited(self, fixture, *replacements):
        """Assembles the fixture's listing. Each replacement is an old and a new text."""
        text = unshade("dis", FIXTURES / fixture).stdout.decode()
        for old, new in replacements:
            self.assertIn(old, text)
            text = text.replace(old, new)
        path = self.folder / f"{len(list(self.folder.iterdir()))}.dxil"
        path.write_bytes(assemble(text))
        return path

    def library(self, name, *subobjects, edits=()):
        """The fixture lib_NAME, with these subobjects in place of its own."""
        nodes = {f"!{9000 + index}": each for index, each in enumerate(subobjects)}
        lines = "".join(f"{node} = !{{{each}}}\n" for node, each in nodes.items())
        listed = f"!dx.subobjects = !{{{', '.join(nodes)}}}\n" if nodes else ""
        return self.edited(f"dxil/lib_{name}.opt.dxil", ("!dx.valver =", f"{listed}{lines}!dx.valver ="),
                           *edits)

    def given_root(self, text):
        path = self.folder / "root.hlsl"
        path.write_text(f'#define ROOT "{text}"\n')
        return ["--root-signature", path]
