"""From a paper's tables to its results. Nothing here depends on any other document."""

from collections.abc import Sequence

from crossfoot.core.documents import Document
from crossfoot.model.evidence import cues, screening, words
from crossfoot.model.evidence.context import Context
from crossfoot.model.evidence.cues import RoleSource
from crossfoot.model.evidence.headers import HeaderRoles
from crossfoot.model.evidence.labels import read_label
from crossfoot.model.evidence.layout import Layout, lay_out
from crossfoot.model.evidence.names import concept_key
from crossfoot.model.evidence.paper import Paper
from crossfoot.model.evidence.rules import choose_roles
from crossfoot.model.evidence.scores import read_scores

_SURE = 2.0  # the lead of a role from which a level's names are seeds for the paper's other tables


def find_results(document: Document, more_sources: Sequence[RoleSource] = ()) -> None:
    """Fills in each table's results and the roles of its headers, in place.

    `more_sources` add their evidence on names to that of the seed lists and the paper itself.
    """
    for table in document.tables:
        table.results = []
        for cell in table.cells:
            cell.role = None
    if not screening.may_hold_results(document):
        return
    paper = Paper(document)
    tables = [(lay_out(table), Context(table, paper)) for table in document.tables]
    tables = [(layout, context) for layout, context in tables if layout.slots]
    sources = [cues.listed, cues.shaped, paper.in_text, *more_sources]
    # What is sure in one table helps in the next, so roles are chosen twice.
    first_roles = [_roles(layout, context, sources) for layout, context in tables]
    for roles, (_, context) in zip(first_roles, tables, strict=True):
        _remember(roles, context)
    for layout, context in tables:
        roles = _roles(layout, context, [*sources, paper.in_tables])
        _mark(roles)
        if _holds_results(layout, roles, context):
            context.table.results = read_scores(layout, roles, context)


def _roles(layout: Layout, context: Context, sources: Sequence[RoleSource]) -> HeaderRoles:
    choices = choose_roles(layout, sources, context.roles_in_caption())
    return HeaderRoles(context.table, layout, choices)


def _remember(roles: HeaderRoles, context: Context) -> None:
    paper = context.paper
    for header, role in roles.roles.items():
        name = read_label(header.cell.text).name
        if role != "other" and name and roles.choices[header.level].evidence >= _SURE:
            paper.names[role].setdefault(concept_key(role, name), name)
            if role == "method" and not context.is_ablation:
                paper.compared.add(concept_key(role, name))


def _mark(roles: HeaderRoles) -> None:
    for level, choice in roles.choices.items():
        for cell in level.heading_cells:
            cell.role = choice.role
    for header, role in roles.roles.items():
        header.cell.role = role


def _holds_results(layout: Layout, roles: HeaderRoles, context: Context) -> bool:
    labels = [(read_label(header.cell.text), role) for header, role in roles.roles.items()]
    metrics = [label for label, role in labels if role == "metric" and label.metric]
    if any(
        len(label.name) > 3 or (label.name.isupper() and len(label.name) > 1) for label in metrics
    ):
        return True
    if screening.describes_data(context.caption):
        return False
    if len({label.name for label, _ in labels if words.is_statistic(label.name)}) >= 2:
        return False
    if context.caption_metrics or len({label.name for label in metrics}) >= 2:
        return True
    counts = sum(slot.number.decimals == 0 and not slot.number.percent for slot in layout.slots)
    if 3 * counts > 2 * len(layout.slots):
        return False
    compares = any(c.role == "method" and c.evidence >= _SURE for c in roles.choices.values())
    is_paper = bool(context.caption or context.paper.prose.text)
    return screening.announces_results(context.caption) or (compares and is_paper)
