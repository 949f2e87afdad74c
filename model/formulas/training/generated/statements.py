"""Invented income statements, with the margins and other rates that go with them."""

from crossfoot.model.formulas.training.generated.axes import Axis
from crossfoot.model.formulas.training.generated.subjects import add_group, add_shares


def statement(axis: Axis) -> None:
    label = axis.word("sales")
    sales = add_group(axis, axis.names(4), label, False) if axis.chance(0.4) else axis.add(label)
    axis.total = sales  # every line is a share of it
    rates = axis.rng.choice(["none", "between", "after", "after", "block"])
    steps = axis.words["steps"][axis.chance(0.2) : axis.rng.choice([2, 3, 4, 4, 4])]
    results = [sales]
    for step in steps:
        results.append(_step(axis, results[-1], *step))
        if rates == "between":
            _margin(axis, results[-1], sales, axis.rng.choice(["share_of_sales", "margin"]))
    is_whole = steps[-1] == axis.words["steps"][-1]
    if is_whole and axis.chance(0.6):
        _per_share(axis, results[-1])
    if rates == "block":
        add_shares(axis, results[1:], sales, axis.word("share_of_sales"))
    elif rates == "after":
        _rates(axis, results, is_whole)


def _step(axis: Axis, start: int, costs: str, subtotal: str, income: str, result: str) -> int:
    if subtotal and axis.chance(0.5):
        taken = [add_group(axis, axis.some_of(costs, 4), axis.one_of(subtotal), leading=False)]
    else:
        taken = [axis.add(axis.word("less", cost), level=1) for cost in axis.some_of(costs, 4)]
    added = [axis.add(axis.one_of(income), level=1)] if income and axis.chance(0.4) else []
    return axis.add(axis.one_of(result), type="sum", first=[start, *added], second=taken)


def _margin(axis: Axis, result: int, sales: int, wording: str) -> None:
    name = axis.items[result].label
    label = axis.word(wording, name.split()[0] if axis.chance(0.6) else name)
    axis.add(label, level=1, shows="percent", type="ratio", first=[result], second=[sales])


def _per_share(axis: Axis, profit: int) -> None:
    count = axis.add(axis.word("share_count")) if axis.chance(0.35) else None
    each = axis.items[axis.add(axis.word("per_share"), shows="price")]
    if count is None and axis.chance(0.5):
        count = axis.add(axis.word("share_count"))
    if count is not None:
        each.type, each.first, each.second = "ratio", [profit], [count]


def _rates(axis: Axis, results: list[int], is_whole: bool) -> None:
    sales, *profits = results

    def margins() -> None:
        for profit in (it for it in profits if axis.chance(0.7)):
            _margin(axis, profit, sales, "margin")
        if is_whole and axis.chance(0.7):
            net = axis.items[profits[-1]]
            tax_rate = axis.word("tax_rate")
            axis.add(tax_rate, shows="percent", type="ratio", first=net.second, second=net.first)

    def growth() -> None:
        pattern = axis.one_of(axis.words["named_growth"])
        for line in axis.rng.choice([[], [sales], [sales], [sales, profits[-1]]]):
            label = pattern.format(axis.items[line].label)
            axis.add(label, shows="percent", type="growth", first=[line], base="earlier")

    for add in axis.rng.sample([margins, growth], 2):
        add()
