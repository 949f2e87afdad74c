"""Sums that a table's own layout proposes: what one line does, the lines like it do too."""

from itertools import takewhile

from crossfoot.model.formulas.table.outline import Outline, Proposal, Terms

_REACH = 48  # lines
# Priors. Only the last lets a sum stand that no lane bears out.
_OF_CHILDREN, _LIKE_SIBLING, _LIKE_OTHER_PARENTS = 0.1, 0.3, 0.45


def precedents(outline: Outline, index: int) -> list[Proposal]:
    if outline.frame.lines[index].is_intensive:
        return []
    if terms := _like_sibling(outline, index):
        return [Proposal(terms, _LIKE_SIBLING)]
    if outline.backwards and outline.frame.down and (terms := _children(outline, index)):
        is_usual = _other_parents_add_up(outline, index)
        return [Proposal(terms, _LIKE_OTHER_PARENTS if is_usual else _OF_CHILDREN)]
    return []


def _like_sibling(outline: Outline, index: int) -> Terms:
    """If another line of its group adds its namesakes in other groups, the same sum for it."""
    lines, namesakes = outline.frame.lines, outline.namesakes(index)
    own = lines[index]
    if not own.group or len(namesakes) < 2:
        return ()
    for sibling in takewhile(lambda at: lines[at].group == own.group, outline.passed(_REACH)):
        terms = outline.totals.get(sibling, ())
        if terms and all(lines[at].words == lines[sibling].words for at, _ in terms):
            in_group = {lines[at].group: at for at in namesakes[-_REACH:]}
            groups = {lines[at].group: sign for at, sign in terms}
            like = tuple((in_group[it], sign) for it, sign in groups.items() if it in in_group)
            return like if len(like) > 1 and own.kind == lines[sibling].kind else ()
    return ()


def _children(outline: Outline, index: int) -> Terms:
    """The unclaimed lines that are indented under it. One whose label ran on has no indent."""
    lines = outline.frame.lines
    under = takewhile(
        lambda at: (
            (lines[at].indent > lines[index].indent or not lines[at].label)
            and not any(it.indent <= lines[index].indent for it in lines[at].headings)
        ),
        outline.amounts(index, _REACH),
    )
    terms = tuple((at, 1) for at in under)
    return terms if len(terms) > 1 and lines[index + 1].indent > lines[index].indent else ()


def _other_parents_add_up(outline: Outline, index: int) -> bool:
    """Whether there are others at its level, and each is the total of the lines under it."""
    lines = outline.frame.lines
    parents = [
        at
        for at in outline.passed(_REACH)
        if at + 1 < len(lines) and lines[index].indent == lines[at].indent < lines[at + 1].indent
    ]
    return len(parents) > 1 and all(at in outline.totals for at in parents)
