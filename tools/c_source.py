"""Reads enough of a C file to rename things in it: what it declares, and what part each token plays.

Every branch of an #if is read, and no system header is, so the answers are the same on any machine.
"""
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, NamedTuple, Optional

TOKEN = re.compile(r"""((?:[ \t]+|\\\n|/\*.*?\*/|//[^\n]*)*)
    ("(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \.?\d(?:[eEpP][-+]|[\w.])* | \w+ | \#\# | -> | \.\.\. | .)""",
                   re.VERBOSE | re.DOTALL)
KEYWORDS = set("alignas bool char const double extern float inline int long restrict short signed static "
               "static_assert unsigned void volatile".split())


@dataclass(eq=False)
class Token:
    text: str
    offset: int  # In its file, or -1 if ## made it.
    is_literal: bool = False  # A member, a macro's parameter, or an operand of # or ##: its spelling counts.
    is_used: bool = False  # It stands for something. Through a macro, a token can be both.


class Macro(NamedTuple):
    parameters: Optional[list[str]]
    body: list[Token]


def group_end(tokens: list[Token], at: int) -> int:
    """The index of the bracket that closes the one at `at`."""
    depth = 0
    for index in range(at, len(tokens)):
        depth += (tokens[index].text in "([{") - (tokens[index].text in ")]}")
        if depth == 0:
            return index
    raise ValueError("a bracket is never closed")


def split_at_commas(tokens: list[Token]) -> list[list[Token]]:
    pieces: list[list[Token]] = [[]]
    at = 0
    while at < len(tokens):
        end = group_end(tokens, at) if tokens[at].text == "(" else at
        if tokens[at].text == ",":
            pieces.append([])
        else:
            pieces[-1] += tokens[at:end + 1]
        at = end + 1
    return pieces


def read_macro(name: Token, rest: list[Token]) -> Macro:
    if not rest or rest[0].text != "(" or rest[0].offset != name.offset + len(name.text):
        return Macro(None, rest)
    end = group_end(rest, 0)
    parameters = [token.text.replace("...", "__VA_ARGS__") for token in rest[1:end:2]]
    for before, token in zip(rest, rest[1:]):
        token.is_literal = token.text in parameters or before.text in (".", "->")
    return Macro(parameters, rest[end + 1:])


def declarators(tokens: list[Token]) -> Iterator[tuple[Token, bool]]:
    """The names that a file, or the body of a struct or enum, declares, and whether each is a function's."""
    texts = [token.text for token in tokens] + [";", ";"]
    at, in_value = 0, False
    while at < len(tokens):
        text = texts[at]
        if text in "([{" and (in_value or texts[at:at + 2] != ["(", "*"]):
            at = group_end(tokens, at)
        elif text in "=:,;":
            in_value = text in "=:"
        elif not in_value and text[0].isalpha() and text not in KEYWORDS:
            ends_name = texts[at + 1] in "([=:,;)" or texts[at + 1] == "__attribute__"
            if ends_name and texts[at + 1:at + 3] != ["(", "*"]:
                yield tokens[at], texts[at + 1] == "("
        at += 1


