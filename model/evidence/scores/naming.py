"""From names as they are printed to mentions of concepts."""

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.results import ConceptName, Origin
from crossfoot.model.evidence.identity.datasets import is_language, is_task
from crossfoot.model.evidence.identity.metrics import whole_metric
from crossfoot.model.evidence.identity.names import (
    after_ours,
    concept_key,
    is_cited,
    is_generic,
    is_own,
    without_pointers,
)
from crossfoot.model.evidence.identity.seeds import fold, seed_names
from crossfoot.model.evidence.paper.context import Context
from crossfoot.model.evidence.tables.labels import read_label

_RERUN = pattern("<own.rerun>")


def method_mention(text: str, context: Context, origin: Origin = "header") -> ConceptName:
    label, paper = read_label(text), context.paper
    printed = label.name if label.conditions and label.name else without_pointers(text)
    name = label.name or label.whole
    name = context.aliases.get(name, name)
    if (rest := after_ours(name)) is not None:
        name, local = _resolve_ours(name, rest, paper.own_method)
        return ConceptName(printed, name, concept_key("method", name), origin, local)
    key = concept_key("method", name)
    if key not in seed_names("method"):
        for short, long_form in paper.abbreviations.items():
            if fold(long_form).removesuffix("s") == key.removesuffix("s"):
                key = concept_key("method", short)
                break
    is_variant = context.is_ablation and not (
        is_cited(text) or key in paper.compared or key in seed_names("method")
    )
    local = is_variant or (is_generic(name) and not (is_cited(text) or is_own(text)))
    return ConceptName(printed, name, key, origin, local)


def _resolve_ours(name: str, rest: str, own_method: str | None) -> tuple[str, bool]:
    """The name for "Ours" and what follows it, and whether that is local to the paper."""
    if own_method is None or _RERUN.match(fold(rest)):
        return name, True
    if fold(rest) in ("", fold(own_method)):
        return own_method, False
    return (name if own_method in rest else own_method + rest), True


def dataset_mention(name: str, context: Context, origin: Origin = "header") -> ConceptName:
    meant = context.aliases.get(name, name)
    if is_task(meant):
        meant = context.paper.dataset_of_task(meant) or meant
    local = is_generic(meant) or is_task(meant) or is_language(meant)
    return ConceptName(name, meant, concept_key("dataset", meant), origin, local)


def metric_mention(name: str, context: Context, origin: Origin = "header") -> ConceptName:
    listed = whole_metric(context.paper.abbreviations.get(name, "")) or whole_metric(name)
    if name == "R" and not context.speaks_of_recall:
        return ConceptName(name, name, fold(name), origin, local=True)
    if listed:
        # A header's "F1" is the caption's "micro-averaged F1".
        fuller = [m for m in map(whole_metric, context.caption_metrics) if m]
        same = [m for m in fuller if m.metric == listed.metric]
        if len(same) == 1 and same[0].name.endswith(f"-{listed.name}"):
            listed = same[0]
        return ConceptName(name, listed.name, listed.key, origin)
    return ConceptName(name, name, concept_key("metric", name), origin, local=is_generic(name))
