"""Each verb and option gives what the program gives."""
import base64
import doctest
import html
import inspect
import os
import re
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from judge import ROOT, printed, records
from support import FIXTURES

import unshade
from unshade import open as load
from unshade._host import TABLE

LIST_FLAGS = [name for name, option in TABLE["verbs"]["list"]["options"].items()
              if option["kind"] == "flag" and name != "escape_controls"]

BYTES = {
    "cfg shader.spv": lambda: load("shader.spv").cfg(),
    "cfg --function main --no-code shader.dxil":
        lambda: load("shader.dxil").cfg(function="main", no_code=True),
    "cfg --annotate --source debug.spv": lambda: load("debug.spv").cfg(annotate=True, source=True),
    "header shader.spv": lambda: unshade.header("shader.spv"),
    "header --prefix lit vs.spv ps.spv": lambda: unshade.header("vs.spv", load("ps.spv"), prefix="lit"),
    "part get dxil shader.dxil -o -": lambda: load("shader.dxil").get_part("dxil"),
    "part remove rts0 rooted.dxil -o -": lambda: load("rooted.dxil").remove_part("rts0"),
    "part set priv notes.txt shader.dxil -o -": lambda: load("shader.dxil").set_part("priv", b"build 12\n"),
    "sign unsigned.dxil -o -": lambda: load("unsigned.dxil").sign(),
    "strip debug.spv -o -": lambda: load("debug.spv").strip(),
    "strip --keep-names debug.spv -o -": lambda: load("debug.spv").strip(keep_names=True),
    "strip --all rooted.dxil -o -": lambda: load("rooted.dxil").strip(all=True),
    "strip --root-signature rooted.dxil -o -": lambda: load("rooted.dxil").strip(root_signature=True),
    "strip --reflection shader.dxil -o -": lambda: load("shader.dxil").strip(reflection=True),
    "strip --private tagged.dxil -o -": lambda: load("tagged.dxil").strip(private=True),
    "rebind -m albedo=1:4 -m trilinear=7 shader.spv -o -":
        lambda: load("shader.spv").rebind({"albedo": "1:4", "trilinear": 7}),
    "rebind --move-input *=+1 --move-output *=+2 shader.spv -o -":
        lambda: load("shader.spv").rebind(move_input="*=+1", move_output=iter(["*=+2"])),
    "specialize --specialize 0=128 particles.spv -o -": lambda: load("particles.spv").specialize({0: 128}),
    "as shader.spvasm --target-env vulkan1.2 --preserve-numeric-ids -o -":
        lambda: unshade.assemble(Path("shader.spvasm"), target_env="vulkan1.2", preserve_numeric_ids=True),
    "as shader.ll --like shader.dxil -o -":
        lambda: unshade.assemble(Path("shader.ll").read_text(), like="shader.dxil"),
    "as root.hlsl -o -": lambda: unshade.assemble(Path("root.hlsl").read_bytes()),
}

RECORDS = {
    "reflect --specialize 0=128 particles.spv": lambda: load("particles.spv").reflect(specialize={0: 128}),
    "reflect --skip-uses shader.dxil": lambda: load("shader.dxil").reflect(skip_uses=True),
    "reflect --debug pdbs fog.dxil": lambda: load("fog.dxil", debug="pdbs").reflect(),
    "reflect --member lights[2] effect.fxo": lambda: load("effect.fxo", member="lights[2]").reflect(),
    "lines --debug pdbs/a.pdb --at 0 fog.dxil": lambda: load("fog.dxil", debug="pdbs/a.pdb").lines(at=0),
    "lines --debug pdbs fog.dxil": lambda: load("fog.dxil", debug=Path("pdbs/a.pdb").read_bytes()).lines(),
    "verify --quick shader.dxil": lambda: load("shader.dxil").verify(quick=True),
    "source shader.pdb": lambda: load("shader.pdb").sources(),
    "stats --summary vs.spv ps.dxil": lambda: unshade.stats("vs.spv", "ps.dxil"),
    "check vs.dxil other_ps.dxil": lambda: unshade.check("vs.dxil", "other_ps.dxil"),
    "check --root-signature root.hlsl -e main vs.dxil new.dxil":
        lambda: unshade.check("vs.dxil", "new.dxil", root_signature=Path("root.hlsl"), entry="main"),
    "layout --used-only vs.spv ps.spv": lambda: unshade.layout("vs.spv", "ps.spv", used_only=True),
    "layout vs.dxil ps.dxil": lambda: unshade.layout("vs.dxil", "ps.dxil"),
    "layout particles.spv": lambda: unshade.layout("particles.spv"),
    "diff old.dxil new.dxil": lambda: unshade.diff("old.dxil", "new.dxil"),
    "diff shader.dxil shader.spv": lambda: unshade.diff("shader.dxil", "shader.spv"),
    "diff --code old.dxil new.dxil": lambda: unshade.diff("old.dxil", "new.dxil", code=True),
}


