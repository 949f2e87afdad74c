"""Finding the names of datasets in captions and in running text."""

import re
from collections import Counter
from collections.abc import Iterable

from crossfoot.model.evidence.metrics import whole_metric
from crossfoot.model.evidence.names import clean, concept_key
from crossfoot.model.evidence.seeds import LANGUAGE, fold, seed_names

_WORD = r"(?:[A-Z]|\d+[A-Za-z]|[a-z]+-?[A-Z])[\w+&]*(?:(?:[-‐–/]|\.(?=\w))[\w+]+)*"
_VERSION = r"(?:(?:19|20)\d\d|v?\d\.\d|v\d|\d{1,3}[KkM]|['’]\d\d)(?![\w%]|\.\d)"
_NAME = rf"{_WORD}(?: (?:{_WORD}|{_VERSION})){{0,3}}"
_CITATION = r"(?: ?(?:\[[\d, ]+\]|\([^()]{0,60}\)))?"
_LIST = rf"{_NAME}{_CITATION}(?:(?:,? and |, | & )(?:the )?{_NAME}{_CITATION})*"
_DATA = r"(?i:data ?sets?|corpus|corpora|benchmarks?|treebanks?|collections?|database|shared task)"
_SPLIT = r"(?i:(?:test(?:ing)?|dev(?:elopment)?|val(?:idation)?)(?: (?:sets?|data|splits?))|data)"
_BEFORE_DATA = re.compile(rf"(?<![\w-])({_LIST})(?: [a-z-]+)?? {_DATA}\b")
_BEFORE_SPLIT = re.compile(rf"(?<![\w-])({_LIST}) {_SPLIT}\b")
_AFTER_DATA = re.compile(
    rf"\b(?:{_DATA}|{_SPLIT})(?:,? (?:namely|including|called|named|i\.e\.),? |: ?| \(| (?:of |from )?)"
    rf"(?:the )?({_LIST})"
)
_AFTER_ON = re.compile(rf"\b[Oo]n (?:the |both )?({_LIST})")
_AFTER_FOR = re.compile(rf"\b(?:for|in|of|from) (?:the )?({_LIST})")
_BEFORE_RESULTS = re.compile(rf"^({_NAME}) (?i:(?:test |dev )?(?:results|performance))")
_NAMES = re.compile(_NAME)
_TOKEN = re.compile(r"[^\W_]+(?:[-‐–./][^\W_]+)*")
_COMMON = re.compile(
    r"(?:the|an?|this|that|these|those|our|their|its|all|both|each|every|other|some|many|most|such"
    r"|two|three|four|five|six|seven|eight|ten|several|various|different|multiple|same|new|our|we"
    r"|in|on|of|for|from|with|and|to|by|at|as|using|when|while|since|if|however|first|second"
    r"|tables?|figures?|fig|section|appendix|equation|eq|data ?sets?|data|corpus|corpora|sets?"
    r"|benchmarks?|test|testing|train|training|dev|development|validation|results?|performances?"
    r"|comparisons?|statistics|evaluation|experiments?|experimental|ablation|summary|average|main"
    r"|overall|real|real-world|large|small|public|standard|existing|original|full|general|methods?"
    r"|models?|baselines?|tasks?|users?|cold|start|[gct]pus?|[a-z])",
    re.I,
)
_TASK = re.compile(
    r"(?:NER|POS|QA|NLI|SRL|MT|NMT|ASR|WSD|NLP|LM|RE|CTR|KG|chunking|parsing|tagging|coref"
    r"|POS tagging|.*\b(?:classification|prediction|recognition|detection|segmentation|retrieval))",
    re.I,
)


def is_task(name: str) -> bool:
    """Whether a header names a task in place of the dataset that the paper used for it."""
    return bool(_TASK.fullmatch(name))


def announced_datasets(text: str) -> Counter[str]:
    """The names that a text calls datasets, with how often it does."""
    found: Counter[str] = Counter()
    for pattern in (_BEFORE_DATA, _BEFORE_SPLIT, _AFTER_DATA):
        found.update(_names(pattern, text))
    return found


def tested_on(text: str) -> list[str]:
    """The names that follow "on", which in a caption are datasets more often than not."""
    return _names(_AFTER_ON, text)


def described(caption: str) -> list[str]:
    """The names that a caption is about: "Statistics of Epinions", "SQuAD results"."""
    return _names(_AFTER_FOR, caption)[-1:] + _names(_BEFORE_RESULTS, caption)


def known_datasets_in(text: str, keys: Iterable[str]) -> list[str]:
    """Every mention in a text of a dataset with one of these keys or a seed's, as it is printed."""
    known = {*keys, *seed_names("dataset")}
    tokens = list(_TOKEN.finditer(text))
    found = []
    index = 0
    while index < len(tokens):
        for count in range(min(4, len(tokens) - index), 0, -1):
            name = text[tokens[index].start() : tokens[index + count - 1].end()]
            if not name.islower() and _is_known(name, known):
                version = re.match(rf" {_VERSION}", text[tokens[index + count - 1].end() :])
                found.append(name + version[0] if version else name)
                index += count - 1
                break
        index += 1
    return found


def _is_known(name: str, known: set[str]) -> bool:
    if re.search(r"[,;:()]|\. ", name) or not (
        name[0].isalnum() and not name.split()[-1].islower()
    ):
        return False
    return (
        fold(name) in known
        or ((" " not in name or name[-1].isdigit())
        and concept_key("dataset", name) in known)
    )


def _names(pattern: re.Pattern[str], text: str) -> list[str]:
    listed = (re.sub(r"\([^()]*\)", ",", match) for match in pattern.findall(text))
    trimmed = (_trim(name) for part in listed for name in _NAMES.findall(part))
    return [name for name in trimmed if name]


def _trim(name: str) -> str | None:
    """A run of capitalised words without the everyday ones at its ends."""
    words = clean(name).split()
    while words and (_COMMON.fullmatch(words[0]) or re.fullmatch(LANGUAGE, words[0])):
        words.pop(0)
    for index, word in enumerate(words):
        if _COMMON.fullmatch(word) or is_task(word) or re.fullmatch(LANGUAGE, word):
            del words[index:]
            break
    name = " ".join(words)
    if not name or (name[0].isdigit() and len(name) < 4) or whole_metric(name):
        return None
    return None if fold(name) in seed_names("method") else name
