"""The methods, datasets and metrics of the graph: what they meet, and which may be one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest

from crossfoot.core.corrections import CONCEPT_ROLES
from crossfoot.core.results import Role
from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import Database

_FEWEST_SAME_SCORES = 2


@dataclass(frozen=True, slots=True)
class Neighbour:
    id: str
    role: Role
    name: str
    papers: int  # that have it in one score with a concept that was asked for


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    concepts: list[Neighbour]  # by role, the most widely reported first
    links: list[tuple[str, str]]  # from a method to a dataset, and from that to a metric

    def foremost(self, role: Role, count: int) -> list[Neighbour]:
        """The datasets take turns to name one, so that a crowded field doesn't hide the others."""
        of_role = [it for it in self.concepts if it.role == role]
        linked = {frozenset(link) for link in self.links}
        turns = [
            [it for it in of_role if frozenset((it.id, dataset.id)) in linked]
            for dataset in islice((it for it in self.concepts if it.role == "dataset"), count)
        ]
        named = (it for turn in zip_longest(*turns) for it in turn if it)
        return list(dict.fromkeys([*named, *of_role]))[:count]


def list_concepts(database: Database, role: Role) -> Rows:
    return database.rows("evidence/concept_list", label=role.title())


def spellings(database: Database, concept_id: str) -> Rows:
    return database.rows("evidence/concept_spellings", id=concept_id)


def same_scores(database: Database, role: Role) -> Rows:
    """The ids `a` and `b` of concepts that may be one, with how many scores are the `same`."""
    return database.rows("evidence/same_scores", label=role.title(), fewest=_FEWEST_SAME_SCORES)


def neighbourhood(database: Database, concept_ids: Sequence[str]) -> Neighbourhood:
    papers: dict[tuple[str, Role, str], set[str]] = defaultdict(set)
    links: set[tuple[str, str]] = set()
    for row in database.rows("evidence/concept_triples", ids=list(concept_ids)):
        stated: dict[Role, Row] = {role: row[role] for role in CONCEPT_ROLES if row[role]}
        for role, concept in stated.items():
            papers[concept["id"], role, concept["name"]].update(row["papers"])
        links.update(pairwise(concept["id"] for concept in stated.values()))
    concepts = [Neighbour(*concept, len(of)) for concept, of in papers.items()]
    concepts.sort(key=lambda it: (CONCEPT_ROLES.index(it.role), -it.papers, it.name, it.id))
    return Neighbourhood(concepts, sorted(links))
