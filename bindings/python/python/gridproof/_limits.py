"""The keywords that limit a job."""

import os
from collections.abc import Mapping
from datetime import timedelta
from numbers import Real
from typing import Any

from . import _keywords, _native
from ._errors import bad_input, whole_number, wrong_type
from ._progress import Progress
from ._question import flag, unknown_keyword

_NAMES = _keywords.Limits.__optional_keys__


def split(keywords: Mapping[str, Any]) -> tuple[_native.Limits, Progress, dict[str, Any]]:
    """The limits among `keywords`, the display to which they report, and the other keywords."""
    others = dict(keywords)
    threads, memory = others.pop("threads", None), others.pop("memory", None)
    time_limit, store = others.pop("time_limit", None), others.pop("store", None)
    progress = Progress(is_wanted=flag("progress", others.pop("progress", True)))
    if not (store is None or isinstance(store, str | os.PathLike)):
        raise wrong_type("store", store, "the path of a file", 'store="results.sqlite"')
    limits = _native.Limits(
        None if threads is None else whole_number("threads", threads, 4, least=1, most=1024),
        None if memory is None else _bytes(memory),
        None if time_limit is None else _seconds(time_limit),
        None if store is None or store == "off" else os.path.abspath(os.path.expanduser(store)),
        progress,
    )
    return limits, progress, others


def only(keywords: Mapping[str, Any]) -> _native.Limits:
    """The limits in `keywords`, which may hold nothing else."""
    limits, _, others = split(keywords)
    for name in others:
        raise unknown_keyword(name, _NAMES)
    return limits


def _bytes(memory: object) -> int:
    size: Any = _native.read_size(memory.strip()) if isinstance(memory, str) else memory
    if not _is_number(size) or not 1e6 <= size < 2**63:
        raise bad_input("memory", "give at least 1MB, in bytes or as text with its unit", 'memory="2GB"')
    return int(size)


def _seconds(limit: Any) -> float:
    if isinstance(limit, str):
        limit = _native.read_duration(limit.strip())
    elif isinstance(limit, timedelta):
        limit = limit.total_seconds()
    if not _is_number(limit) or not limit >= 0:
        raise bad_input("time_limit", 'give seconds, a timedelta, or text such as "10m"', "time_limit=30")
    return float(min(limit, 1e18))


def _is_number(given: object) -> bool:
    return isinstance(given, Real) and not isinstance(given, bool)
