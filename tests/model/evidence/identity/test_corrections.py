from decimal import Decimal

from crossfoot.core.corrections import Correction
from crossfoot.core.documents import Document, Table
from crossfoot.core.results import ConceptName, Result
from crossfoot.model.evidence.identity.corrections import Corrector
from crossfoot.model.evidence.identity.names import concept_key


def corrected(names, *merges):
    mentions = [ConceptName(it, it, concept_key("method", it), local=it == "Ours") for it in names]
    table = Table([], results=[Result("A1", it, None, None, Decimal(1)) for it in mentions])
    corrector = Corrector([Correction("merge", "method", *it) for it in merges])
    corrector.apply(Document("a.pdf", [table]))
    return [result.method for result in table.results]


def test_merges_form_a_chain_in_either_order():
    for merges in ([("Ash", "Elm"), ("Elm", "Oak")], [("Elm", "Oak"), ("Ash", "Elm")]):
        methods = corrected(["Ash", "Elm", "Oak"], *merges)
        assert {(it.name, it.key) for it in methods} == {("Oak", "oak")}


def test_two_names_merged_into_each_other_are_one():
    assert len({it.key for it in corrected(["Ash", "Elm"], ("Ash", "Elm"), ("Elm", "Ash"))}) == 1


def test_a_local_name_is_merged_by_its_source_alone_and_keeps_its_print():
    (method,) = corrected(["Ours"], ("Ours", "Ash", "a.pdf"))
    assert (method.printed, method.name, method.local) == ("Ours", "Ash", False)
    for source in ("", "b.pdf"):
        assert corrected(["Ours"], ("Ours", "Ash", source)) == corrected(["Ours"])
