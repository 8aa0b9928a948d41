"""Pictures for papers, slides and notebooks."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from . import _native
from ._errors import InputError, bad_input, wrong_type
from ._files import PICTURES, Files


class Figure:
    """A picture, from some `figure()` or from `sheet`. It draws itself in a notebook."""

    def __init__(self, source: _native.Report | Files) -> None:
        self._files = source.kept(PICTURES) if isinstance(source, Files) else Files(source, PICTURES)

    def svg(self) -> str:
        """Its SVG, for the web."""
        return self._files.write("svg").decode()

    def png(self) -> bytes:
        """Its PNG, for slides."""
        return self._files.write("png")

    def tikz(self) -> str:
        r"""Its LaTeX. That compiles alone, and can be `\input` where TikZ is loaded."""
        return self._files.write("tikz").decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file whose name ends in `.svg`, `.png`, `.tex` or `.tikz`."""
        format = Path(path).suffix.lower().removeprefix(".").replace("tex", "tikz")
        if format not in PICTURES:
            raise bad_input("path", "the name must end in .svg, .png, .tex or .tikz", '"board.svg"')
        Path(path).write_bytes(self._files.write(format))

    def _repr_svg_(self) -> str:
        return self.svg()


class Drawable(Protocol):
    """A position, a game, an answer or a value."""

    def figure(self) -> Figure:
        """Its picture."""


def sheet(items: Iterable[tuple[Drawable | Figure, object]], title: str = "") -> Figure:
    """Draws positions, games, answers, values or figures on one sheet, each over its caption.

    >>> figure = sheet((Position("cram", size), size) for size in ["2x3", "3x3"])
    """
    figures = []
    for item in items:
        subject = item[0] if isinstance(item, tuple | list) and len(item) == 2 else None
        figure = subject.figure() if subject is not None and hasattr(subject, "figure") else subject
        if not isinstance(figure, Figure):
            raise wrong_type("items", item, "something to draw and its caption", '[(position, "Left wins")]')
        if not isinstance(report := figure._files.source, _native.Report):
            raise bad_input("items", "a figure that was pickled cannot join a sheet", "its position instead")
        figures.append((report, str(item[1])))
    return Figure(_native.sheet(str(title), figures))


def svg_if_any(figure: Callable[[], Figure]) -> str | None:
    """What a notebook shows. What is too large to draw it shows as text."""
    try:
        return figure().svg()
    except InputError:
        return None
