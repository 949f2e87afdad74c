"""Finding the names of datasets in captions and in running text."""

import re
from collections.abc import Collection

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.model.evidence.identity.metrics import metrics_in
from crossfoot.model.evidence.identity.names import clean, concept_key
from crossfoot.model.evidence.identity.seeds import fold, seed_names

_WORD = r"(?:[A-Z]|\d+[A-Za-z]|[a-z]+-?[A-Z])[\w+&]*(?:(?:[-‐–/]|\.(?=[A-Za-z]|\d\b))[\w+]+)*"
_VERSION = rf"(?:{YEAR}|v?\d\.\d|v\d|\d{{1,3}}[KkM]|['’]\d\d)(?![\w%]|\.\d)"
_NAME = rf"(?>{_WORD}(?: (?:{_WORD}|{_VERSION})){{0,3}})"
_CITATION = r"[¹²³⁴⁵⁶⁷⁸⁹]*(?: ?(?:\[[\d, ]+\]|\([^()]{0,60}\)))?"
_LIST = rf"{_NAME}{_CITATION}(?:(?:,? and |, | & )(?:the )?{_NAME}{_CITATION}){{0,12}}"
_DATA = "<~dataset.noun>"
_SPLIT = "(?:<~dataset.split> <~dataset.split_noun>|(?i:data))"
_INTRODUCING = r",? <~dataset.namely>,? |: ?| \(| (?:of |from )?"
_ANNOUNCEMENTS = [
    pattern(rf"(?<![\w-])({_LIST})(?:(?: [a-z-]+)?? {_DATA}| {_SPLIT})\b"),
    re.compile(rf"(?<![\w-])((?:{_WORD} ){{1,3}}?)(?:Data ?[Ss]ets?|Corpus|Benchmark|Test Set)\b"),
    pattern(rf"\b(?:{_DATA}|{_SPLIT})(?:{_INTRODUCING})(?:the )?({_LIST})"),
]
_AFTER_ON = re.compile(rf"\b[Oo]n (?:the |both )?({_LIST})")
_AFTER_OF = pattern(rf"\b(?![A-Z])<~dataset.preposition> (?:the )?({_LIST})")
_BEFORE_RESULTS = re.compile(rf"^({_NAME}) (?i:(?:test |dev )?(?:results|performance))")
_BEFORE_SHORT_FORM = pattern(rf"(?: {_DATA})? \(")
_NAMES = re.compile(_NAME)
_TOKEN = re.compile(r"[^\W_¹²³⁴⁵⁶⁷⁸⁹]+(?:[-‐–./][^\W_¹²³⁴⁵⁶⁷⁸⁹]+)*")
_COMMON = pattern("<~dataset.everyday>|<~dataset.language>|[A-Za-z]")
_TASK = pattern("<~dataset.task>|.*<dataset.task_end>")
_LANGUAGE = pattern("<~dataset.language>|<~dataset.language_code>")


def is_task(name: str) -> bool:
    """Whether a header names a task in place of the dataset that the paper used for it."""
    return bool(_TASK.fullmatch(name))


def is_language(name: str) -> bool:
    return bool(_LANGUAGE.fullmatch(name))


def is_name(text: str) -> bool:
    """Whether a text is capitalised as a name is, and is no everyday word, task or language."""
    return bool(_NAMES.fullmatch(text)) and _trim(text) == text


def announced(text: str) -> list[str]:
    """The names that a text calls datasets, each as often as it does."""
    return [name for phrase in _ANNOUNCEMENTS for name in _names(phrase, text)]


def tested_on(text: str) -> list[str]:
    """The names that follow "on", which in a caption are datasets more often than not."""
    return _names(_AFTER_ON, text)


def subjects(caption: str) -> list[str]:
    """The names that a caption is about: "Statistics of Ciao and Yelp", "SQuAD results"."""
    last = "".join(f"of {names}" for names in _AFTER_OF.findall(caption)[-1:])
    return _names(_AFTER_OF, last) + _names(_BEFORE_RESULTS, caption)


def known_datasets_in(text: str, keys: Collection[str]) -> list[str]:
    """Every mention of a dataset with one of these keys, as it is printed.

    Of "Penn Treebank (PTB)", the short form, which tables use.
    """
    tokens = list(_TOKEN.finditer(text))
    found: list[str] = []
    end = 0
    for index, token in enumerate(tokens):
        if token.start() < end or token[0].islower():
            continue
        for last in reversed(tokens[index : index + 4]):
            name = text[token.start() : last.end()]
            if _is_known(name, keys):
                if found and _BEFORE_SHORT_FORM.fullmatch(text[end : token.start()]):
                    found.pop()
                version = re.match(rf" {_VERSION}", text[last.end() : last.end() + 12])
                found.append(name + version[0] if version else name)
                end = last.end()
                break
    return [name for name in found if not is_task(name)]


def _is_known(name: str, keys: Collection[str]) -> bool:
    if re.search(r"[,;:()]|\. ", name) or name.split()[-1].islower():
        return False
    may_differ = " " not in name or name[-1].isdigit()  # from its key, by more than folding
    return fold(name) in keys or (may_differ and concept_key("dataset", name) in keys)


def _names(phrase: re.Pattern[str], text: str) -> list[str]:
    listed = (re.sub(r"\([^()]*\)", ",", match) for match in phrase.findall(text))
    trimmed = (_trim(name) for part in listed for name in _NAMES.findall(part))
    return [name for name in trimmed if name]


def _trim(name: str) -> str | None:
    """A run of capitalised words without the everyday ones at its ends."""
    words = clean(name).rstrip("¹²³⁴⁵⁶⁷⁸⁹").split()
    while words and _COMMON.fullmatch(words[0]):
        words.pop(0)
    for index, word in enumerate(words):
        after_version = index > 0 and word.istitle() and words[index - 1][-1].isdigit()
        if _COMMON.fullmatch(word) or is_task(word) or (after_version and word.isalpha()):
            del words[index:]
            break
    name = " ".join(words)
    if not name or (name[0].isdigit() and len(name) < 4) or metrics_in(name):
        return None
    last = name.rpartition("-")[2]  # "S-LSTM" is a kind of LSTM
    is_method = fold(name) in seed_names("method") or (
        len(last) > 2 and last.isupper() and fold(last) in seed_names("method")
    )
    return None if is_method or name.startswith("non-") else name
