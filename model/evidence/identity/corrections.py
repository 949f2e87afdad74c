"""Applying the user's corrections to the results that the rules and the learner found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crossfoot.core.corrections import CONCEPT_ROLES, Correction
from crossfoot.core.documents import Document
from crossfoot.core.results import ConceptName, Result, Role
from crossfoot.model.evidence.identity.names import clean, concept_key
from crossfoot.model.evidence.identity.seeds import fold

_Concept = tuple[Role, str]  # a role and a key


class Corrector:
    """Corrections count in their order: a later one builds on the earlier, or overrules it."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        self._roles: dict[str, Role] = {}
        self._split_spellings: set[tuple[Role, str]] = set()
        self._split_in_paper: dict[tuple[_Concept, str], str] = {}
        self._split_names: set[tuple[Role, str]] = set()
        self._merged_into: dict[_Concept, tuple[str, str]] = {}
        self._directions: list[tuple[str, bool]] = []
        for correction in corrections:
            self._add(correction)

    def fixed_role(self, header_text: str) -> Role | None:
        return self._roles.get(_spelling(header_text)) if self._roles else None

    def apply(self, document: Document) -> None:
        directions = self._merged_directions()
        for table in document.tables:
            table.results = [self._result(it, document.source, directions) for it in table.results]

    def effects(self) -> set[tuple[str, object]]:
        """Each term that is corrected, with what becomes of it.

        Two correctors give a paper the same results unless they differ in one of its `terms_of`.
        """
        directions = self._merged_directions()

        def fate(role: Role, key: str) -> object:
            into, name = self._resolve(role, key)
            return into, name, role == "metric" and (directions.get(key), directions.get(into))

        concepts: list[_Concept] = [*self._merged_into, *(("metric", key) for key in directions)]
        return {
            *((f"header={spelling}", role) for spelling, role in self._roles.items()),
            *((f"{role}:{key}", fate(role, key)) for role, key in concepts),
            *((f"{role}={it}", fate(role, own_key(it))) for role, it in self._split_spellings),
            *(
                (f"{role}:{key}@{source}", (name, fate(role, own_key(name))))
                for ((role, key), source), name in self._split_in_paper.items()
            ),
        }

    def _merged_directions(self) -> dict[str, bool]:
        return {self._resolve("metric", key)[0]: it for key, it in self._directions}

    def _add(self, it: Correction) -> None:
        if it.kind == "role":
            self._roles[_spelling(it.name)] = it.role
        elif it.kind == "direction":
            self._directions.append((self._key("metric", it.name), it.value == "higher"))
        elif it.kind == "merge":
            name = self._split(it) if it.source else it.name
            key, _ = self._resolve(it.role, self._key(it.role, name))
            into, into_name = self._resolve(it.role, self._key(it.role, it.value))
            if key != into:
                self._merged_into[it.role, key] = into, into_name or it.value
        else:
            self._split(it)

    def _split(self, it: Correction) -> str:
        """Returns the name of what is set apart."""
        name = f"{it.name} ({it.source})" if it.source else it.name
        if it.source:
            self._split_paper(it, name)
        else:
            self._split_spellings.add((it.role, name))
        self._split_names.add((it.role, name))
        return name

    def _split_paper(self, it: Correction, name: str) -> None:
        """Takes along whatever the paper has that was merged into the concept."""
        key = self._key(it.role, it.name)
        merged = [other for role, other in self._merged_into if role == it.role]
        keys = {key, *(other for other in merged if self._resolve(it.role, other)[0] == key)}
        for ((role, other), source), earlier in self._split_in_paper.items():
            if (role, source) == (it.role, it.source) and own_key(earlier) in keys:
                self._split_in_paper[(role, other), source] = name
        for other in {*keys, concept_key(it.role, it.name)}:
            self._split_in_paper[(it.role, other), it.source] = name
        self._merged_into.pop((it.role, own_key(name)), None)

    def _key(self, role: Role, name: str) -> str:
        return own_key(name) if (role, name) in self._split_names else concept_key(role, name)

    def _resolve(self, role: Role, key: str) -> tuple[str, str | None]:
        """The key at the end of a chain of merges, with its name if there was any merge."""
        name = None
        while (role, key) in self._merged_into:
            key, name = self._merged_into[role, key]
        return key, name

    def _result(self, result: Result, source: str, directions: dict[str, bool]) -> Result:
        metric = self._mention("metric", result.metric, source)
        return replace(
            result,
            method=self._mention("method", result.method, source),
            dataset=self._mention("dataset", result.dataset, source),
            metric=metric,
            higher_is_better=directions.get(metric.key if metric else "", result.higher_is_better),
        )

    def _mention(self, role: Role, mention: ConceptName | None, source: str) -> ConceptName | None:
        if mention is None:
            return None
        spellings = _spellings(mention)
        if split := self._split_in_paper.get(((role, mention.key), source)):
            mention = replace(mention, name=split, key=own_key(split), local=False)
        elif split := next((it for it in spellings if (role, it) in self._split_spellings), None):
            mention = replace(mention, name=split, key=own_key(split))
        if mention.local:  # Each paper's "Ours" is another method, so only its source reaches it.
            return mention
        key, name = self._resolve(role, mention.key)
        return replace(mention, key=key, name=name or mention.name)


def terms_of(results: list[Result], asked: Iterable[str], source: str) -> Iterator[str]:
    """What a correction could match: in results not yet corrected, and in `fixed_role`'s texts."""
    yield from (f"header={_spelling(text)}" for text in asked)
    for role in CONCEPT_ROLES:
        for mention in {getattr(result, role) for result in results} - {None}:
            yield from (f"{role}:{mention.key}", f"{role}:{mention.key}@{source}")
            yield from (f"{role}={spelling}" for spelling in _spellings(mention))


def _spellings(mention: ConceptName) -> tuple[str, ...]:
    return mention.printed, clean(mention.printed), mention.name


def own_key(name: str) -> str:
    return f"~{name}"  # No ordinary key has this character.


def _spelling(text: str) -> str:
    return fold(clean(text)) or text
