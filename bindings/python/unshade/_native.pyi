from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar

_Result = TypeVar("_Result")
_View = TypeVar("_View", bound=Record)

class Handle:
    _cache: Any
    @property
    def _facts(self) -> bytes: ...

class Record:
    _data: dict[str, Any] | None
    _origin: Any
    @property
    def _owner(self) -> Handle: ...
    @property
    def _key(self) -> str | None: ...
    @property
    def _index(self) -> int: ...

class Field:
    def __new__(cls, key: str, decoder: Callable[[Any], Any] | None, item_class: type[Record] | None, /) -> Field: ...

def set_host(host: ModuleType, /) -> None: ...
def run(verb: tuple[Any, ...], arguments: dict[str, Any], result: type[_Result], quiet: bool = ..., /) -> _Result: ...
def view(record: type[_View], reflection: Handle, /) -> _View: ...
