"""Noticing that an answer calls a ruled-out library, under whatever name it gave it."""

import sys
import threading
from collections.abc import Callable, Collection
from types import FrameType
from typing import Any, Self

RULED_OUT = frozenset({"sombras", "sombras_grader", "sklearn", "umap"})


def unwatched(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a reference function so that an answer may call it as a stand-in."""

    def stand_in(*args: Any, **kwargs: Any) -> Any:
        watcher = sys.getprofile()
        sys.setprofile(None)
        try:
            return function(*args, **kwargs)
        finally:
            sys.setprofile(watcher)

    return stand_in


class Guard:
    """Inside its `with` block, `called` becomes the first ruled-out library that an answer runs."""

    def __init__(self, namespace: dict[str, Any], allowed: Collection[str] = ()) -> None:
        self.namespace = namespace
        self.ruled_out = RULED_OUT.difference(allowed)
        self.called = ""

    def __enter__(self) -> Self:
        self._previous = sys.getprofile(), threading.getprofile()
        threading.setprofile(self._watch)
        sys.setprofile(self._watch)
        return self

    def __exit__(self, *exception: object) -> None:
        sys.setprofile(self._previous[0])
        threading.setprofile(self._previous[1])

    def _watch(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "call":
            module = str(frame.f_globals.get("__name__"))
            library = module.partition(".")[0]
            if library in self.ruled_out and not self.called and self._counts(frame, module):
                self.called = library
        elif event == "c_call" and arg is sys.setprofile and frame.f_globals is self.namespace:
            self.called = self.called or "sys.setprofile"

    def _counts(self, frame: FrameType, module: str) -> bool:
        """Leave out our own scaffolding, and what runs because of an import or a collection."""
        if module == __name__:
            return False
        caller: FrameType | None = frame
        while caller is not None:
            code = caller.f_code
            if code.co_name == "__del__" or code.co_filename.startswith("<frozen importlib"):
                return caller.f_globals is self.namespace
            if caller.f_globals is self.namespace:
                return True
            caller = caller.f_back
        return not module.startswith("sombras.checks.")  # which drives the answer
