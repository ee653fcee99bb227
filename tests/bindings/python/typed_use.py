"""mypy checks this, and fails on an ignored error that does not occur."""
from pathlib import Path
from typing import Optional

import unshade


def use(shader: unshade.Shader) -> Optional[int]:
    resource: unshade.records.Resource = shader.reflect(specialize={0: 1.5}).resources[0]
    listing: str = unshade.open(bytearray(shader.strip()), debug=Path("pdbs")).list(annotate=True)
    unshade.check(unshade.assemble(listing), *unshade.open_archive("effect.fxo"))
    resource.binding = 1  # type: ignore[misc]
    resource.bindnig  # type: ignore[attr-defined]
    resource.kind == "texture"  # type: ignore[comparison-overlap]
    shader.list(anotate=True)  # type: ignore[call-arg]
    return resource.binding