def compare_script():
    return ROOT / "tools/compare_python_binding.py"


def test_every_fixture():
    done = subprocess.run([sys.executable, compare_script(), os.environ["UNSHADE"], FIXTURES],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("line", BYTES)
def test_text_or_binary(line):
    result = BYTES[line]()
    assert (result.encode() if isinstance(result, str) else result) == printed(line)


@pytest.mark.parametrize("line", RECORDS)
def test_record(line, monkeypatch):
    monkeypatch.syspath_prepend(compare_script().parent)
    from compare_python_binding import attribute_faults
    result, [expected] = RECORDS[line](), records(line)
    assert list(attribute_faults(result, expected, "")) == []
    assert result.to_dict() == expected
    # The program's text starts with the file's name.
    text = str(result).removeprefix(result.member or "").lstrip(": ")
    assert text and printed(line).decode().endswith(text + "\n")


@pytest.mark.filterwarnings("ignore::unshade.ShaderWarning")
@pytest.mark.parametrize("file", ["debug.spv", "debug.dxil", "shader.dxbc"])
@pytest.mark.parametrize("flag", LIST_FLAGS)
def test_listing_option(flag, file):
    assert load(file).list(**{flag: True}).encode() == printed(f"dis --{flag.replace('_', '-')} {file}")


def test_a_part_is_shown():
    assert [load("rooted.dxil").show_part("RTS0")] == records("part show RTS0 rooted.dxil")


def test_sources_come_from_a_folder():
    shader, folder = FIXTURES / "fxc/fog.od.dxbc", FIXTURES / "crash"
    expected = printed(f"dis --source-dir '{folder}' '{shader}'").decode()
    assert load(shader).list(source_dir=folder) == expected


@pytest.mark.parametrize("file", ["full.pdb", "slim.pdb", "source.spv"])
def test_the_texts_are_the_files_that_the_program_writes(file, tmp_path):
    [record] = records(f"source '{FIXTURES}/embedded/{file}' -o '{tmp_path}'")
    texts = load(FIXTURES / "embedded" / file).source_texts()
    assert texts and list(texts) == [Path(each["path"]).read_bytes() for each in record["files"]]


def unpacked(page):
    return re.sub(r'(id="packed-\w+">)([^<]*)',
                  lambda found: found[1] + zlib.decompress(base64.b64decode(found[2])).decode(), page)


def test_the_page_is_the_programs_and_is_what_jupyter_shows():
    shader = load("fog.dxil", debug="pdbs")
    assert unpacked(shader.report()) == unpacked(printed("report --debug pdbs fog.dxil -o -").decode())
    assert html.unescape(re.search(r'srcdoc="([^"]*)"', shader._repr_html_())[1]) == shader.report()


def test_each_method_has_the_options_of_the_bridge():
    given_elsewhere = {"shader", "shaders", "text", "max_input", "max_memory", "max_output"}
    checked = set()
    for name, verb in TABLE["verbs"].items():
        function = getattr(unshade.Shader, name, None) or getattr(unshade, name, None)
        if function and verb["gives"] != "handle" and name not in ("assemble", "scan", "diff"):
            expected = verb["options"].keys() - given_elsewhere - {"root_signature_file"}
            expected -= {"color"} if verb["gives"] == "record" else set()
            assert inspect.signature(function).parameters.keys() - {"self", "shaders"} == expected, name
            checked.add(name)
    assert TABLE["verbs"].keys() - checked == {
        "verbs", "open", "open_archive", "open_debug_folder", "open_reflection", "show_reflection", "data",
        "page_data", "total_stats", "assemble", "scan", "diff"}


def test_the_examples_of_the_manual():
    pytest.importorskip("numpy")
    for page, least in ("docs/python.md", 20), ("README.md", 2):
        failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
        assert failed == 0 and attempted >= least
