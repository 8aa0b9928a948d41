"""A line in a notebook that says how a long job is going."""

import sys
import threading
from datetime import timedelta
from typing import Any

_QUIET = 1.0
_FRAME = 0.25


class Progress:
    """It appears after a second, and is gone when the job ends. Outside a notebook it is never seen."""

    _display: Any = None
    _due = _QUIET

    def __init__(self, *, is_wanted: bool) -> None:
        self._is_wanted = is_wanted

    def is_due(self, seconds: float) -> bool:
        """Whether news of a job that has run for `seconds` would be shown."""
        return seconds >= self._due

    def show(self, seconds: float, nodes: int, status: str) -> None:
        """Takes the news of a job that has run for `seconds`."""
        if not self.is_due(seconds):
            return
        self._due = seconds + _FRAME
        if not (self._is_wanted and _is_in_notebook()):
            return
        work = f"{nodes:,} nodes, {nodes / seconds:,.0f} a second" if nodes else ""
        line = {"text/plain": "   ".join(filter(None, [str(timedelta(seconds=int(seconds))), status, work]))}
        if self._display is None:
            self._display = sys.modules["IPython.display"].display(line, raw=True, display_id=True)
        else:
            self._display.update(line, raw=True)

    def clear(self) -> None:
        """Takes the line away."""
        if self._display is not None:
            self._display.update({"text/plain": ""}, raw=True)
        self._display, self._due = None, _QUIET


def _is_in_notebook() -> bool:
    """Whether this is the thread that runs a notebook's cells, and no worker of one."""
    ipython, processes = sys.modules.get("IPython"), sys.modules.get("multiprocessing")
    return (
        ipython is not None
        and hasattr(ipython.get_ipython(), "kernel")
        and threading.current_thread() is threading.main_thread()
        and (processes is None or processes.parent_process() is None)
    )
