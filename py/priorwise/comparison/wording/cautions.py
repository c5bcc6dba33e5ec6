"""What a reader must be told beside the answer."""

import math

from priorwise.comparison.checks.predictive import samples_in_view
from priorwise.comparison.checks.sensitivity import Reweighting, conflict, prior_share, sceptical_answer
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording.answer import effect_name, effect_word, prior_question
from priorwise.families.caution import Caution
from priorwise.families.model import Model
from priorwise.formatting import format_count, format_exact, format_number, to_two_digits
from priorwise.quoting import joined

_FEW_VALUES = 8
_WEIGHTY_PRIOR = 0.25


def cautions(result: Fit) -> list[Caution]:
    about_prior = conflict_warning(result) or _prior_warning(result)
    found = _among_many(result), *result.model.warnings, about_prior, _sampler_warning(result)
    return [each for each in found if each]


def warnings(result: Fit) -> list[str]:
    return [each.text for each in cautions(result)]


def is_rough(result: Fit) -> bool:
    """By the usual limits (Vehtari et al. 2021), which only a run of a set length can miss."""
    run = result.run
    has_diverged = bool(result.answers["iterations"] and run.divergences)
    return has_diverged or run.least_ess < 400 or run.largest_rhat > 1.01


def leans_on_prior(result: Fit) -> bool:
    return _is_small(result) or prior_share(result) > _WEIGHTY_PRIOR


def prior_contribution(result: Fit) -> str:
    share = prior_share(result)
    amount = "under 5%" if share < 0.05 else "over 95%" if share > 0.95 else f"about {round(share * 20) * 5}%"
    return f"{amount} of the information about the {effect_word(result)}"


def believable_range_text(model: Model) -> str:
    return " to ".join(map(format_exact, model.family.believable_ends))


def conflict_warning(result: Fit) -> Caution | None:
    model = conflict(result)
    if model is None:
        return None
    family, effect = model.family, model.rough_effect[0]
    seen = _roughly(math.exp(effect) if family.is_ratio else effect)
    if family.is_ratio and effect < -math.log(2):
        seen += f" (1/{_roughly(math.exp(-effect))})"
    if len(family.names) > 2:
        seen += f" for {model.names[0]} against {model.names[1]}"
    stated = f"the {prior_question(model)} is {format_exact(family.believable_ends[1])}"
    remedy = "Check your answer" + " and its units" * (not family.is_ratio)
    if result.answers.get("believable_range"):
        stated = f"the believable range for the {effect_name(model)} is {believable_range_text(model)}"
        remedy = "Check the range’s units and which way round it is"
    elif family.effect_question() not in result.analysis.answers:
        stated, remedy = f"{stated} by default", f"Allow for a larger {effect_word(result)}"
    return Caution(
        "conflict",
        f"The prior and the data conflict: {stated}, but the data alone point to about {seen}. The result is "
        f"a compromise that may suit neither. {remedy}, or look for a fault in the data.",
    )


def _among_many(result: Fit) -> Caution | None:
    among = result.among
    if not any(result.is_overview or {*pair} == {*result.model.pair} for pair in among.unsettled):
        return None
    steadied = " So near certainty the draws are too few to go by, and it uses a more cautious probability."
    return Caution(
        "among_many",
        f"This is the outcome taken alone. Among the {among.outcomes} that you looked at, a difference as "
        "clear could arise by chance, so the summary does not count it as settled."
        + steadied
        * among.is_steadied,
    )


def _roughly(value: float) -> str:
    return format_number(to_two_digits(value))


def _says(result: Fit, kind: str) -> bool:
    return any(each.kind == kind for each in result.model.warnings)


def _is_small(result: Fit) -> bool:
    """A total of events is one value, however much it rests on."""
    return min(_sizes(result)) < _FEW_VALUES and not _says(result, "totals")


def _sizes(result: Fit) -> list[int]:
    return [result.model.samples[row].n for row in samples_in_view(result)]


def _prior_warning(result: Fit) -> Caution | None:
    if _says(result, "no_events") or not leans_on_prior(result):
        return None
    sceptic, sizes = _sceptic(result), _sizes(result)
    if prior_share(result) > _WEIGHTY_PRIOR:
        return Caution("prior", f"The prior matters: it supplies {prior_contribution(result)}.{sceptic}")
    few = (
        f"{min(sizes)} values in the smallest group"
        if len(sizes) > 2
        else f"{joined([f'{size:,}' for size in sizes])} {'pairs' if len(sizes) == 1 else 'values'}"
    )
    outcome = "a narrower prior would change the answer" if sceptic else "the answer leans on the model"
    return Caution("few_values", f"With only {few}, {outcome}.{sceptic}")


def _sceptic(result: Fit) -> str:
    """A sentence to append, where a sceptic's prior is not much like the one used."""
    model, sceptical = result.model, sceptical_answer(result.model)
    is_alike = (
        not result.answers.get("believable_range") and sceptical > model.family.believable_ends[1] / 1.5
    )
    other = None if is_alike else Reweighting(result).under(sceptical)
    if other is None:
        return ""
    theirs, ours = (
        each.format(each.median) for each in (other.estimate, result.estimates[model.family.effect])
    )
    pair = f" for {model.names[0]} against {model.names[1]}" * result.is_overview
    return (
        f" A sceptic whose {prior_question(model)} is {format_exact(sceptical)} would put the "
        f"{effect_name(model)}{pair} at {theirs} instead of {ours}."
    )


def _sampler_warning(result: Fit) -> Caution | None:
    run = result.run
    if not result.answers["iterations"] or not is_rough(result):
        return None
    return Caution(
        "rough_run",
        f"This run is rough: as few as {int(run.least_ess):,} effective draws, R-hat up to "
        f"{run.largest_rhat:.3f}, and {format_count(run.divergences, 'divergent move')}. Leave the "
        "iterations out for full precision.",
    )
