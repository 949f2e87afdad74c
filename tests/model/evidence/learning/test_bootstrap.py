import os
import pickle
import subprocess
import sys
from copy import deepcopy

import numpy as np
import pytest
from learning_corpus import DATASETS, METHODS, crossed, field, study
from result_tables import table

from crossfoot.model.evidence.learning.arrays import UNLABELLED
from crossfoot.model.evidence.learning.bootstrap import bootstrap, learn
from crossfoot.model.evidence.results import find_results


def methods_of(document, *sources):
    find_results(document, sources)
    return {cell.text for cell in document.tables[0].cells if cell.role == "method"}


def test_other_papers_settle_a_table_that_gives_no_hint():
    papers = field()
    assert methods_of(papers[-1]) != set(METHODS)
    assert methods_of(papers[-1], learn(papers).source) == set(METHODS)


def test_a_paper_may_use_a_name_in_a_way_of_its_own():
    own = study(crossed(["SVM", "Kessock", "AdaBoost"], ["Iris", "Quill", "MNIST"], "Method"))
    assert methods_of(own, learn([*field(), own]).source) >= {"SVM", "Kessock", "AdaBoost"}


def test_one_of_the_users_seeds_settles_its_whole_level():
    paper = field()[-1]
    assert methods_of(paper, learn([paper], {"method": ["quill"]}).source) == set(METHODS)
    assert methods_of(paper, learn([paper], {"method": ["Marlow"]}).source) == set(DATASETS)


def test_a_seed_reaches_a_paper_that_does_not_name_it():
    first = study(crossed(DATASETS, METHODS))
    second = study(crossed(["Fenwick", "Garside"], METHODS[1:]))
    assert methods_of(second) != set(METHODS[1:])
    learner = learn([first, second], {"method": ["Quill"]})
    assert methods_of(second, learner.source) == set(METHODS[1:])


def test_a_seed_outweighs_the_shipped_lists():
    paper = study(crossed(["CNN", "Garside"], ["Pell", "Quill"]))
    assert "CNN" in methods_of(paper)
    assert "CNN" not in methods_of(paper, learn([paper], {"dataset": ["CNN"]}).source)


def test_seeds_are_kept_for_papers_to_come_unless_they_contradict_each_other():
    learner = learn(
        [], {"dataset": ["Kessock", "Quill", "--"], "method": ["quill"], "other": ["Lot"]}
    )
    assert {name: [*weights] for name, weights in learner.names.items()} == {
        "kessock": ["dataset"],
        "lot": ["other"],
    }


def test_nothing_is_learnt_of_names_of_one_or_two_letters():
    papers = [study(crossed(["AR", "Quill", name], DATASETS, "Method")) for name in METHODS[1:]]
    learner = learn(papers)
    assert learner.source("Quill")
    assert not learner.source("AR")


@pytest.mark.parametrize(
    "document",
    [
        study(),
        study(table("Model | Notes\nQuill | slow")),
        study(table("k | 1 | 2\n10 | 0.5 | 0.6\n20 | 0.7 | 0.8")),
        study(crossed(METHODS, DATASETS), text="Revenue, net income and dividends per share. " * 9),
    ],
    ids=["no table", "no figure", "no name", "a financial report"],
)
def test_a_corpus_without_results_teaches_nothing(document):
    assert learn([document, document]).names == {}


def test_one_name_is_corpus_enough():
    paper = study(table("Method | 1\nQuill | 0.5"))
    assert "method" in learn([paper, paper]).source("Quill")


def test_the_documents_are_not_changed():
    papers = field()
    before = deepcopy(papers)
    learn(papers)
    assert papers == before


def larger_field():
    papers = field()
    for n in range(12):
        methods, datasets = [f"Net{n + i}X" for i in range(4)], [f"Farm {n + i}" for i in range(3)]
        text = f"Our experiments run {methods[0]} on {datasets[0]} and Quill on Marlow."
        papers.append(study(crossed(methods, datasets, "Method"), text=text))
    return papers


def test_neither_order_nor_file_names_nor_earlier_results_matter():
    expected = learn(larger_field())
    papers = larger_field()[::-1]
    for number, paper in enumerate(papers):
        paper.source = f"{number}.pdf"
        find_results(paper, [expected.source])
    assert learn(papers).to_json() == expected.to_json()


def test_the_hash_seed_does_not_matter():
    script = (
        "import pickle, sys; from crossfoot.model.evidence.learning.bootstrap import learn; "
        "print(learn(pickle.load(sys.stdin.buffer)).to_json(), end='')"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            input=pickle.dumps(larger_field()),
            env={**os.environ, "PYTHONHASHSEED": seed},
        ).decode()
        for seed in ("1", "2")
    }
    assert printed == {learn(larger_field()).to_json()}


def test_judges_take_turns_to_label_their_surest_name_and_seeds_stay():
    seen = []

    def judge_of(odds):
        def judge(labels):
            seen.append(labels.tolist())
            return np.array(odds, float)

        return judge

    first = judge_of([[9, 0, 0, 0], [1, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
    second = judge_of([[9, 0, 0, 0], [0, 0, 0, 0], [9, 0, 0, 0], [0, 0, 5, 0], [0, 0, 0, 0]])
    labels = bootstrap(np.array([2, *[UNLABELLED] * 4]), [first, second])
    assert seen[:3] == [[2, -1, -1, -1, -1], [2, -1, 1, -1, -1], [2, -1, 1, 2, -1]]
    assert labels.tolist() == [2, 0, 1, 2, UNLABELLED]
