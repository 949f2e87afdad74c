"""Tablepedia's unification: each figure of a table becomes (method, dataset, metric, score)."""

from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal

from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.entries import entries
from crossfoot.core.numbers import Number
from crossfoot.core.results import ConceptName, Result
from crossfoot.model.evidence.identity import words
from crossfoot.model.evidence.identity.datasets import is_language
from crossfoot.model.evidence.identity.metrics import whole_metric
from crossfoot.model.evidence.identity.names import citation_in, is_own
from crossfoot.model.evidence.identity.settings import departure, header_conditions, to_setting
from crossfoot.model.evidence.paper.context import Context
from crossfoot.model.evidence.scores.headers import HeaderRoles, Stated
from crossfoot.model.evidence.scores.naming import dataset_mention, method_mention, metric_mention
from crossfoot.model.evidence.scores.scales import with_scale_and_direction
from crossfoot.model.evidence.tables.figures import has_unit, is_signed
from crossfoot.model.evidence.tables.labels import read_label, slashed_names
from crossfoot.model.evidence.tables.levels import Header, Layout, Slot


@dataclass(slots=True)
class _Draft:
    slot: Slot
    stated: Stated
    method: ConceptName | None
    dataset: ConceptName | None
    metric: ConceptName | None


def read_scores(layout: Layout, roles: HeaderRoles, context: Context) -> list[Result]:
    drafts = [
        _draft(slot, stated, context)
        for slot in layout.slots
        if (stated := roles.stated(slot))
        and not (slot.number.currency or has_unit(slot.cell) or slot.cell.text.startswith("+"))
    ]
    _tell_apart(drafts)
    if context.is_ablation:
        _keep_sweeps_local(drafts)
    scored = [(draft.slot, result) for draft in drafts for result in _results(draft, context)]
    return with_scale_and_direction([pair for pair in scored if _fits(*pair)], context.caption)


def _draft(slot: Slot, stated: Stated, context: Context) -> _Draft:
    texts = "".join([slot.cell.text, *(header.text for header in slot.headers)])
    marked = [c for mark, conditions in context.marks.items() if mark in texts for c in conditions]
    stated.conditions = [
        context.paper.as_meant(condition)
        for condition in [*context.conditions, *stated.conditions, *marked]
    ]
    dataset = _dataset_within_metric(stated, context) or _dataset(stated, context)
    metric = _metric(slot, stated, dataset, context)
    return _Draft(slot, stated, _method(stated, context), dataset, metric)


def _method(stated: Stated, context: Context) -> ConceptName | None:
    if not stated.methods:
        if found := context.method:  # its rows are runs of that method, which others don't cite
            return replace(method_mention(found.printed, context, found.origin), local=True)
        return None
    main = max(reversed(stated.methods), key=_claim_to_name_methods)
    stated.remarks += [departure(header.name) for header in stated.methods if header is not main]
    return replace(method_mention(main.text, context), citation=citation_in(main.text))


def _claim_to_name_methods(header: Header) -> tuple[bool, bool, bool, int]:
    """Of two levels of methods, one names them and the other their families or their variants."""
    level = header.level
    # Beside columns "Best published" and "Ours", a row's citation belongs to the first alone.
    has_own = level.axis == "column" and len(level.names) > 1 and any(map(is_own, level.names))
    return not level.names_families, words.heads_methods(level.heading), has_own, len(level.names)


def _dataset(stated: Stated, context: Context) -> ConceptName | None:
    """The outermost dataset is the dataset, and those within it are its parts."""
    named = [header for header in stated.datasets if not context.divides_dataset(header.level)]
    named.sort(key=lambda header: is_language(header.name))  # an edition of the one beside it
    main = next((header for header in named if context.is_dataset(header.name)), None)
    main = main or next(iter(named), None)
    for header in stated.datasets:
        if header is not main and header.level.axis == "row" and header.level.is_remark:
            stated.remarks.append(departure(header.name))
        elif header is not main:
            stated.conditions.append(departure(header.name))
    if main:
        dataset = dataset_mention(_without_metric(main, stated), context)
        return replace(dataset, citation=citation_in(main.text))
    found = context.dataset
    return dataset_mention(found.printed, context, found.origin) if found else None


def _without_metric(header: Header, stated: Stated) -> str:
    """The dataset of a header such as "Harbour BLEU". Its metric joins what is stated."""
    dataset, _, last = header.name.rpartition(" ")
    if dataset and len(last) > 2 and not stated.metrics and whole_metric(last):
        stated.metrics.append(last)
        return dataset
    return header.name


