"""Results as objects, and as NumPy dtypes."""
import copy
import math
import pickle
import shutil
import subprocess

import pytest
from support import FIXTURES

import unshade
from unshade import records


def reflect(name):
    return unshade.open(FIXTURES / name).reflect()


def test_a_record_cannot_change():
    reflection = reflect("spirv/particles.spv")
    resource = reflection.resources[0]
    for change in (lambda: setattr(resource, "binding", 2), lambda: delattr(resource, "binding"),
                   lambda: setattr(resource, "other", 2), lambda: resource.other):
        with pytest.raises(AttributeError):
            change()
    with pytest.raises(TypeError):
        unshade.open("shader.spv").stats().operations["OpLoad"] = 0
    reflection.to_dict()["resources"][0]["members"].clear()
    assert resource.members[0].name == "particles"


def test_records_are_values():
    first, second = (reflect("spirv/particles.spv") for _ in range(2))
    assert first == second == pickle.loads(pickle.dumps(first)) == records.Reflection(first.to_dict())
    assert len({first.resources[0], second.resources[0], copy.deepcopy(first.resources[0])}) == 1
    assert first != reflect("spirv/cs_atomics.spv")
    assert pickle.loads(pickle.dumps(unshade.scan("game.pak")))[1].data == bytes(unshade.open("shader.spv"))


def test_a_repr_names_what_is_inside():
    reflection = unshade.open("shader.spv").reflect()
    assert "resources=<3 Resource: 'Frame', 'albedo', 'trilinear'>" in repr(reflection)
    assert repr(reflection.resources[2]).startswith("Resource(name='trilinear', kind='sampler', set=0,")
    assert repr(unshade.open("shader.spv")) == "<unshade.Shader format='spirv' file='shader.spv'>"


def test_a_number_that_json_cannot_hold_is_a_number():
    infinite, large = (records.SpecializationConstant({"value": text}).value
                       for text in ("-inf", str(1 << 63)))
    assert infinite == -math.inf and large == 1 << 63 and isinstance(large, int)


def test_text_is_of_the_arguments_as_they_were():
    values = {0: 32}
    findings = unshade.layout("particles.spv", specialize=values)
    before = str(findings)
    values[0] = "wrong"
    assert str(findings) == before


def leaves(dtype, path=(), start=0):
    """The offset, size and name of each run of numbers, in the first and last element of an array."""
    if dtype.shape and dtype.base.names:
        count = math.prod(dtype.shape)
        for index in {0, count - 1} if count else ():
            yield from leaves(dtype.base, path, start + index * dtype.base.itemsize)
    elif dtype.names:
        for name, (field, offset) in dtype.fields.items():
            yield from leaves(field, (*path, name), start + offset)
    elif dtype.itemsize:
        yield start, dtype.itemsize, path


@pytest.mark.filterwarnings("ignore::unshade.ShaderWarning")
def test_no_field_of_any_fixture_overlaps_another_or_the_end():
    pytest.importorskip("numpy")
    count = 0
    for file in [*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("dxil/*.opt.dxil"),
                 *FIXTURES.glob("dxbc/*.dxbc"), *FIXTURES.glob("*/*.d3d9")]:
        reflection = unshade.open(file).reflect()
        for buffer in reflection.resources + reflection.push_constants:
            if buffer.members:
                size = buffer.size or buffer.to_dict().get("stride", 0)
                places = sorted(leaves(buffer.dtype())) + [(size, 0, ())]
                assert all(a[0] + a[1] <= b[0] for a, b in zip(places, places[1:])), (file, places)
                count += 1
    assert count > 30


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_numpy_fills_the_bytes_that_c_fills_through_the_header(tmp_path):
    numpy = pytest.importorskip("numpy")
    shader = unshade.open("particles.spv")
    (tmp_path / "fill.c").write_text(unshade.header(shader, prefix="p") + """
        #include <stdio.h>
        int main(void) {
            static p_Step step = {.motion[2][1] = 7, .seconds = 0.5f};
            fwrite(&step, sizeof step, 1, stdout);
        }""")
    subprocess.run(["cc", "fill.c", "-o", "fill"], cwd=tmp_path, check=True)
    step = numpy.zeros((), shader.reflect().push_constants[0].dtype())
    step["motion"]["value"][2, 1] = 7
    step["seconds"] = 0.5
    assert step.tobytes() == subprocess.check_output(tmp_path / "fill")


def member(name, offset, **keys):
    return {"name": name, "offset": offset, "size": 4, "type_kind": "scalar", "scalar": "int", "width": 32,
            **keys}


def dtype_of(*members, **keys):
    pytest.importorskip("numpy")
    return records.Resource({"type_kind": "struct", "size": 64, "members": list(members), **keys}).dtype(3)


def test_a_member_in_an_arrays_last_register_is_not_overwritten():
    numpy = pytest.importorskip("numpy")
    array = member("a", 0, dimensions=[{"length": 2, "stride": 16}])
    data = numpy.zeros((), dtype_of(array, member("b", 20)))
    data["b"] = 9
    data["a"]["value"] = [1, 2]
    assert numpy.frombuffer(data.tobytes(), "<i4")[:6].tolist() == [1, 0, 0, 0, 2, 9]


def test_unusual_members():
    dtype = dtype_of(member("a", 0, bit_width=3), member("b", 0, bit_width=5), member(None, 4),
                     member("m", 16, type_kind="matrix", rows=2, columns=4, major="row", matrix_stride=16),
                     member("rest", 64, dimensions=[{"length": 0, "stride": 4}]))
    assert dtype.names == ("a_b_bits", "member2", "m", "rest")
    assert (dtype["m"].shape, dtype["rest"].shape, dtype.itemsize) == ((2, 4), (3,), 76)


def test_direct3d_9_holds_floats_in_the_registers_that_are_left():
    matrix = member("m", 0, type_kind="matrix", rows=4, columns=4, matrix_stride=16, register_count=3)
    dtype = dtype_of(matrix, member("count", 48, register_count=1), register_class="c")
    assert (dtype["m"].shape, dtype["count"].str) == ((3, 4), "<f4")


def test_an_unknown_layout_is_not_an_empty_one():
    stripped = unshade.open(unshade.open("shader.dxil").strip(all=True)).reflect()
    for resource in stripped.resources:
        with pytest.raises(unshade.Error, match="no record of the members"):
            resource.dtype()
