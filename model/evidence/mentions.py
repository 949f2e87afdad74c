"""From names as they are printed to mentions of concepts."""

from crossfoot.core.results import Mention, Origin
from crossfoot.model.evidence.context import Context
from crossfoot.model.evidence.datasets import is_task
from crossfoot.model.evidence.labels import read_label
from crossfoot.model.evidence.metrics import whole_metric
from crossfoot.model.evidence.names import (
    CROSS_REFERENCE,
    after_ours,
    concept_key,
    is_cited,
    is_generic,
    is_own,
)
from crossfoot.model.evidence.seeds import fold, seed_names


def method_mention(text: str, context: Context, origin: Origin = "header") -> Mention:
    label, paper = read_label(text), context.paper
    printed = label.name if label.conditions and label.name else CROSS_REFERENCE.sub("", text)
    name = label.name or label.whole
    name = context.aliases.get(name, name)
    rest = after_ours(name)
    if rest is not None:
        if paper.own_method is None or paper.own_method in rest:
            resolved = fold(rest) == fold(paper.own_method or "?")
            name = rest.strip(" ()") if resolved else name
            return Mention(printed, name, concept_key("method", name), origin, local=not resolved)
        name = paper.own_method + rest
        return Mention(printed, name, concept_key("method", name), origin, local=bool(fold(rest)))
    key = concept_key("method", name)
    if key not in seed_names("method"):
        key = next(
            (
                concept_key("method", short)
                for short, long_form in paper.abbreviations.items()
                if fold(long_form).removesuffix("s") == key.removesuffix("s")
            ),
            key,
        )
    is_variant = context.is_ablation and not (
        is_cited(text) or key in paper.compared or key in seed_names("method")
    )
    local = is_variant or (is_generic(name) and not (is_cited(text) or is_own(text)))
    return Mention(printed, name, key, origin, local)


def dataset_mention(name: str, context: Context, origin: Origin = "header") -> Mention:
    meant = context.aliases.get(name, name)
    local = is_generic(meant) or is_task(meant)
    return Mention(name, meant, concept_key("dataset", meant), origin, local)


def metric_mention(name: str, context: Context, origin: Origin = "header") -> Mention:
    listed = whole_metric(context.paper.abbreviations.get(name, "")) or whole_metric(name)
    if listed:
        return Mention(name, listed.name, listed.key, origin)
    return Mention(name, name, concept_key("metric", name), origin, local=is_generic(name))
