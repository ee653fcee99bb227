"""No use of an object, in any order or from any thread, crashes the interpreter."""
import copy
import gc
import gzip
import inspect
import random
import sys
import threading
import warnings
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import FIXTURES
from support.program import module

import unshade
from unshade import _streams

METHODS = [method for name, method in vars(unshade.Shader).items()
           if inspect.isfunction(method) and not name.startswith("_")]
FILES = ["debug.spv", "rooted.dxil", "shader.dxbc", "shader.pdb", "effect.fxo"]

pytestmark = pytest.mark.filterwarnings("ignore::unshade.ShaderWarning")


def churn():
    """Makes freed memory hold something else."""
    gc.collect()
    return [unshade.open("shader.dxil").reflect() for _ in range(20)]


def test_a_buffer_may_change_or_go_after_it_is_opened():
    data = bytearray(Path("shader.spv").read_bytes())
    with memoryview(data) as view:
        shader = unshade.open(view)
    data[:] = bytes(len(data))
    data.clear()
    assert shader.list() == unshade.open("shader.spv").list()
    with pytest.raises(ValueError, match="released"):
        unshade.open(view)


def test_a_part_of_a_result_outlives_all_that_it_came_from():
    resource = unshade.open_archive("game.pak")[1].reflect().resources[0]
    churn()
    assert (resource.name, resource.members[0].name) == ("Frame", "worldToClip")


def test_no_object_can_be_made_empty_or_used_as_another():
    shader = unshade.open("shader.spv")
    for misuse in (unshade.Shader, lambda: object.__new__(unshade.Shader), lambda: copy.copy(shader),
                   lambda: unshade.Shader.list(None), lambda: unshade.Shader.list(b"bytes"),
                   lambda: unshade.Shader.list(shader.reflect()._owner), lambda: unshade.diff(shader, 3),
                   lambda: unshade.records.Resource.__new__(unshade.records.Resource).binding):
        with pytest.raises((TypeError, AttributeError, unshade.Error)):
            misuse()
    resource = shader.reflect().resources[0]
    resource.__class__ = unshade.records.Reflection
    assert resource.resources is None


def test_an_argument_may_call_back_in():
    shader = unshade.open("shader.spv")

    def moves():
        yield "albedo=7"
        churn()
        yield "trilinear=8"

    assert shader.rebind(moves()) == shader.rebind(["albedo=7", "trilinear=8"])


def test_a_warning_handler_may_call_back_in():
    shader = unshade.open("shader.spv")
    expected = shader.lines()
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        calls = []
        warnings.showwarning = lambda *_: calls.append(churn())
        assert shader.lines() == expected and calls


def test_an_interruption_inside_a_stream_is_raised(monkeypatch):
    data = gzip.compress(zlib.compress(Path("shader.spv").read_bytes()))

    def interrupted():
        yield None
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("unshade._host.REQUESTS", (interrupted, *_streams.REQUESTS[1:]))
        unshade.scan(data)
    assert len(unshade.scan(data)) == 1


def outcome(method, *arguments):
    try:
        result = method(*arguments)
        return result, repr(result), str(result)
    except (unshade.Error, TypeError) as error:
        return str(error)


def test_threads_may_share_everything():
    folder = unshade.DebugFolder(FIXTURES / "crash")
    shaders = [shader for file in FILES for shader in unshade.open_archive(file)]
    jobs = [(method, shader) for method in METHODS for shader in shaders]
    expected = [outcome(*job) for job in jobs]
    jobs += [(repr, reflection) for shader in shaders[:3] for reflection in [shader.reflect()] * 8]
    jobs += [(lambda: unshade.open("fog.dxil", debug=folder).lines(),)] * 8
    with ThreadPoolExecutor(12) as pool:
        results = list(pool.map(lambda job: outcome(*job), jobs))
    assert results == expected + [outcome(*job) for job in jobs[len(expected):]]


def test_a_long_call_lets_other_threads_run():
    shader, has_ended = unshade.open(module(b"main", nops=1 << 20)), []

    def work():
        for _ in range(50):
            shader.list()
            if has_ended:
                return
        has_ended.append("the listing")

    # Now a thread runs only when another lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        has_ended.append("the test")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert has_ended == ["the test"]


@pytest.mark.parametrize("file", FILES)
def test_damage_gives_only_errors(file):
    chance, whole, opened = random.Random(file), Path(file).read_bytes(), 0
    for _ in range(25):
        data = bytearray(whole)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            shader = unshade.open_archive(data)[0]
        except unshade.Error:
            continue
        opened += 1
        for method in METHODS:
            outcome(method, shader)
    assert opened
