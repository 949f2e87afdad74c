"""Everyday words in headers that say what a line of a table holds."""

import re
from functools import cache

from crossfoot.core.results import Role


def _whole(options: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?:[\w-]+ ){{0,2}}(?:{options})(?:e?s|\(s\))?(?: names?| types?)?\.?", re.I
    )


_INDICATORS: dict[Role, re.Pattern[str]] = {
    "method": _whole(
        "method|model|algorithm|algo?|system|approach|baseline|classifier|learner|architecture|arch"
        "|technique|network|backbone|encoder|decoder|parser|tagger|solver|estimator|detector|scheme"
        "|strateg(?:y|ie)|variant|ablation|configuration|embedding|representation|feature|team"
        "|optimi[sz]er|framework|polic(?:y|ie)|agent|ranker|recommender|predictor|reference|author"
        "|m?llm|module|component|objective|loss function|augmentation|prompt|modalit(?:y|ie)"
    ),
    "dataset": _whole(
        "data ?set|data|corpus|corpora|benchmark|collection|database|treebank|task|domain|language"
        "|lang|language pair|test set|environment|game|graph|scene|sequence"
        "|instance|problem|cit(?:y|ie)"
    ),
    "metric": _whole("metric|measure|criteri(?:on|a)|indicator|evaluation|measurement"),
    "other": _whole(
        "setting|(?:hyper-?)?parameter|statistic|split|setup|mode|condition"
        "|protocol|supervision|input|year|venue"
    ),
}
_TRAINING_DATA = _whole(r"(?:(?:pre-?)?train|fine-?tun)\w* (?:data|data ?set|corpus|set)")
_PARTS = _whole("class|categor(?:y|ie)|relation|label|topic|genre|subset|group|type|query|tag")
_COST = re.compile(
    r"(?<!\w)#|\b(?:no\.|nb\.|num\.? |number )|\b(?:[gmtk]?flops?|[gm]?macs|params?|parameters?"
    r"|sizes?|(?:run|cpu|gpu|wall)?[ -]?times?|latency|speed(?:[ -]?up)?|throughput|fps|memory|mem"
    r"|epochs?|iter(?:ation)?s?|layers|depth|width|dim(?:ension|ensionality)?s?|length|count"
    r"|seconds|secs?|minutes|hours|(?:input|image) resolution"
    r"|vocab(?:ulary)?|p[ -]?val(?:ue)?s?|year"
    r"|std\.?(?: ?dev)?|stdev|s\.d|standard (?:deviation|error)|variance"
    r"|confidence intervals?|\d\d ?% ?ci)\b"
    r"|[(\[]\s*(?:in )?(?:m?s|sec|min|h|[kmg]b|[MGK])\.?\s*[)\]]|/s(?:ec)?\b"
    r"|^(?:n|σ|sd|support|threshold)$",
    re.I,
)
_PLURAL = re.compile(r"( \S+ \S*[a-z])\(s\)")  # in a phrase, "word(s)" isn't in seconds
_ABOUT_A_COST = re.compile(
    r"-(?:based|aware|series)\b|\b(?:series|networks?|methods?)$"
    r"|^(?:all|last|first|top|bottom|both|shared|frozen|with|without|w/o?) (?:\w+ )?layers$",
    re.I,
)
_CHANGE = re.compile(
    r"\b(?:improv\w*|impr?v?|gains?|increase|decrease|reduction|diff(?:erence)?|delta|(?-i:[Dd]rop)"
    r"|change|boost|lift|gap)\b\.?|[Δ∆△▲]",
    re.I,
)
_SUMMARY = re.compile(
    r"(?:(?:macro|micro|overall)[ -])?(?:avg|ave|average|mean|total|sum)\.?", re.I
)
_STATISTIC = re.compile(
    r"(?:(?:total|avg\.?|average|max\.?|min\.?|unique) )?(?:nodes|vertices|edges|links|classes"
    r"|features|attributes|users|items|ratings|entities|relations|triples|tokens|words|sentences"
    r"|documents|docs|samples|examples|instances|images|videos|labels|queries|pairs|density"
    r"|sparsity|degree|learning rate|batch size|weight decay|optimi[sz]er|momentum|value)",
    re.I,
)
_PLAIN_SCORE = re.compile(r"(?:overall )?(?:results?|scores?|performances?|values?|%)", re.I)


@cache
def indicated_role(heading: str) -> Role | None:
    """The role that a heading such as "Algorithms" gives to the names under it."""
    heading = re.sub(r"\s*\(.*\)$", "", heading) or heading
    if re.search(r"(?i)train|fine-?tun\w* data|\b(?:extra|external|additional)\b", heading):
        return "other"  # the data that a method learnt from, not the data that it is scored on
    return next((role for role, words in _INDICATORS.items() if words.fullmatch(heading)), None)


def is_bare_indicator(text: str) -> bool:
    """Whether a header only announces names, as "Methods" does, and is no name itself."""
    return bool(
        re.fullmatch(
            r"(?:(?:evaluation|compared|test) )?"
            r"(?:method|model|algorithm|system|approache?|architecture|classifier|data ?set|corpus"
            r"|metric|measure|task|language|domain|setting|feature)s?",
            text,
            re.I,
        )
    )


def heads_methods(heading: str) -> bool:
    return is_bare_indicator(heading) and indicated_role(heading) == "method"


def heads_datasets(heading: str) -> bool:
    return bool(re.fullmatch(r"(?i)data ?sets?|corpus|corpora|benchmarks?", heading))


def heads_training_data(heading: str) -> bool:
    """Whether a heading announces the data that a method learnt from, not what it is scored on."""
    return bool(_TRAINING_DATA.fullmatch(heading))


def heads_parameters(heading: str) -> bool:
    return bool(re.fullmatch(r"(?i)hyper-? ?param(?:eter)?s?", heading))


def names_family(text: str) -> bool:
    """Whether a header, such as "Baselines" or "Deep models", names a group of methods."""
    return text.endswith("s") and indicated_role(text) == "method" and "feature" not in text.lower()


def heads_parts(heading: str) -> bool:
    """Whether a heading announces parts of a dataset, as "Class" does."""
    return bool(_PARTS.fullmatch(heading))


def is_cost(text: str) -> bool:
    """A size, a count, a time or a spread: a figure beside the scores that isn't one."""
    text = _PLURAL.sub(r"\1", text)
    return bool(_COST.search(text)) and not _ABOUT_A_COST.search(text)


def is_difference(text: str) -> bool:
    return bool(_CHANGE.search(text))


def is_summary(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(text))


def is_statistic(text: str) -> bool:
    """What describes a dataset or a training run: "Nodes", "Learning rate"."""
    return bool(_STATISTIC.fullmatch(text))


def marks_regression(text: str) -> bool:
    """A header of a table of fitted coefficients, whose columns are also called models."""
    return bool(re.fullmatch(r"(?i)intercept|coef(?:ficients?|f)?\b.*|observations", text))


def is_plain_score(text: str) -> bool:
    """A header such as "Result", which says that figures are scores but not in which metric."""
    return bool(_PLAIN_SCORE.fullmatch(text))
