"""The forms in which a result can be written, and how they outlive a pickle."""

import contextlib
from collections.abc import Iterable
from typing import Any

from . import _native
from ._errors import InputError, bad_input

PICTURES = ("svg", "png", "tikz")


class Files:
    """The files of a result of the library's. That cannot be pickled, so a copy holds the files instead."""

    __slots__ = ("_formats", "source")

    def __init__(self, source: _native.Report | dict[str, bytes], formats: Iterable[str]) -> None:
        self.source = source
        self._formats = formats

    def write(self, format: str) -> bytes:
        """The result in `format`."""
        if isinstance(self.source, _native.Report):
            return self.source.write(format)
        if format not in self.source:
            raise bad_input("format", f"this result cannot be written as {format}", 'format="text"')
        return self.source[format]

    def kept(self, formats: Iterable[str]) -> "Files":
        """The same files, of which a copy holds these."""
        return Files(self.source, formats)

    def __reduce__(self) -> tuple[Any, ...]:
        written = {}
        for format in self._formats:
            with contextlib.suppress(InputError):
                written[format] = self.write(format)
        return Files, (written, tuple(written))
