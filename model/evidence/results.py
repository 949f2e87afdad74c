"""From a paper's tables to its results. Nothing here depends on any other document."""

from collections.abc import Sequence

from crossfoot.core.documents import Document
from crossfoot.model.evidence.identity import words
from crossfoot.model.evidence.identity.names import concept_key
from crossfoot.model.evidence.paper import screening
from crossfoot.model.evidence.paper.context import Context
from crossfoot.model.evidence.paper.glossary import Paper
from crossfoot.model.evidence.paper.ownership import mark_own_methods
from crossfoot.model.evidence.paper.prose import has_number
from crossfoot.model.evidence.roles import cues
from crossfoot.model.evidence.roles.cues import FixedRole, RoleSource, Weights
from crossfoot.model.evidence.roles.given import Given
from crossfoot.model.evidence.roles.rules import choose_roles
from crossfoot.model.evidence.scores.headers import HeaderRoles
from crossfoot.model.evidence.scores.unification import read_scores
from crossfoot.model.evidence.tables.layout import lay_out
from crossfoot.model.evidence.tables.levels import Header, Layout

_SURE = 1.5  # the lead of a role from which a level's names are seeds for the paper's other tables
_FIXED = 12.0  # what a role that the user fixed for one name counts for its level


def find_results(
    document: Document,
    more_sources: Sequence[RoleSource] = (),
    fixed_role: FixedRole = lambda text: None,
) -> None:
    """Fills in each table's results and the roles of its headers, in place.

    `more_sources` add their evidence on names to that of the seed lists and the paper itself.
    `fixed_role` is the user's word on a header's text, which no rule overrides. The datasets and
    metrics that either is sure of are also looked for in captions.
    """
    for table in document.tables:
        table.results = []
        for cell in table.cells:
            cell.role, cell.derived = None, False
    if not screening.may_hold_results(document):
        return
    paper = Paper(document, Given(more_sources, fixed_role))
    layouts = [layout for layout in map(lay_out, document.tables) if layout.slots]
    paper.listed_together = [level.names for layout in layouts for level in layout.levels]

    def by_user(text: str) -> Weights:
        role = fixed_role(text)
        return {role: _FIXED} if role and role != "other" else {}

    sources = [by_user, cues.listed, cues.shaped, paper.in_text, *more_sources]
    # What is sure in one table helps in the others, so roles are chosen twice.
    contexts = [Context(layout.table, paper) for layout in layouts]
    for layout, context in zip(layouts, contexts, strict=True):
        _remember(_roles(layout, context, sources, fixed_role), context)
    for layout in layouts:
        context = Context(layout.table, paper)
        roles = _roles(layout, context, [*sources, paper.in_tables], fixed_role)
        _mark(roles)
        if _holds_results(layout, roles, context):
            layout.table.results = read_scores(layout, roles, context)
            _mark_derived(layout, roles)
    mark_own_methods(document, paper)


def _roles(
    layout: Layout, context: Context, sources: Sequence[RoleSource], fixed_role: FixedRole
) -> HeaderRoles:
    choices = choose_roles(layout, sources, context.aliases, context.roles_in_caption())
    return HeaderRoles(layout, choices, fixed_role)


def _remember(roles: HeaderRoles, context: Context) -> None:
    paper = context.paper
    paper.tabled_datasets += context.caption_datasets
    for header, role in roles.roles.items():
        if role != "other" and roles.choices[header.level].evidence >= _SURE:
            paper.names[role].add(concept_key(role, header.name))
            paper.tabled_datasets += [header.name] if role == "dataset" else []
        if role == "method" and not context.is_ablation:
            paper.compared.add(concept_key(role, header.name))


def _mark(roles: HeaderRoles) -> None:
    for level, choice in roles.choices.items():
        for cell in level.heading_cells:
            cell.role = words.indicated_role(cell.text) or choice.role
    for header, role in roles.roles.items():
        header.cell.role = role


def _mark_derived(layout: Layout, roles: HeaderRoles) -> None:
    for slot in layout.slots:
        for header in roles.derived.intersection(slot.headers):
            header.cell.derived = slot.cell.derived = True


def _holds_results(layout: Layout, roles: HeaderRoles, context: Context) -> bool:
    names = {header.name for header in roles.roles}
    metrics = {h.name for h, role in roles.roles.items() if role == "metric" and h.label.metric}
    if _is_confusion_matrix(layout) or 2 * sum(name.count(" ") > 11 for name in names) > len(names):
        return False
    if not context.caption and 3 * sum(map(_is_prose, names)) > len(names):
        return False  # columns of running text
    if any(map(words.marks_regression, names)):
        return False
    if context.has_users_metric or "metric" in map(context.paper.given.users_role, names):
        return True
    if "metric" in roles.fixed.values() or any(
        len(name) > 3 or (name.isupper() and len(name) > 1) for name in metrics
    ):
        return True
    if screening.describes_data(context.caption) or sum(map(words.is_statistic, names)) >= 2:
        return False
    if len(metrics) >= 2 or any(
        _has_arrow(h) for h, role in roles.roles.items() if role != "other"
    ):
        return True
    if (
        any(words.heads_parameters(level.heading) for level in layout.levels)
        and not context.caption_metrics
    ):
        return False
    # In a PDF, a table without a number may be an equation or a chart's labels.
    is_captioned = has_number(layout.table) if layout.table.page else bool(context.caption)
    if is_captioned and context.caption_metrics:
        return True
    counts = sum(slot.number.decimals == 0 and not slot.number.percent for slot in layout.slots)
    if 3 * counts > 2 * len(layout.slots):
        return False
    lead = max((c.evidence for c in roles.choices.values() if c.role == "method"), default=0)
    if is_captioned:
        return lead >= _SURE or screening.announces_results(context.caption)
    return lead >= 3 * _SURE and len(layout.slots) >= 4


def _is_prose(name: str) -> bool:
    return sum(word.isalpha() and len(word) > 1 for word in name.split()) > 7


def _has_arrow(header: Header) -> bool:
    """An arrow says which way is better, which only a score has."""
    return "↑" in header.text or "↓" in header.text


def _is_confusion_matrix(layout: Layout) -> bool:
    """The same names on both sides: figures that relate classes, not methods and datasets."""
    rows, columns = (
        {h.text for level in layout.levels if level.axis == axis for h in level.headers}
        for axis in ("row", "column")
    )
    return len(rows & columns) >= max(3, 0.7 * len(rows))
