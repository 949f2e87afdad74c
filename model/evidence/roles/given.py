"""Names that come from outside a paper: the user's seeds and roles, and what a corpus agrees on."""

import re
from collections.abc import Iterator, Sequence

from crossfoot.core.results import Role
from crossfoot.model.evidence.identity.datasets import is_name
from crossfoot.model.evidence.roles.cues import FixedRole, RoleSource
from crossfoot.model.evidence.tables.labels import read_label

_USERS = 10.0  # only the user's own word weighs this much
_AGREED = 2.0  # what several papers' tables give a name
_LONGEST = 5  # words
_WORD = re.compile(r"\w+(?:[-‐–./@&]\w+)*\+*")


class Given:
    def __init__(
        self, sources: Sequence[RoleSource] = (), fixed_role: FixedRole = lambda text: None
    ) -> None:
        self._sources = sources
        self._fixed_role = fixed_role

    def users_role(self, name: str) -> Role | None:
        return self._fixed_role(name) or self._role(name, _USERS)

    def names_in(self, caption: str) -> list[tuple[Role, str]]:
        """The given names that a caption prints. Of two that overlap, the longer."""
        found, end = [], 0
        for start, phrase in _phrases(caption):
            if start >= end and (role := self._role_in_caption(phrase, caption, start)):
                found.append((role, phrase))
                end = start + len(phrase)
        return found

    def _role_in_caption(self, phrase: str, caption: str, start: int) -> Role | None:
        role = self.users_role(phrase)
        # Other papers' headers include everyday words, which a caption uses in their usual sense.
        if not role and (agreed := self._role(phrase, _AGREED)):
            role = agreed if is_name(phrase) and _stands_out(phrase, caption, start) else None
        # Sources overlook conditions, so they also know "Harbour test set".
        return role if role and read_label(phrase).name == phrase else None

    def _role(self, name: str, at_least: float) -> Role | None:
        weights = (pair for source in self._sources for pair in source(name).items())
        role, weight = max(weights, key=lambda pair: pair[1], default=(None, 0.0))
        return role if weight >= at_least else None


def _stands_out(phrase: str, caption: str, start: int) -> bool:
    """False for a word that may owe its capital to a sentence's start or to title case."""
    if not (phrase.isalpha() and phrase.istitle()):
        return True
    after_plain_word = re.search(r"(?<!\S)[a-z]+,? \(?$", caption[:start])
    return bool(after_plain_word) and not re.match(" [A-Z][a-z]", caption[start + len(phrase) :])


def _phrases(text: str) -> Iterator[tuple[int, str]]:
    """Each run of words with where it starts, from the left, and the longer ones first."""
    words = list(_WORD.finditer(text))
    for index, first in enumerate(words):
        for last in reversed(words[index : index + _LONGEST]):
            phrase = text[first.start() : last.end()]
            if not re.search(r"[,;:()]|\. ", phrase):
                yield first.start(), phrase
