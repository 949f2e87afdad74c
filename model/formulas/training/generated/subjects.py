"""What an invented table lists: parts and their totals, rates, averages or a roll-forward."""

from crossfoot.model.formulas.training.generated.axes import Axis, invented_name


def breakdown(axis: Axis) -> None:
    if axis.chance(0.15):
        for name in axis.names():
            axis.add(name)
        return
    label = axis.word("total", axis.word("topics")) if axis.chance(0.93) else ""
    names = axis.names(30 if axis.chance(0.08) else 8)
    axis.total = total = add_group(axis, names, label, leading=bool(label) and axis.chance(0.2))
    if axis.chance(0.15):
        _rate_of(axis, total)
    elif axis.chance(0.2):
        add_shares(axis, axis.items[total].first, total, axis.word("share"))


def long_list(axis: Axis) -> None:
    """As a sheet has it: many plain entries, whose names may recur, and perhaps one total."""
    count, names, entry = axis.rng.randint(25, 110), axis.names(40), axis.word("entry")
    labels = axis.rng.choice(
        [
            [f"{entry} {number + 1}" for number in range(count)],
            [f"{entry} {names[number % len(names)]}" for number in range(count)],
            [names[number % len(names)] for number in range(count)],
            axis.rng.choices(names, k=count),
            [invented_name(axis.rng) for _ in range(count)],
        ]
    )
    parts = [axis.add(label) for label in labels]
    if axis.chance(0.85):
        axis.total = axis.add(axis.word("total", "").strip(), type="sum", first=parts)


def invoice(axis: Axis) -> None:
    net = add_group(axis, axis.names(), axis.word("net"), leading=False)
    rebates = [axis.add(axis.word("rebates"))] if axis.chance(0.3) else []
    charges = [axis.add(it) for it in axis.some_of(axis.words["charges"], 3)[axis.chance(0.5) :]]
    axis.add(axis.word("due"), type="sum", first=[net, *charges], second=rebates)


def parts_of_whole(axis: Axis) -> None:
    """A whole, and some of its parts, each followed by its share."""
    whole = axis.add(axis.word("total", axis.word("topics")), type="sum")
    amount, share = axis.word("amount"), axis.word("share")
    for name in axis.names(5):
        axis.items[whole].first.append(part := axis.add(amount, group=name))
        axis.add(share, group=name, shows="percent", type="ratio", first=[part], second=[whole])


def sections(axis: Axis) -> None:
    leading, headed = axis.chance(0.35), axis.chance(0.7)
    pattern = "{}" if leading else axis.one_of(axis.words["subtotal"])
    if leading and axis.chance(0.4):
        axis.total = axis.add(axis.word("total", axis.word("topics")), type="sum")
    totals = []
    for topic in axis.names(4):
        group = topic if headed and not leading else ""
        totals.append(add_group(axis, axis.names(5), pattern.format(topic), leading, group))
    if axis.total is None and axis.chance(0.75):
        axis.total = axis.add(axis.word("total", axis.word("topics")), type="sum")
    if axis.total is not None:
        axis.items[axis.total].first = totals


def repeated(axis: Axis) -> None:
    """Groups with the same labels, and perhaps one group that adds the others up."""
    names, groups = axis.names(4), axis.names(4)
    own_total = axis.word("total", "").strip() if axis.chance(0.7) else ""
    place = axis.rng.choice([0, 0, len(groups), len(groups), None])
    if place is not None:
        groups.insert(place, axis.word("total", axis.word("topics")))
    blocks = []
    for number, group in enumerate(groups):
        level = int(place == 0 and number > 0)
        block = [axis.add(name, group=group, level=level) for name in names]
        if own_total:
            block.append(axis.add(own_total, group=group, level=level, type="sum", first=block[:]))
        blocks.append(block)
    if place is not None:
        for position, total in enumerate(blocks.pop(place)[: len(names)]):
            axis.items[total].type = "sum"
            axis.items[total].first = [block[position] for block in blocks]


def measures(axis: Axis) -> None:
    """Unrelated amounts, each with a rate under it."""
    state = axis.rng.getstate()
    for name in axis.some_of(axis.words["topics"], 4):
        axis.rng.setstate(state)  # the same kind of rate each time
        _rate_of(axis, axis.add(name))


def roll_forward(axis: Axis) -> None:
    year = axis.rng.randint(2005, 2030)
    balance = axis.add(axis.word("opening", year))
    closing, movements = axis.one_of(axis.words["closing"]), axis.words["movements"]
    for later in range(axis.rng.randint(1, 2) if "{}" in closing else 1):
        parts = [axis.add(name, level=1) for name in axis.some_of(movements, 6)]
        balance = axis.add(closing.format(year + later), type="sum", first=[balance, *parts])


def averaged(axis: Axis) -> None:
    leading = axis.chance(0.12)
    for group in axis.names(3) if axis.chance(0.2) else [""]:
        average = axis.add("") if leading else None
        parts = [axis.add(name, group=group) for name in axis.names(10)]
        if average is None and axis.chance(0.15):
            axis.add(axis.word("total", "").strip(), group=group, type="sum", first=parts)
        item = axis.items[axis.add("") if average is None else average]
        item.label, item.group, item.type, item.first = (
            axis.word("average"),
            group,
            "average",
            parts,
        )
        if axis.chance(0.15):
            axis.add(axis.word("statistic"), group=group)


def add_group(axis: Axis, names: list[str], label: str, leading: bool, group: str = "") -> int:
    total = axis.add(label) if leading else None
    parts = []
    for name in names:
        parts.append(axis.add(name, group=group, level=1))
        if axis.chance(0.05):
            axis.add(axis.word("of_which", axis.names()[0]), group=group, level=2)
    total = axis.add(label, group=group) if total is None else total
    axis.items[total].type, axis.items[total].first = "sum", parts
    return total


def add_shares(axis: Axis, parts: list[int], whole: int, heading: str) -> None:
    """A block that repeats the parts' labels."""
    for part in parts:
        label = axis.items[part].label
        axis.add(label, group=heading, shows="percent", type="ratio", first=[part], second=[whole])


def _rate_of(axis: Axis, line: int) -> None:
    if axis.chance(0.65):
        label = axis.word("row_growth", axis.items[line].label)
        axis.add(label, level=1, shows="percent", type="growth", first=[line], base="earlier")
    else:
        axis.add(
            axis.word("share"), level=1, shows="percent", type="ratio", first=[line], base="total"
        )
