from itertools import combinations, product

from learning_corpus import crossed, study

from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.learning.hyperedges import structural_embeddings


def test_names_that_stand_in_each_others_place_are_nearer_than_names_that_meet():
    methods = ["quill", "harrow", "tamsin", "pell", "ashby", "corvid"]
    datasets = ["kessock", "brindle", "marlow", "fenwick", "garside", "oxley"]
    tables = [crossed(some, datasets) for some in combinations(methods, 3)]
    corpus = Corpus([study(*tables)])
    vector = dict(zip(corpus.names, structural_embeddings(corpus), strict=True))
    alike = [
        vector[a] @ vector[b] for role in (methods, datasets) for a, b in combinations(role, 2)
    ]
    unlike = [vector[a] @ vector[b] for a, b in product(methods, datasets)]
    assert min(alike) > max(unlike)
