"""Read, list, reflect, assemble, edit and check SPIR-V, DXIL and Direct3D bytecode.

    shader = unshade.open("shader.spv")
    print(shader.list())
    for resource in shader.reflect().resources:
        print(resource.name, resource.set, resource.binding)
"""
from . import records
from ._errors import Error, ShaderWarning
from ._host import TABLE as _TABLE
from ._jobs import assemble, check, diff, header, layout, stats
from ._opening import Archive, DebugFolder, FoundShader, Pass, open, open_archive, scan
from ._shader import Shader

__version__: str = _TABLE["version"]

__all__ = ["Archive", "DebugFolder", "Error", "FoundShader", "Pass", "Shader", "ShaderWarning", "assemble",
           "check", "diff", "header", "layout", "open", "open_archive", "records", "scan", "stats"]