class Source:
    """One file. `headers` holds all that it includes, at any depth, each after those that it needs."""

    def __init__(self, path: Path, library: "Library") -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.headers: list[Source] = []
        self.include_lines: list[tuple[int, int]] = []
        self.tokens: list[Token] = []
        self.code: list[Token] = []  # The tokens outside directives.
        self.macros: dict[str, Macro] = {}  # Those in effect.
        self.own_macros: list[str] = []
        self.uses: list[Token] = []  # Its own tokens, and those that macros bring in.
        self.names: dict[Token, bool] = {}  # What it declares, and whether each is a function.
        self.read(library)

    def lines(self) -> Iterator[list[Token]]:
        line: list[Token] = []
        for match in TOKEN.finditer(self.text + "\n"):
            if match[2] != "\n":
                line.append(Token(match[2], match.start(2)))
            elif line:
                yield line
                line = []

    def read(self, library: "Library") -> None:
        expanded: list[Token] = []
        done = 0
        for line in self.lines():
            if line[0].text != "#":
                self.code += line
                self.tokens += line
            elif line[1].text == "include":
                self.include(line, library)
            else:
                self.tokens += line[2:]
                if line[1].text == "define":
                    if line[2].text in self.macros:
                        expanded += self.expand(self.code[done:], frozenset())
                        done = len(self.code)
                    self.macros[line[2].text] = read_macro(line[2], line[3:])
                    self.own_macros.append(line[2].text)
        self.classify(expanded + self.expand(self.code[done:], frozenset()))

    def include(self, line: list[Token], library: "Library") -> None:
        header = library.find("".join(token.text for token in line[2:])[1:-1], self.path.parent)
        if header:
            self.include_lines.append((line[0].offset, self.text.index("\n", line[-1].offset) + 1))
            self.headers += [each for each in header.headers + [header] if each not in self.headers]
            self.macros.update(header.macros)

    def expand(self, tokens: list[Token], active: frozenset[str]) -> list[Token]:
        result: list[Token] = []
        at = 0
        while at < len(tokens):
            token = tokens[at]
            at += 1
            macro = None if token.text in active else self.macros.get(token.text)
            is_call = macro and at < len(tokens) and tokens[at].text == "("
            if not macro or (macro.parameters is not None and not is_call):
                result.append(token)
                continue
            token.is_used = True
            self.uses.append(token)
            body = macro.body
            if macro.parameters is not None:
                end = group_end(tokens, at)
                body = self.substitute(macro.parameters, body, tokens[at + 1:end], active)
                at = end + 1
            result += self.expand(body, active | {token.text})
        return result

    def substitute(self, parameters: list[str], body: list[Token], inside: list[Token],
                   active: frozenset[str]) -> list[Token]:
        arguments = dict(zip(parameters, split_at_commas(inside)))
        if "__VA_ARGS__" in arguments:
            arguments["__VA_ARGS__"] = inside[sum(len(arguments[name]) + 1 for name in parameters[:-1]):]
        texts = [""] + [token.text for token in body] + [""]
        result: list[Token] = []
        for before, token, after in zip(texts, body, texts[2:]):
            piece = arguments.get(token.text, [token])
            if token.text in ("#", "##"):
                continue
            if before == "#":
                for each in piece:
                    each.is_literal = True
                result.append(Token('""', -1))
            elif before == "##" and piece and result:
                result[-1].is_literal = piece[0].is_literal = True
                result[-1:] = [Token(result[-1].text + piece[0].text, -1), *piece[1:]]
            else:
                result += self.expand(piece, active) if token.text in arguments and after != "##" else piece
        return result

    def classify(self, tokens: list[Token]) -> None:
        self.names.update(declarators(tokens))
        members = set()
        for at, token in enumerate(tokens):
            if token.text in (".", "->"):
                members.add(at + 1)
            elif token.text == "offsetof":
                members.add(next(index for index in range(at, len(tokens)) if tokens[index].text == ",") + 1)
            elif token.text in ("struct", "union", "enum"):
                start = at + 1 if tokens[at + 1].text == "{" else at + 2
                if start < len(tokens) and tokens[start].text == "{":
                    body = tokens[start + 1:group_end(tokens, start)]
                    inner = [name for name, _ in declarators(body)]
                    self.names.update(dict.fromkeys(tokens[at + 1:start], False))
                    if token.text == "enum":
                        self.names.update(dict.fromkeys(inner, False))
                    else:
                        members.update(start + 1 + body.index(name) for name in inner)
        for at, token in enumerate(tokens):
            if at in members:
                token.is_literal = True
            else:
                token.is_used = True
        self.uses += tokens + self.tokens


class Library:
    """Reads each file once."""

    def __init__(self, include_folders: list[Path]) -> None:
        self.include_folders = include_folders
        self.files: dict[Path, Source] = {}  # Each comes after those that it includes.

    def read(self, path: Path) -> Source:
        if path not in self.files:
            try:
                self.files[path] = Source(path, self)
            except ValueError as error:
                raise SystemExit(f"{path}: {error}")
        return self.files[path]

    def find(self, name: str, beside: Path) -> Optional[Source]:
        paths = (folder / name for folder in [beside, *self.include_folders])
        return next((self.read(path.resolve()) for path in paths if path.is_file()), None)
