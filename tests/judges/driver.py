"""Asks the validation layer about a pipeline, through create_pipelines.c."""
import os
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

STAGE_FLAGS = {"Vertex": 1, "TessellationControl": 2, "TessellationEvaluation": 4, "Geometry": 8,
               "Fragment": 16, "TaskEXT": 64, "MeshEXT": 128}
TOPOLOGIES = {"InputPoints": 0, "InputLines": 1, "Triangles": 3, "InputLinesAdjacency": 6,
              "InputTrianglesAdjacency": 8, "Patches": 10}
UNBOUNDED_COUNT = 8  # The application chooses this, and no generated array is longer.


@dataclass
class Message:
    step: str  # device, module, layout or pipeline
    vuid: str
    text: str


def layout_words(layout):
    """From the JSON of `unshade layout`."""
    sets = {each["set"]: each["bindings"] for each in layout["sets"]}
    words = [max(sets, default=-1) + 1]
    for number in range(words[0]):
        words.append(len(sets.get(number, [])))
        for each in sets.get(number, []):
            count = each["count"] or UNBOUNDED_COUNT
            words += [each["binding"], each["descriptor_type"], count, each["stage_flags"]]
    words.append(len(layout["push_constant_ranges"]))
    for each in layout["push_constant_ranges"]:
        words += [each["stage_flags"], each["offset"], each["size"]]
    return words


def pack(*words):
    return struct.pack(f"={len(words)}I", *words)


class Driver:
    def __init__(self, prefix, folder):
        """`prefix` is where Mesa, the layer, the loader and the headers are installed."""
        self.program, self.process = folder / "create_pipelines", None
        source = Path(__file__).with_name("create_pipelines.c")
        subprocess.run([os.environ.get("CC", "cc"), "-std=c11", "-Wall", "-Wextra", "-Werror", source, "-o",
                        self.program, f"-I{prefix}/include", f"-L{prefix}/lib", "-lvulkan"], check=True)
        self.environment = {
            **os.environ, "LD_LIBRARY_PATH": str(prefix / "lib"), "MESA_SHADER_CACHE_DISABLE": "true",
            "VK_DRIVER_FILES": ":".join(map(str, prefix.glob("share/vulkan/icd.d/lvp_icd*.json"))),
            "VK_LAYER_PATH": str(prefix / "share/vulkan/explicit_layer.d"),
            "VK_LOADER_LAYERS_DISABLE": "~implicit~",
            # By default the layer reports each VUID ten times at most, and skips a module that it has seen.
            "VK_LAYER_ENABLE_MESSAGE_LIMIT": "false", "VK_LAYER_CHECK_SHADERS_CACHING": "false",
            "VK_LAYER_DEBUG_ACTION": "VK_DBG_LAYER_ACTION_IGNORE"}

    def create(self, primitive, modules, layout):
        """Gives the layer's errors and the VkResult, which is None if the driver crashed."""
        self.process = self.process or subprocess.Popen(
            [self.program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=self.environment)
        stages = (pack(STAGE_FLAGS[model], len(code) // 4) + code for model, code in modules)
        self.process.stdin.write(b"".join([pack(TOPOLOGIES[primitive], len(modules)), *stages,
                                           pack(*layout_words(layout))]))
        self.process.stdin.flush()
        messages = []
        for line in self.process.stdout:
            step, *rest = line.decode(errors="replace").rstrip("\n").split("\t")
            if step == "done":
                return messages, int(rest[0])
            messages.append(Message(step, *rest))
        if self.close() >= 0:
            raise SystemExit(f"create_pipelines gave up. The layer said: {messages}")
        return messages, None

    def close(self):
        process, self.process = self.process, None
        if process:
            process.communicate()
            return process.returncode
