"""The ways to be refused: bad input, a bad proof, and a limit."""

import reprlib
from numbers import Integral


class InputError(ValueError):
    """Input that makes no sense. The message has the place, the cause and a valid example."""

    option: str | None
    """The keyword at fault, if one is."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class ProofError(InputError):
    """A proof that does not hold. The message has the place of the first fault, and its cause."""


class LimitError(RuntimeError):
    """A limit ended a job that has no partial result, such as a check. The message says which to raise."""


class InputTypeError(InputError, TypeError):
    """An unknown keyword, or an argument of the wrong type."""


def bad_input(place: str, cause: str, example: str) -> InputError:
    """The error for a fault at `place`."""
    return InputError(f"{place}: {cause}\n  example: {example}", _option(place, example))


def wrong_type(place: str, given: object, wanted: str, example: str) -> InputTypeError:
    """The error for `given`, where something else is `wanted`."""
    message = f"{place}: give {wanted}, not {reprlib.repr(given)}\n  example: {example}"
    return InputTypeError(message, _option(place, example))


def whole_number(name: str, given: object, example: int, least: int = 0, most: int = 2**63 - 1) -> int:
    """The argument of the keyword `name`, which may be numpy's kind of integer."""
    if isinstance(given, bool) or not isinstance(given, Integral):
        raise wrong_type(name, given, "a whole number", f"{name}={example}")
    number = int(given)
    if not least <= number <= most:
        raise bad_input(name, f"give a number from {least} to {most}", f"{name}={example}")
    return number


def _option(place: str, example: str) -> str | None:
    return place if example.startswith(f"{place}=") else None
