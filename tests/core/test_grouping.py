from crossfoot.core.grouping import consecutive, group_by, runs_of


def test_groups_keep_the_order_of_their_items():
    groups = group_by(["pear", "fig", "plum", "yam"], len)
    assert list(groups.items()) == [(4, ["pear", "plum"]), (3, ["fig", "yam"])]
    assert groups[9] == []


def test_an_item_is_compared_with_the_whole_run_before_it():
    assert runs_of([1, 2, 3, 4, 9], lambda run, it: it - run[0] < 2) == [[1, 2], [3, 4], [9]]
    assert runs_of([], lambda run, it: True) == []


def test_consecutive_numbers_make_ranges():
    assert consecutive({7, 1, 3, 2}) == [range(1, 4), range(7, 8)]
