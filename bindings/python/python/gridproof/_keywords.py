"""The keywords, for type checkers and editors. The library's own list decides which are taken."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from os import PathLike
from typing import Any, Protocol, TypeAlias, TypedDict


class Array(Protocol):
    """An array of numpy's, or of a library like it."""

    def tolist(self) -> Any:
        """Its entries, as nested lists."""


Shape: TypeAlias = str | Array | Sequence[Any]
"""A name, a size, a picture, a list of rows, or a matrix."""

Board: TypeAlias = str | int | Array | Iterable[Any]
"""A size, a picture, a list of rows, a matrix, Nim's heaps, or a graph's edges."""


class Rules(TypedDict, total=False):
    """What sets the game and its position."""

    moves: str | Iterable[str] | None
    first: str | None
    misere: bool
    no_echo: bool
    no_centre: bool
    pieces: str | None
    shape: Shape | None
    weak: bool
    avoid: bool
    torus: bool
    piece: str | None
    leap: str | tuple[int, int] | None
    quads: int | None
    range: int | None
    scoring: bool
    cylinder: bool
    tile: Shape | None
    left: Shape | None
    right: Shape | None
    k: int | None
    bias: str | tuple[int, int] | None
    opening: int | None


class Asks(TypedDict, total=False):
    """What is wanted beyond the winner."""

    value: bool
    shortest: bool
    all_moves: bool
    genus: bool
    analyse: bool
    explain: bool
    proof: bool


class Limits(TypedDict, total=False):
    """What a job may use."""

    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    store: str | PathLike[str] | None
    progress: bool


class Question(Rules, Asks, total=False):
    """A position, and what is asked of it."""


class Survey(Rules, Limits, total=False):
    """A game, and the limits of a job that asks its own questions."""


class Search(Question, Limits, total=False):
    """A question, and the limits of its search."""
