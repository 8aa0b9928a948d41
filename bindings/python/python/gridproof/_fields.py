"""Results whose attributes are the fields of the command line's JSON."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NoReturn, TypeVar, overload

from ._files import Files

Row = TypeVar("Row")

# This skips what `json.loads` does for foreign text, which a trivial question would feel.
_decode = json.JSONDecoder().raw_decode


class _Field:
    """An attribute that is read from the JSON when it is first wanted."""

    def __init__(self, doc: str, convert: Callable[[Any], object] | None) -> None:
        self.__doc__ = doc
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: "Fields | None", owner: type) -> Any:
        if result is None:
            return self
        value = result._json.get(self._name)
        if self._convert is not None and value is not None:
            value = result.__dict__[self._name] = self._convert(value)
        return value


def field(doc: str, convert: Callable[[Any], object] | None = None) -> Any:
    """Declares a field, which is None where the JSON leaves it out."""
    return _Field(doc, convert)


def each(convert: Callable[[Any], object]) -> Callable[[Any], object]:
    """Converts a list by converting its items."""
    return lambda items: list(map(convert, items))


class Fields:
    """An object of JSON. It never changes."""

    _json: dict[str, Any]
    _files: Files | None = None

    def __init__(self, source: dict[str, Any] | Files) -> None:
        if isinstance(source, Files):
            self.__dict__.update(_json=_decode(source.write("json").decode())[0], _files=source)
        else:
            self.__dict__["_json"] = source

    def to_json(self) -> str:
        """Its fields, as the command line's `--json` prints them."""
        return json.dumps(self._json, ensure_ascii=False, separators=(",", ":"))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name}: a result never changes")

    def __getstate__(self) -> dict[str, Any]:
        return {"_json": self._json, "_files": self._files}

    def __str__(self) -> str:
        return repr(self) if self._files is None else self._files.write("text").decode().rstrip()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Alone it shows as the command line's text, and in a list on one line.
        printer.text(str(self) if len(printer.stack) == 1 else repr(self))


class Record(Fields, Mapping[str, Any]):
    """Fields that are also a mapping of those that apply, so that a list of them makes a `pandas.DataFrame`."""

    def __getitem__(self, name: str) -> Any:
        plain = self._json[name]
        return getattr(self, name, plain)

    def __iter__(self) -> Iterator[str]:
        return iter(self._json)

    def __len__(self) -> int:
        return len(self._json)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.items())})"


class Rows(Fields, Sequence[Row]):
    """Fields that are also the sequence in one of them."""

    _ROWS: ClassVar[str]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return getattr(self, self._ROWS)[index]

    def __len__(self) -> int:
        return len(self._json[self._ROWS])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)} {self._ROWS}>"
