"""Inputs, archives, streams, errors and warnings."""
import array
import gzip
import importlib
import locale
import mmap
import os
import pickle
import warnings
import zlib
from pathlib import Path

import pytest
from judge import printed, records
from support import FIXTURES

import unshade
from unshade import _streams

SPIRV = (FIXTURES / "spirv/link_textured_ps.spv").read_bytes()
DXIL = (FIXTURES / "dxil/link_textured_ps.opt.dxil").read_bytes()


def spread(data):
    room = bytearray(2 * len(data))
    room[::2] = data
    return memoryview(room)[::2]


def mapped(data):
    room = mmap.mmap(-1, len(data))
    room.write(data)
    return room


@pytest.mark.parametrize("make", [bytes, bytearray, memoryview, spread, mapped,
                                  lambda data: array.array("I", data)])
def test_any_buffer_opens(make):
    assert bytes(unshade.open(make(SPIRV))) == SPIRV


@pytest.mark.parametrize("source", [None, 7, [3, 2, 35, 7], object()])
def test_what_is_no_buffer_or_path_is_a_type_error(source):
    with pytest.raises(TypeError):
        unshade.open(source)


def test_a_missing_file_is_an_os_error():
    with pytest.raises(FileNotFoundError):
        unshade.open("missing.spv")
    with pytest.raises(FileNotFoundError):
        unshade.open("fog.dxil", debug="missing")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_listing_as_windows_saves_it(encoding):
    text = Path("shader.spvasm").read_text()
    saved = ("\ufeff" * encoding.endswith("be") + text.replace("\n", "\r\n")).encode(encoding)
    assert unshade.assemble(saved) == unshade.assemble(text)


def test_a_name_that_is_not_utf8_survives_a_listing():
    shader = unshade.open(SPIRV.replace(b"albedo", b"al\xe2\x82do"))
    assert b"al\xe2\x82do" in unshade.assemble(shader.list())
    assert shader.reflect().resources[1].name == "al\ufffd\ufffddo"


def test_an_error_has_its_cause_and_offset():
    with pytest.raises(unshade.Error) as caught:
        unshade.open(SPIRV[:32], name="cut\x1b.spv").list()
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.cause, error.offset, error.line, error.file) == ("malformed", 28, None, "cut\x1b.spv")
        assert str(error) == rf"'cut\x1b.spv': offset 0x1c: {error.message}"


@pytest.mark.parametrize("call, words", [
    (lambda shader: shader.rebind(), "needs a move"),
    (lambda shader: shader.rebind("albedo"), "a move is WHAT=WHERE.*'albedo'"),
    (lambda shader: shader.rebind({"nothing": 3}), "nothing"),
    (lambda shader: shader.reflect(specialize={0: "many"}), "specialize takes true, false"),
    (lambda shader: shader.cfg(function="main\0"), "holds a NUL"),
    (lambda shader: unshade.check(), "needs shaders"),
    (lambda shader: unshade.check(shader, entry="other"), "no shader has an entry point named 'other'"),
    (lambda shader: unshade.open(SPIRV, max_memory=-1), "whole number"),
    (lambda shader: unshade.open(b""), "empty"),
    (lambda shader: unshade.open("effect.fxo"), r"it holds 5 shaders: skin, .*the option member"),
    (lambda shader: unshade.open("shader.dxil", debug="pdbs/a.pdb"), "another shader"),
])
def test_a_wrong_value_is_explained(call, words):
    with pytest.raises(unshade.Error, match=words):
        call(unshade.open(SPIRV))


@pytest.mark.parametrize("call", [
    lambda: unshade.open(SPIRV, max_input=100), lambda: unshade.open("shader.spv", max_input=100),
    lambda: unshade.open(SPIRV, max_output=100).list(), lambda: unshade.open(DXIL, max_memory=2000).list(),
    lambda: unshade.open_archive(SPIRV, max_output=100)[0].list(),
])
def test_a_limit_holds_for_that_shader_alone(call):
    with pytest.raises(unshade.Error, match="the option max_.* raises it") as caught:
        call()
    assert caught.value.cause == "limit"
    assert unshade.open(SPIRV).list()


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs a file that never ends")
def test_an_endless_file_is_refused():
    with pytest.raises(unshade.Error, match="input limit of 1000 bytes"):
        unshade.open("/dev/zero", max_input=1000)


