"""Where Neo4j's jars come from: Maven Central, or the user's mirror of it."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from crossfoot.core.errors import DatabaseError

_VARIABLE = re.compile(r"\$\{env\.([^}]+)\}")
_ENCRYPTED = re.compile(r"\{.+\}")


@dataclass(frozen=True, slots=True)
class Repository:
    url: str = field(repr=False)  # It may hold a password too.
    credentials: tuple[bytes, bytes] | None = field(default=None, repr=False)


def find_repository() -> Repository:
    if url := os.environ.get("CROSSFOOT_MAVEN_URL"):
        return Repository(url.strip().rstrip("/"))
    if mirror := _mirror_in(Path.home() / ".m2" / "settings.xml"):
        return mirror
    from jgo.constants import MAVEN_CENTRAL_URL

    return Repository(str(MAVEN_CENTRAL_URL))


def _mirror_in(file: Path) -> Repository | None:
    try:
        settings = ElementTree.parse(file).getroot()
    except (OSError, ElementTree.ParseError):
        return None
    mirrors = [it for it in settings.iterfind(".//{*}mirror") if _mirrors_central(it)]
    if not mirrors:
        return None
    # As in Maven, one that names Central alone goes before any pattern.
    mirror = min(mirrors, key=lambda it: _text(it, "mirrorOf") != "central")
    url = _text(mirror, "url")
    if unset := _VARIABLE.search(url):
        raise DatabaseError(
            f"Neo4j can't be downloaded: the mirror in {file} needs the variable {unset[1]}. Set "
            "that, or CROSSFOOT_MAVEN_URL."
        )
    return Repository(url.rstrip("/"), _credentials(settings, _text(mirror, "id")))


def _mirrors_central(mirror: ElementTree.Element) -> bool:
    names = {name.strip() for name in _text(mirror, "mirrorOf").split(",")}
    is_named = bool(names & {"*", "external:*", "central"}) and "!central" not in names
    return is_named and bool(_text(mirror, "url"))


def _credentials(settings: ElementTree.Element, mirror_id: str) -> tuple[bytes, bytes] | None:
    """None for those that can't be right, since a mirror may let anyone read."""
    for server in settings.iterfind(".//{*}server"):
        if _text(server, "id") == mirror_id:
            user, password = _text(server, "username"), _text(server, "password")
            is_unknown = _VARIABLE.search(user + password) or _ENCRYPTED.fullmatch(password)
            return (user.encode(), password.encode()) if user and not is_unknown else None
    return None


def _text(element: ElementTree.Element, child: str) -> str:
    text = element.findtext(f"{{*}}{child}", "").strip()
    return _VARIABLE.sub(lambda it: os.environ.get(it[1], it[0]), text)
