from sample_papers import DEV, score, store_paper

from crossfoot.leaderboards import concepts, questions


def on_two(method, first, second, **rest):
    return [score(method, first, **rest), score(method, second, dataset="Orchard", **rest)]


def test_twins_share_scores_across_papers_but_never_a_table(database):
    store_paper(
        database,
        "a.pdf",
        on_two("Ash", "70.1", "60.2") + on_two("Elm", "55.5", "44.4") + on_two("Fir", "31", "32"),
    )
    store_paper(
        database,
        "b.pdf",
        on_two("AshNet", "70.1", "60.2") + on_two("Too coarse", "31", "32"),
        on_two("Once", "55.5", "49.9") + on_two("On dev", "55.5", "44.4", setting=DEV),
        on_two("Beside", "55.5", "44.4") + on_two("Elm", "55.5", "44.4"),
    )
    names = {it["id"]: it["name"] for it in concepts.list_concepts(database, "method")}
    twins = concepts.same_scores(database, "method")
    assert [(names[it["a"]], names[it["b"]], it["same"]) for it in twins] == [("Ash", "AshNet", 2)]


def test_a_crowded_dataset_leaves_room_for_anothers_methods(database):
    for source in ("a.pdf", "b.pdf"):
        store_paper(database, source, [score(name, "70") for name in ("Ash", "Elm", "Fir")])
    store_paper(database, "c.pdf", [score("Yew", "70", dataset="Orchard")])
    datasets = [it["id"] for it in concepts.list_concepts(database, "dataset")]
    foremost = concepts.neighbourhood(database, datasets).foremost("method", 2)
    assert [(it.name, it.papers) for it in foremost] == [("Ash", 2), ("Yew", 1)]


def test_a_leaderboard_has_the_scores_of_its_setting_and_no_others(database):
    store_paper(database, "a.pdf", [score("Ash", "70.0"), score("Ash", "99.0", setting=DEV)])
    before = questions.scores_version(database)
    store_paper(database, "b.pdf", [score("Ash", "0.85", scale=100)])
    board = questions.leaderboard(database, "Harbour", "Accuracy", 10, None)
    assert [it["common_value"] for it in questions.leaderboard_scores(database, board)] == [85, 70]
    assert [it["setting"] for it in board.apart] == ["dev"]
    assert questions.scores_version(database) != before