def _dataset_within_metric(stated: Stated, context: Context) -> ConceptName | None:
    """Splits a header such as "Cora Acc." that names both."""
    match = read_label(stated.metrics[0]).metric if stated.metrics else None
    if match and not stated.datasets:
        name = stated.metrics[0]
        rest = (name[: match.start] + name[match.end :]).removeprefix(" on ").strip(" .-()")
        if rest and context.is_dataset(rest):
            stated.metrics[0] = name[match.start : match.end]
            return dataset_mention(rest, context)
    return None


def _metric(
    slot: Slot, stated: Stated, dataset: ConceptName | None, context: Context
) -> ConceptName | None:
    if not stated.metrics:
        in_header = dataset.printed if dataset and dataset.origin == "header" else None
        found = context.metric_for([header.name for header in reversed(slot.headers)], in_header)
        if found is None:
            return None
        return metric_mention(found.printed + stated.cutoff, context, found.origin)
    joined = " ".join(stated.metrics)
    first, bracket, second = joined.partition(" (")
    if bracket and "(" in slot.cell.text and whole_metric(first) and not whole_metric(second[:-1]):
        joined = first  # "MAE (rank)" over "0.87 (4)"
    listed = [name for name in stated.metrics if read_label(name).metric]
    if whole_metric(joined) or not listed:
        return metric_mention(joined, context)
    stated.conditions += [departure(name) for name in stated.metrics if name not in listed]
    return metric_mention(listed[-1], context)


def _tell_apart(drafts: list[_Draft]) -> None:
    """Where figures would claim to be one result, the remarks that differ are their settings."""
    alike = defaultdict(list)
    for draft in drafts:
        keys = (mention and mention.key for mention in (draft.method, draft.dataset, draft.metric))
        alike[*keys, to_setting(draft.stated.conditions)].append(draft.stated)
    for group in alike.values():
        shared = set.intersection(*(set(stated.remarks) for stated in group))
        for stated in group:
            stated.conditions += [remark for remark in stated.remarks if remark not in shared]


def _keep_sweeps_local(drafts: list[_Draft]) -> None:
    """In an ablation, a method on several rows is varied, and no row is what others would cite."""
    runs = group_by(drafts, lambda it: (it.method, it.dataset, it.metric, it.slot.cell.column))
    for group in runs.values():
        rows = {header.cell.ref for draft in group for header in draft.stated.methods}
        for draft in group:
            on_rows = all(header.level.axis == "row" for header in draft.stated.methods)
            if draft.method and on_rows and len(rows) > 1:
                draft.method = replace(draft.method, local=True)


def _results(draft: _Draft, context: Context) -> list[Result]:
    """One result, or several where a header or the caption names as many as the cell prints."""
    slot = draft.slot
    setting = to_setting(draft.stated.conditions)
    numbers = [slot.number, *slot.number.others]
    result = Result(
        slot.cell.ref, draft.method, draft.dataset, draft.metric, numbers[0].value, setting=setting
    )
    options = [slashed_names(header.label.whole) for header in slot.headers]
    if "/" in slot.cell.text:
        options.append(context.caption_metrics)
    for names in options:
        if len(names) == len(numbers) > 1:
            parts = [_as_part(result, name, draft.stated, context) for name in names]
            if all(parts):
                return [
                    replace(part, score=number.value, spread=number.spread)
                    for part, number in zip(parts, numbers, strict=True)
                    if part
                ]
    return [replace(result, spread=_spread(slot.number, slot.cell.text))]


def _as_part(result: Result, name: str, stated: Stated, context: Context) -> Result | None:
    if whole_metric(name):
        return replace(result, metric=metric_mention(name, context))
    conditions, rest = header_conditions(name)
    if conditions and not rest:
        return replace(result, setting=to_setting([*stated.conditions, *conditions]))
    if result.dataset and "/" in result.dataset.printed:
        return replace(result, dataset=dataset_mention(name, context))
    return None


def _spread(number: Number, text: str) -> Decimal | None:
    """After ±, or a small figure in brackets: `81.3 (0.2)`."""
    if number.others and "(" in text:
        second = number.others[0]
        if second.decimals > 0 and 0 <= second.value < number.value / 5 and "+" not in text:
            return second.value
    return number.spread


def _fits(slot: Slot, result: Result) -> bool:
    """A share is not negative or in the hundreds: such a figure is a difference or a count."""
    listed = whole_metric(result.metric.name) if result.metric else None
    if listed is None or not listed.metric.is_share:
        return True
    may_be_negative = listed.name.lower().endswith(entries("metric.signed"))
    return result.score <= 100 and (may_be_negative or not is_signed(slot.cell))
