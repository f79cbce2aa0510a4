"""Canvas's download: `<lastfirst>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder."""

import re

from sombras_grader.downloads.archive import Member
from sombras_grader.downloads.handin import Download, HandIn

_FILE = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_ANONYMOUS = re.compile(r"(?P<name>)(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+)" + _FILE)
_NAMED = re.compile(r"(?P<name>[^\s.]*?)(?P<late>_LATE|_late)?_(?P<user>\d+)" + _FILE)


def read(members: list[Member]) -> Download | None:
    """Sort `members` by user, if they are a Canvas download."""
    found = []
    strays = []
    for member in members:
        if match := _ANONYMOUS.fullmatch(member.parts[-1]) or _NAMED.fullmatch(member.parts[-1]):
            found.append((match, member))
        else:
            strays.append(member)
    # Names such as ana_2025_03_tarea1.ipynb fit the pattern too, but share their "user".
    users = {match["user"] for match, _ in found}
    names = {(match["user"], match["name"]) for match, _ in found}
    notebooks_left = sum(member.path.endswith(".ipynb") for member in strays)
    if len(found) <= notebooks_left or len(names) != len(users):
        return None

    handins: dict[str, HandIn] = {}
    for match, member in sorted(found, key=lambda pair: int(pair[0]["attachment"] or 0)):
        handin = handins.setdefault(match["user"], HandIn(match["user"], match["name"]))
        handin.late |= bool(match["late"])
        if match["attachment"]:
            handin.attachments.append(match["attachment"])
        name = match["file"] or match["typed"]
        # Attachment ids only grow, so a file that comes later under the same name replaces it.
        earlier = [file for file in handin.files if _is_resubmission(name, file[0][0])]
        handin.superseded += earlier
        handin.files = [file for file in handin.files if file not in earlier]
        handin.files.append(((name,), member))
    return Download("canvas", list(handins.values()), strays)


def _is_resubmission(name: str, earlier: str) -> bool:
    counter = re.compile(r"-\d+(?=\.\w+$)")
    return counter.sub("", name) == counter.sub("", earlier)
