"""The manual, the docstrings, the notebooks and the stubs say what is so."""

import doctest
import inspect
import subprocess
import sys
from pathlib import Path
from typing import Any

import nbclient
import nbformat
import pytest

import gridproof as gp
from gridproof import _keywords, _native

PACKAGE = Path(__file__).parents[1]
PUBLIC = [getattr(gp, name) for name in gp.__all__]


def holds(text: str, name: str, names: dict[str, Any]) -> bool:
    test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    return not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test).failed


def run(notebook: Any) -> list[Any]:
    nbclient.NotebookClient(notebook, timeout=300).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_manual(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    text = (PACKAGE.parents[1] / "docs/python.md").read_text(encoding="utf-8")
    assert text.count(">>> ") > 20
    assert holds(text.replace("\n```\n", "\n\n"), "python.md", {})


@pytest.mark.parametrize("item", [gp, *PUBLIC], ids=lambda item: item.__name__)
def test_every_public_name_has_a_docstring_that_holds(item: Any) -> None:
    assert item.__doc__
    assert holds(item.__doc__, item.__name__, dict(vars(gp)))
    for base in item.__mro__ if inspect.isclass(item) else []:
        if base.__module__.startswith("gridproof"):
            assert all(member.__doc__ for name, member in vars(base).items() if not name.startswith("_"))


def test_the_stubs_list_every_option() -> None:
    options = {name: (kind, asks) for name, _, kind, asks in _native.options()}
    assert set(_keywords.Rules.__annotations__) == {name for name, (_, asks) in options.items() if not asks}
    assert set(_keywords.Asks.__annotations__) == {name for name, (_, asks) in options.items() if asks}
    flags = {name for name, kind in _keywords.Question.__annotations__.items() if kind is bool}
    assert flags == {name for name, (kind, _) in options.items() if kind == "Flag"}


@pytest.mark.parametrize("name", ["hottest-domineering", "labelled-data"])
def test_the_notebooks(name: str) -> None:
    outputs = run(nbformat.read(PACKAGE / f"examples/{name}.ipynb", 4))
    assert any("image/svg+xml" in output.get("data", {}) for output in outputs)


def test_a_long_search_shows_progress_in_a_notebook() -> None:
    spy = """
import gridproof as gp, IPython.display
shown, display = [], IPython.display.display
IPython.display.display = lambda line, **how: shown.append(line["text/plain"]) or display(line, **how)
gp.solve("cram", "9x9", time_limit=2, threads=1)
gp.solve("cram", "9x9", time_limit=1.5, threads=1, progress=False)
list(gp.solve_many([gp.Position("cram", "9x9")], time_limit=2))
print(*shown, sep="\\n")
"""
    *displays, printed = run(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(spy)]))
    search, many = printed.text.splitlines()
    assert search.startswith("0:00:0") and "0 answered" in many
    assert [display.data["text/plain"] for display in displays] == ["", ""]


def test_nothing_else_is_imported() -> None:
    script = "import gridproof, sys; gridproof.solve('cram', [[0, 0]]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "gridproof" in modules and not {"numpy", "pandas", "IPython", "typing_extensions"} & set(modules)
