import pytest

from crossfoot.model.evidence.learning.occurrences import NameFinder

NAMES = ["quill", "quill+", "quillnet", "map", "f1", "a", "hits10"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("We compare Quill Net with others.", ["quillnet"]),
        ("Quill-Net's Hits@10", ["quillnet", "hits10"]),
        ("Quill+ is not tranquill", ["quill+"]),
        ("It beats Quill. Net gains follow.", ["quill"]),
        ("MAP and F1", ["map", "f1"]),
        ("A map of the field", []),
    ],
)
def test_the_longest_name_is_found_and_short_words_are_not(text, found):
    finder = NameFinder({name: index for index, name in enumerate(NAMES)})
    assert [NAMES[index] for index in finder.names_in(text)] == found