def test_force_turns_a_refusal_into_a_warning_at_the_callers_line():
    damaged = unshade.open(DXIL[:4] + b"wrong" + DXIL[9:])
    with pytest.warns(unshade.ShaderWarning, match="digest") as caught:
        assert unshade.open(damaged.strip(force=True)).verify().ok
    assert caught[0].filename == __file__
    with pytest.raises(unshade.Error, match="the option force") as refusal:
        damaged.strip()
    assert refusal.value.cause == "digest"


def test_an_edit_keeps_what_follows_a_container():
    with pytest.warns(unshade.ShaderWarning, match="bytes after the container"):
        assert unshade.open(DXIL + b"tail").sign() == DXIL + b"tail"


def test_values_of_each_kind_whatever_the_locale():
    file = FIXTURES / "spirv/constants_of_each_kind.spv"
    shader = unshade.open(file)
    kinds = {each.scalar: each.id for each in shader.reflect().specialization_constants}
    values = {kinds["bool"]: False, kinds["int"]: -3, kinds["float"]: 0.1}
    options = " ".join(f"--specialize {key}={str(value).lower()}" for key, value in values.items())
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "de_DE.UTF-8")
    except locale.Error:
        pass
    try:
        assert shader.specialize(values) == printed(f"specialize {options} '{file}' -o -")
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def test_an_archive_is_a_sequence():
    effect = unshade.open_archive("effect.fxo")
    assert [shader.info().to_dict() for shader in effect] == records("info effect.fxo")
    assert effect[-1].member == effect["Draw/Main/fragment"].member == effect.names[4]
    assert [shader.member for shader in effect[1:3]] == ["lights[0]", "lights[2]"]
    assert "skin" in effect and "bone" not in effect
    assert effect.passes[0] == ("Draw/Main", (3, 4), False) and effect.passes[2].incomplete
    with pytest.raises(IndexError):
        effect[5]
    with pytest.raises(KeyError):
        effect["bone"]
    assert unshade.open("effect.fxo", whole=True).parts().parts[0].name == "FX10"


def zstd_compress(data):
    try:
        return importlib.import_module(_streams.ZSTD_MODULE).compress(data)
    except ImportError:
        pytest.skip("this Python has no zstd")


def nest(data):
    return gzip.compress(b"x" + zlib.compress(data) + bytes(3 << 20) + data)


@pytest.mark.parametrize("pack", [gzip.compress, zlib.compress, zstd_compress, nest])
def test_streams_are_searched(pack, tmp_path):
    file = tmp_path / "packed"
    file.write_bytes(b"x\x9c head" + pack(b"four" + DXIL + SPIRV) + SPIRV)
    found = unshade.scan(file)
    assert [each.to_dict() for each in found] == records(f"scan '{file}'")
    assert [each.data for each in found[-3:]] == [DXIL, SPIRV, SPIRV]
    assert [shader.info().to_dict() for shader in unshade.open_archive(file)] == records(f"info '{file}'")


def test_a_stream_that_cannot_be_searched_is_a_warning(monkeypatch):
    monkeypatch.setattr(_streams, "ZSTD_MODULE", "no_such_module")
    with pytest.warns(unshade.ShaderWarning, match="zstd streams are not searched"):
        assert len(unshade.scan(b"\x28\xb5\x2f\xfd\x20\x04\x21\0\0four" + SPIRV)) == 1


def test_a_stream_that_is_cut_short_keeps_its_finds():
    with pytest.warns(unshade.ShaderWarning, match="damaged or cut short"):
        assert [each.data for each in unshade.scan(gzip.compress(DXIL + SPIRV)[:-200])] == [DXIL]


def test_streams_that_overlap_are_not_all_unpacked():
    # Each stored block holds a zlib header, so a stream starts before every block and runs to the end.
    file = bytes.fromhex("7801000200fdff") * 8192 + bytes.fromhex("7801ff00") + gzip.compress(SPIRV)
    with pytest.warns(unshade.ShaderWarning, match="streams overlap"):
        assert [each.data for each in unshade.scan(file)] == [SPIRV]
    with pytest.warns(unshade.ShaderWarning, match="streams overlap"):
        assert unshade.open(file).list() == unshade.open(SPIRV).list()


def test_a_bomb_is_stopped():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        unshade.scan(gzip.compress(bytes(40 << 20), 1), max_input=1 << 20)
    assert "no more streams are searched" in str(caught[0].message)
