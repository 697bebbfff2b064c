"""A program as the tokens that are left when names, literals, comments and layout are ignored."""

import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygments.lexer import Lexer
from pygments.lexers import CppLexer, find_lexer_class_for_filename
from pygments.token import Comment, Keyword, Literal, Name, Number, String, _TokenType

Codes = NDArray[np.uint64]

# Formatters add and remove these. They go wherever they stand, as does a line continuation.
LAYOUT = frozenset("(){};,\\")
# Longer sources are mostly tables, and Pygments is slow.
MOST_CHARACTERS = 1 << 17
_LITERAL = "<literal>"


class Tokens(NamedTuple):
    codes: Codes
    # Counted from 0.
    lines: NDArray[np.int64]

    def where(self, kept: NDArray[np.bool_]) -> "Tokens":
        return Tokens(self.codes[kept], self.lines[kept])


def tokenise(text: str, file_name: str) -> Tokens:
    codes, lines = [], []
    previous = None
    for word, line in _words(text[:MOST_CHARACTERS], _lexer(PurePath(file_name).suffix)):
        # A string comes in pieces, and a table of numbers says no more than one does.
        if not word == previous == _LITERAL:
            codes.append(zlib.crc32(word.encode()))
            lines.append(line)
        previous = word
    return Tokens(np.array(codes, np.uint64), np.array(lines, np.int64))


def _words(text: str, lexer: Lexer) -> Iterator[tuple[str, int]]:
    line = 0
    for kind, value in lexer.get_tokens(text):
        if value.startswith("-") and Number in kind.split():
            # C's lexer reads a negative number in x-1, but not in x - 1.
            yield "-", line
        match _role(kind):
            case "ignored":
                pass
            case "word":
                yield from ((word, line) for word in value.split())
            case "signs" if value.isalpha():
                yield value, line
            case "signs":
                # Lexers group signs by the spaces between them.
                yield from ((each, line) for each in "".join(value.split()) if each not in LAYOUT)
            case role:
                yield role, line
        line += value.count("\n")


@cache
def _role(kind: _TokenType) -> str:
    lineage = set(kind.split())
    if lineage & {Comment, String.Doc}:
        return "ignored"
    if Literal in lineage:
        return _LITERAL
    # Types and built-in names are names too: a variable may be renamed to one.
    if lineage & {Name, Keyword.Type}:
        return "<name>"
    return "word" if Keyword in lineage else "signs"


@cache
def _lexer(extension: str) -> Lexer:
    found = find_lexer_class_for_filename(f"main{extension}") or CppLexer
    return found(stripnl=False)
