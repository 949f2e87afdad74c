"""Tablepedia's unification: each figure of a table becomes (method, dataset, metric, score)."""

from dataclasses import replace

from crossfoot.core.numbers import Number
from crossfoot.core.results import Mention, Result
from crossfoot.model.evidence import datasets
from crossfoot.model.evidence.context import Context
from crossfoot.model.evidence.figures import has_unit, is_signed
from crossfoot.model.evidence.headers import HeaderRoles, Stated
from crossfoot.model.evidence.labels import read_label, slashed_names
from crossfoot.model.evidence.layout import Header, Layout, Slot
from crossfoot.model.evidence.mentions import dataset_mention, method_mention, metric_mention
from crossfoot.model.evidence.metrics import whole_metric
from crossfoot.model.evidence.scales import Scored, with_scale_and_direction
from crossfoot.model.evidence.settings import Condition, departure, header_conditions, to_setting


def read_scores(layout: Layout, roles: HeaderRoles, context: Context) -> list[Result]:
    scored: list[Scored] = []
    for slot in layout.slots:
        stated = roles.stated(slot)
        if stated is None or slot.number.currency or has_unit(slot.cell):
            continue
        if slot.cell.text.startswith("+"):
            continue
        scored += [(slot, result) for result in _results(slot, stated, roles, context)]
    return with_scale_and_direction([pair for pair in scored if _fits(*pair)], context.caption)


def _fits(slot: Slot, result: Result) -> bool:
    """A share is not negative or in the hundreds: such a figure is a difference or a count."""
    listed = whole_metric(result.metric.name) if result.metric else None
    if listed is None or not listed.metric.is_share or "orrelation" in listed.name:
        return True
    return result.score <= 100 and (not is_signed(slot.cell) or listed.name in ("Kappa", "MCC"))


def _results(slot: Slot, stated: Stated, roles: HeaderRoles, context: Context) -> list[Result]:
    conditions = [*context.conditions, *stated.conditions]
    for text in [slot.cell.text, *(header.cell.text for header in slot.headers)]:
        conditions += [c for mark, marked in context.marks.items() if mark in text for c in marked]
    method = _method(stated, roles, context, conditions)
    metric = _metric(slot, stated, context)
    dataset = _dataset(stated, roles, context, conditions)
    result = Result(
        slot.cell.ref,
        method,
        dataset,
        metric,
        slot.number.value,
        spread=slot.number.spread,
        setting=to_setting(conditions),
    )
    return _each_score(result, slot, context, conditions) if slot.number.others else [result]


def _method(
    stated: Stated, roles: HeaderRoles, context: Context, conditions: list[Condition]
) -> Mention | None:
    if not stated.methods:
        found = context.method
        return found and replace(method_mention(found.printed, context, found.origin), local=True)
    main = max(reversed(stated.methods), key=lambda header: _variety(header))
    conditions += [departure(_name(header)) for header in stated.methods if header is not main]
    return method_mention(main.cell.text, context)


def _variety(header: Header) -> int:
    return len({other.cell.text for other in header.level.headers})


def _name(header: Header) -> str:
    label = read_label(header.cell.text)
    return label.name or label.whole


def _dataset(
    stated: Stated, roles: HeaderRoles, context: Context, conditions: list[Condition]
) -> Mention | None:
    """The outermost dataset is the dataset, and those within it are its parts."""
    headers, found = stated.datasets, context.dataset
    if headers and not (found and found.origin == "caption" and _are_parts(headers[0], context)):
        conditions += [departure(_name(header)) for header in headers[1:]]
        return dataset_mention(_name(headers[0]), context)
    conditions += [departure(_name(header)) for header in headers]
    return found and dataset_mention(found.printed, context, found.origin)


def _are_parts(header: Header, context: Context) -> bool:
    """Whether a level divides the dataset that the caption names, rather than naming datasets."""
    known = context.paper.announced_datasets
    names = " , ".join(_name(other) for other in header.level.headers)
    return "dataset" in context.roles_in_caption() and not datasets.known_datasets_in(names, known)


def _metric(slot: Slot, stated: Stated, context: Context) -> Mention | None:
    if stated.metrics:
        joined = " ".join(stated.metrics)
        listed = [name for name in stated.metrics if read_label(name).metric]
        whole = whole_metric(joined) or len(listed) != 1
        if not whole:
            stated.conditions += [departure(name) for name in stated.metrics if name != listed[0]]
        return metric_mention(joined if whole else listed[0], context)
    found = context.metric_for([_name(header) for header in reversed(slot.headers)])
    return found and metric_mention(found.printed, context, found.origin)


def _each_score(
    result: Result, slot: Slot, context: Context, conditions: list[Condition]
) -> list[Result]:
    """A cell's several figures, where a header or the caption names as many things."""
    numbers: list[Number] = [slot.number, *slot.number.others]
    options = [slashed_names(read_label(header.cell.text).whole) for header in slot.headers]
    if "/" in slot.cell.text:
        options.append(context.caption_metrics)
    for names in options:
        if len(names) == len(numbers):
            parts = [_as_part(result, name, context, conditions) for name in names]
            if all(parts):
                return [
                    replace(part, score=number.value, spread=number.spread)
                    for part, number in zip(parts, numbers, strict=True)
                    if part
                ]
    second = numbers[1]
    is_spread = (
        "(" in slot.cell.text and second.decimals > 0 and 0 <= second.value < result.score / 5
    )
    return [replace(result, spread=second.value) if is_spread else result]


def _as_part(
    result: Result, name: str, context: Context, conditions: list[Condition]
) -> Result | None:
    if whole_metric(name):
        return replace(result, metric=metric_mention(name, context))
    stated, rest = header_conditions(name)
    if stated and not rest:
        return replace(result, setting=to_setting([*conditions, *stated]))
    if result.dataset and "/" in result.dataset.printed:
        return replace(result, dataset=dataset_mention(name, context))
    return None
