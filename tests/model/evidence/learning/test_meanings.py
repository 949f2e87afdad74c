from learning_corpus import DATASETS, METHODS, crossed, study

from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.learning.meanings import spelling_embeddings, text_embeddings


def vectors(embed, paper):
    corpus = Corpus([paper])
    return dict(zip(corpus.names, embed(corpus), strict=True))


def test_names_among_the_same_words_are_alike():
    text = (
        "In our experiments we train Quill until it converges. Then we train Harrow until dawn. "
        "All photographs in Kessock were taken outdoors. Most photographs in Brindle were blurred."
    )
    vector = vectors(text_embeddings, study(crossed(METHODS, DATASETS), text=text))
    assert vector["quill"] @ vector["harrow"] > 0.5 + vector["quill"] @ vector["kessock"]
    assert vector["brindle"] @ vector["kessock"] > 0.5 + vector["brindle"] @ vector["harrow"]
    assert not vector["tamsin"].any()


def test_an_abbreviation_is_near_its_word():
    paper = study(crossed([*METHODS, "Plumbness", "Plumb."], DATASETS))
    vector = vectors(spelling_embeddings, paper)
    short = vector.pop("plumb")
    assert max(vector, key=lambda name: vector[name] @ short) == "plumbness"
