"""The exception and the warning."""
from __future__ import annotations


class _Problem(Exception):
    """What an error and a warning both say."""

    def __init__(self, message: str, cause: str = "argument", advice: str | None = None,
                 file: str | None = None, offset: int | None = None, line: int | None = None,
                 column: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.cause = cause
        self.advice = advice
        self.file = file
        self.offset = offset
        self.line = line
        self.column = column

    def __str__(self) -> str:
        # A member's name comes from the file, so it may hold what a terminal would obey.
        places = [self.file and (self.file if self.file.isprintable() else ascii(self.file))]
        if self.line is not None:
            places.append(f"line {self.line}, column {self.column}")
        elif self.offset is not None:
            places.append(f"offset {self.offset:#x}")
        return ": ".join(filter(None, [*places, self.message])) + (f"; {self.advice}" if self.advice else "")


class Error(_Problem):
    """A shader or an argument was refused.

    `cause` is one of format, malformed, unsupported, digest, not_found, limit, memory, stopped, argument,
    inconsistent and lossy. A position is either `offset`, in bytes, or `line` and `column`, from 1.
    """

    __module__ = "unshade"


class ShaderWarning(_Problem, UserWarning):
    """Something that did not stop the call. It has the attributes of Error."""

    __module__ = "unshade"
