import subprocess
import sys

import pytest
from learning_corpus import field

from crossfoot.core.errors import UsageError
from crossfoot.model.evidence.learning.bootstrap import learn
from crossfoot.model.evidence.learning.learner import Learner

STORED = '{"format":1,"names":{"quillnet":{"method":2.5}}}'


def test_a_learner_survives_being_stored():
    learner = learn(field())
    assert learner.names
    assert Learner.from_json(learner.to_json()) == learner


@pytest.mark.parametrize("text", ["Quill-Net", "quillnet [12]", "QuillNet† (Ng et al., 2019)"])
def test_a_stored_name_is_found_however_it_is_printed(text):
    assert Learner.from_json(STORED).source(text) == {"method": 2.5}


@pytest.mark.parametrize("text", ["QuillNet+", "Harrow", ""])
def test_it_says_nothing_of_other_names(text):
    assert Learner.from_json(STORED).source(text) == {}


def test_a_newer_format_is_refused():
    with pytest.raises(UsageError, match="newer crossfoot"):
        Learner.from_json('{"format":2}')


def test_using_a_stored_learner_needs_no_numpy():
    script = "import sys, crossfoot.model.evidence.learning.learner; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
