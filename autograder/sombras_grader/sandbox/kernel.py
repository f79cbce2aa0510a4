"""The student's process: it does what the judge asks, and nothing that it says is trusted."""

import ast
import asyncio
import builtins
import inspect
import linecache
import os
import random
import socket
import sys
import tempfile
import traceback
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from sombras.checks.runner import NamespaceAnswers
from sombras_grader.sandbox import wire
from sombras_grader.sandbox.confinement import confine
from sombras_grader.sandbox.shell import OUTPUTS, capture_streams, print_only_text


class Kernel:
    """Each public method is a request. What it returns or raises goes back to the judge."""

    def __init__(self, shell: InteractiveShell) -> None:
        self._shell = shell
        self._namespace = shell.user_ns
        self._answers = NamespaceAnswers(self._namespace)
        self._cells: dict[str, list[ast.stmt]] = {}
        self._snapshots: dict[str, dict[str, Any]] = {}
        self._objects: list[Any] = []

    def start(self, folder: str, draws: bool, confinement: dict[str, Any] | None) -> None:
        """Move into `folder`, and give up everything else if `confinement` says how."""
        home = Path(folder, "home")
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "NUMBA_CACHE_DIR"), str(home)))
        tempfile.tempdir = str(home)
        os.chdir(Path(folder, "work"))
        sys.path.append(os.getcwd())
        OUTPUTS.draws = draws
        # An answer that draws at random gets the same grade each time.
        random.seed(0)
        np.random.seed(0)
        if confinement is not None:
            confine(folder, **confinement)

    def execute(self, cell: str, code: str, first: int, stop: int | None, show: bool) -> Any:
        """Run a slice of a cell's statements. Return the last one's value if it is a number."""
        if code:  # Later slices of the same cell come without it.
            linecache.cache[cell] = (len(code), None, code.splitlines(keepends=True), cell)
            self._cells[cell] = ast.parse(code, cell).body
        statements = self._cells[cell][first:stop]
        last = statements[-1] if show and statements else None
        if not isinstance(last, ast.Expr):
            self._run(ast.Module(statements, []), cell, "exec")
            value = None
        else:
            self._run(ast.Module(statements[:-1], []), cell, "exec")
            value = self._run(ast.Expression(last.value), cell, "eval")
        if value is not None:
            self._namespace["_"] = value
            display(value)
        if stop is None or stop == len(self._cells[cell]):
            OUTPUTS.add_figures()
        if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
            value = value.item()
        return (
            value if isinstance(value, bool) else float(value) if isinstance(value, Real) else None
        )

    def remember(self, key: str) -> None:
        """Note what each name holds now."""
        self._snapshots[key] = dict(self._namespace)

    def recall(self, key: str, exceptions: dict[str, str]) -> None:
        """Give each name what it held at `remember(key)`, or at its own key in `exceptions`."""
        self._namespace.clear()
        self._namespace.update(self._snapshots.get(key, {}))
        for name, other in exceptions.items():
            if name in self._snapshots.get(other, {}):
                self._namespace[name] = self._snapshots[other][name]
        OUTPUTS.draws = False

    def answer(self, name: str, args: tuple[Any, ...], stand_ins: tuple[str, ...]) -> Any:
        """Run one of the course's exercises on one case."""
        usual = builtins.print
        vars(builtins)["print"] = print_only_text
        outcome = self._answers.run(name, args, stand_ins)
        vars(builtins)["print"] = usual
        OUTPUTS.add_figures()
        return outcome.value, outcome.problem, outcome.detail, outcome.message, outcome.line

    def variable(self, name: str) -> Any:
        """Return one of the notebook's variables."""
        if name not in self._namespace:
            raise NameError(f"name {name!r} is not defined")
        return self._namespace[name]

    def attribute(self, target: Any, name: str) -> Any:
        """Return an attribute of one of her objects."""
        return getattr(target, name)

    def call(self, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Call one of her objects."""
        return target(*args, **kwargs)

    def items(self, target: Any) -> list[Any]:
        """Return all that one of her objects yields."""
        return list(target)

    def _run(self, tree: ast.Module | ast.Expression, cell: str, mode: str) -> Any:
        with self._shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            code = self._shell.compile(tree, cell, mode)
        result = eval(code, self._namespace)
        return asyncio.run(result) if code.co_flags & inspect.CO_COROUTINE else result

    def _refer(self, target: Any) -> wire.Handle:
        known = [n for n, other in enumerate(self._objects) if other is target]
        if not known:
            self._objects.append(target)
        return wire.Handle(known[0] if known else len(self._objects) - 1)

    def _describe(self, error: BaseException) -> tuple[list[str], str, list[tuple[str, int]]]:
        """Return an error's classes, its message, and the cells and lines that it came by."""
        try:
            message = str(error)[:1000]
        except Exception:  # Her own exception class may be broken too.
            message = ""
        places = [
            (frame.f_code.co_filename, line or 0)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in self._cells
        ]
        return (
            [kind.__name__ for kind in type(error).__mro__],
            message,
            places[:1] + places[1:][-9:],
        )


def serve(channel: socket.socket, shell: InteractiveShell) -> None:
    """Answer the judge until it hangs up."""
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    os.close(null)
    capture_streams()
    kernel, reader = Kernel(shell), channel.makefile("rb")
    channel.sendall(wire.encode(os.getpid()))
    while reader.peek(1):
        request, *args = wire.receive(
            reader.read, lambda handle: kernel._objects[handle.handle_number]
        )
        try:
            value, error = getattr(kernel, request)(*args), None
        except BaseException as raised:
            value, error = None, kernel._describe(raised)
        shown, events = OUTPUTS.take()
        if request != "execute":  # What an answer prints may be a hidden case.
            shown = []
        try:
            refer = None if request == "answer" else kernel._refer
            reply = wire.encode((value, error, shown, events), refer)
        except wire.WireError:
            reply = wire.encode((None, (["MemoryError"], "", []), [], events))
        channel.sendall(reply)
