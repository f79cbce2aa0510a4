"""A student's process that outlives its own death: a new one replays what had already run."""

from collections.abc import Callable, Mapping
from typing import Any

from sombras_grader.sandbox import wire
from sombras_grader.sandbox.process import Reply, Sandbox, Stopped, StudentProcess

_WORTH_REPLAYING = 0.2  # seconds; slower scratch is left out of a replay


class OutOfTime(Exception):
    """The notebook has used all its time."""


class Workbench:
    """Sends requests for one notebook. Call `close` when done."""

    def __init__(self, sandbox: Sandbox, files: Mapping[str, bytes], draws: bool) -> None:
        self.limits = sandbox.limits
        self.events: set[str] = set()
        self._start = lambda: StudentProcess(sandbox, files, draws)
        self._process: StudentProcess | None = None
        self._history: list[tuple[tuple[Any, ...], float]] = []
        self._standing: tuple[Any, ...] | None = None
        self._stood = False
        self._known_cells: set[str] = set()
        self._spent = 0.0  # by earlier processes

    def build(self, message: tuple[Any, ...], seconds: float, scratch: bool = False) -> Reply:
        """Send a request whose effects later ones rely on. If it raises Stopped, it has none."""
        before = self._seconds()
        reply = self.ask(message, seconds)
        if not scratch or self._seconds() - before < _WORTH_REPLAYING:
            self._history.append((message, seconds))
        return reply

    def stand(self, message: tuple[Any, ...]) -> None:
        """Have a request go before all later ones, in place of the previous such one."""
        self._standing, self._stood = message, False

    def ask(
        self,
        message: tuple[Any, ...],
        seconds: float,
        resolve: Callable[[wire.Handle], Any] = lambda handle: None,
    ) -> Reply:
        """Send a request, or raise Stopped."""
        try:
            return self._try(message, seconds, resolve)
        except Stopped as stopped:
            if stopped.cause != "crash":
                raise
        # The system may have killed it, or a thread that an earlier cell left: once is no proof.
        return self._try(message, seconds, resolve)

    def close(self) -> None:
        """End the process. Another request starts a new one."""
        if self._process:
            self._spent += self._process.seconds
            self._process.close()
            self._process = None

    def _try(self, message: tuple[Any, ...], seconds: float, resolve: Any) -> Reply:
        while self._process is None:
            self._replay()
        try:
            if self._standing and not self._stood:
                self._send(self._standing, self.limits.call_seconds)
                self._stood = True
            return self._send(message, seconds, resolve)
        except Stopped:
            self.close()
            raise

    def _replay(self) -> None:
        self._process, self._known_cells, self._stood = self._start(), set(), False
        self._process.seconds += 0.05  # so that endless restarts, too, run out of time
        for position, (message, seconds) in enumerate(self._history):
            try:
                self._send(message, 2 * seconds)
            except Stopped:  # It behaved otherwise this time.
                del self._history[position]
                self.close()
                return

    def _send(self, message: Any, seconds: float, resolve: Any = lambda handle: None) -> Reply:
        assert self._process
        left = self.limits.notebook_seconds - self._seconds()
        if left <= 0:
            raise OutOfTime
        if message[0] == "execute":
            _, cell, code, *rest = message
            message = ("execute", cell, "" if cell in self._known_cells else code, *rest)
            self._known_cells.add(cell)
        reply = self._process.request(message, seconds, resolve)
        self.events.update(reply.events[:10])
        return reply

    def _seconds(self) -> float:
        return self._spent + (self._process.seconds if self._process else 0.0)
