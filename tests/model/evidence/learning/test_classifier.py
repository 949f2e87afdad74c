import numpy as np

from crossfoot.model.evidence.learning.arrays import UNLABELLED
from crossfoot.model.evidence.learning.classifier import Classifier


def test_an_unlabelled_name_takes_the_role_of_those_like_it():
    features = np.vstack([np.eye(3), np.eye(3)[::-1], np.zeros(3)])
    odds = Classifier(features).of_names(np.array([0, 1, 2, *[UNLABELLED] * 4]))
    assert odds[3:6].argmax(axis=1).tolist() == [2, 1, 0]
    assert not odds[6].any()


def test_a_common_role_does_not_swamp_a_rare_one():
    features = np.array([[1.0, 0.0]] * 20 + [[0.0, 1.0], [0.6, 0.8]])
    odds = Classifier(features).of_names(np.array([0] * 20 + [2, UNLABELLED]))
    assert odds[-1].argmax() == 2


def test_without_labels_it_has_no_view():
    assert not Classifier(np.eye(2)).of_names(np.array([UNLABELLED, 3])).any()
