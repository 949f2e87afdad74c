"""What an invented table sets side by side: periods, with their changes, shares and totals."""

from itertools import pairwise

from crossfoot.model.formulas.training.generated.axes import Axis


def periods(axis: Axis) -> None:
    for label in _period_labels(axis, axis.rng.randint(1, 5))[0]:
        axis.add(label, is_period=True)
    if len(axis.items) > 2 and axis.chance(0.1):
        axis.add(axis.word("average"), type="average", first=list(range(len(axis.items))))


def changes(axis: Axis) -> None:
    labels, years = _period_labels(axis, axis.rng.choice([2, 2, 2, 3]))
    shown = axis.rng.choice([["growth"], ["growth"], ["change", "growth"], ["change"]])
    names = {key: axis.word(key) for key in shown}
    if len(set(names.values())) < len(names):
        names["growth"] = "%"
    span = axis.one_of(axis.words["change_span"]) if axis.chance(0.4) else ""
    between, with_shares = axis.chance(0.2), axis.chance(0.15) and axis.word("share")
    for group in axis.some_of(axis.words["spans"], 2) if axis.chance(0.3) else [""]:
        amounts = []
        waiting = []
        for label in labels:
            amounts.append(axis.add(label, group=group))
            if with_shares:
                _share(axis, with_shares, group)
            if between and len(amounts) < len(labels) and axis.lag > 0:
                waiting.append([axis.add("") for _ in shown])
        for number, pair in enumerate(pairwise(range(len(labels)))):
            new, old = pair if axis.lag > 0 else pair[::-1]
            places = waiting[number] if waiting else [axis.add("") for _ in shown]
            for key, place in zip(shown, places, strict=True):
                item = axis.items[place]
                item.label, item.group = names[key], group or span.format(years[new], years[old])
                item.first, item.second = [amounts[new]], [amounts[old]]
                item.type, item.shows = (
                    ("sum", "amount") if key == "change" else ("growth", "percent")
                )


def shares(axis: Axis) -> None:
    labels, _ = _period_labels(axis, axis.rng.randint(1, 3))
    amount, share = axis.word("amount"), axis.word("share")
    spanned = axis.chance(0.6)
    for label in labels:
        axis.add(amount if spanned else label, group=label if spanned else "")
        _share(axis, share, label if spanned else "")


def quarters(axis: Axis) -> None:
    year, pattern = axis.rng.randint(2005, 2030), axis.one_of(axis.words["quarter"])
    if axis.chance(0.5):
        parts = [axis.add(pattern.format(number)) for number in range(1, 5)]
        label = axis.rng.choice([axis.word("total", "").strip(), axis.word("year", year)])
        axis.total = axis.add(label, type="sum", first=parts)
        return
    axis.lag = -4
    first = axis.rng.randrange(4)
    for number in range(first, first + axis.rng.randint(6, 9)):
        axis.add(f"{pattern.format(number % 4 + 1)} {year + number // 4}", is_period=True)


def _period_labels(axis: Axis, count: int) -> tuple[list[str], list[int]]:
    latest = axis.rng.randint(2005, 2030)
    years = list(range(latest, latest - count, -1))
    axis.lag = 1
    if count == 2 and axis.chance(0.3):
        return axis.rng.choice(axis.words["two_periods"]).split("|"), years
    if axis.chance(0.25):
        axis.lag, years = -1, years[::-1]
    pattern = axis.one_of(axis.words["year"])
    return [pattern.format(year) for year in years], years


def _share(axis: Axis, label: str, group: str) -> None:
    before = len(axis.items) - 1
    axis.add(label, group=group, shows="percent", type="ratio", first=[before], base="total")
