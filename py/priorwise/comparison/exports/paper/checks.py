"""The results of the checks: the design, the fit, the prior and the sampler."""

from collections.abc import Sequence

from priorwise.comparison.checks import predictive
from priorwise.comparison.checks.design import regression_of
from priorwise.comparison.checks.sensitivity import Alternative, conflict, prior_share
from priorwise.comparison.exports.paper import apa, tables
from priorwise.comparison.exports.paper.facts import Facts
from priorwise.comparison.exports.paper.manuscript import Passage
from priorwise.comparison.figures.checks import prior_label
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording import answer, cautions
from priorwise.comparison.wording.findings.design import FEW_CLUSTERS
from priorwise.comparison.wording.findings.fit import unchecked
from priorwise.quoting import quote
from priorwise.tables.samples import Events

_NOTABLE_PRIOR_SHARE = 0.1


def checks(facts: Facts) -> list[Passage]:
    return [
        Passage(
            "Model Checks",
            [*_fit(facts), *design_limits(facts), *cautioned(facts), *convergence([facts.fit])],
        ),
        Passage("Sensitivity to the Prior", _sensitivity(facts), [tables.sensitivity(facts)]),
    ]


def cautioned(facts: Facts) -> list[str]:
    return [f"The software gave this caution: “{each.text}”" for each in facts.model.warnings]


def _fit(facts: Facts) -> list[str]:
    comparison, model = facts.comparison, facts.model
    if not model.checked_features():
        return []
    if not comparison.replications:
        return ["The model’s fit could not be checked without the raw values."]
    if not comparison.features:
        return ["There were too few values to check the model’s fit."]
    subject = "Posterior predictive checks"
    if predictive.is_subsampled(facts.fit):
        subject += f", on at most {predictive.most_checked(facts.fit)} randomly chosen values a group,"
    if comparison.misfits or comparison.harmless_misfits:
        misfits = "; ".join(
            f"{name}: {', '.join(check.label.lower() for check in own)}"
            for name, own in (comparison.misfits or comparison.harmless_misfits).items()
        )
        found = f"showed that the model did not reproduce every feature of the data ({misfits})"
        found += ", which may affect" if comparison.misfits else ", though not in a way that bore on"
        found += " the estimate"
    elif isinstance(model.samples[0], Events):
        found = "reproduced each group’s share of events, as is expected with a parameter for each"
    else:
        labels = dict.fromkeys(check.label.lower() for check in comparison.features)
        found = f"found no misfit in the features examined ({apa.series(labels)})"
    few = unchecked(comparison)
    return [
        f"{subject} {found}.",
        *([f"There were too few values to check {apa.series(few)}."] if few else []),
    ]


def design_limits(facts: Facts) -> list[str]:
    regression, sentences = regression_of(facts.model), []
    if regression is None:
        return []
    for column, counts in list(facts.clusters.items())[:1]:
        if (fewest := min(count for count in counts if count)) < FEW_CLUSTERS:
            where = "in all" if fewest == regression.design.clusters[0].count else "for one group"
            sentences.append(
                f"With only {apa.counted(fewest, 'cluster')} of {quote(column)} {where}, the "
                "variation between clusters was poorly determined, so the intervals lean on its prior."
            )
    if apart := [quote(each.label) for each in facts.comparison.balances if any(each.lacks_overlap)]:
        sentences.append(
            f"The groups barely overlapped on {apa.series(apart)}, so the adjustment extrapolates."
        )
    from priorwise.regression.slopes import slope_faults  # the page loads it only for a regression

    faults = slope_faults(regression.posterior)
    if differing := [quote(each.column) for each in faults if each.kind == "differs"]:
        sentences.append(
            f"The slope of {apa.series(differing)} differed between the groups, so the estimates are "
            "averages over the sample and may not hold at every baseline value."
        )
    if bending := [quote(each.column) for each in faults if each.kind == "bends"]:
        sentences.append(f"The relation with {apa.series(bending)} was curved, but was modelled as linear.")
    if facts.dataset.covariates and not faults:
        sentences.append(
            "We found no sign that the covariates’ slopes were curved or differed between groups."
        )
    return sentences


def convergence(results: Sequence[Fit]) -> list[str]:
    runs = [each.run for each in results]
    divergences = apa.counted(sum(run.divergences for run in runs), "divergent transition")
    rough = "This falls short of the usual limits, so the estimates are approximate."
    return [
        f"Over all quantities, the largest R-hat was {max(run.largest_rhat for run in runs):.3f} and the "
        f"smallest effective sample size was {int(min(run.least_ess for run in runs)):,}, with "
        f"{divergences}.",
        *[rough] * any(map(cautions.is_rough, results)),
    ]


def _sensitivity(facts: Facts) -> list[str]:
    result, model, found = facts.fit, facts.model, facts.comparison.alternatives
    own = next(each for each in found if each.is_own)
    centred = [each for each in found if each.largest] or [own]
    sceptical, wide, is_higher = centred[0], centred[-1], own.probability_higher >= 0.5
    claim = answer.direction_claim(own.estimate.quantity, "higher" if is_higher else "lower", model)

    def course(first: str, last: str) -> str:
        return f"stayed {first}" if first == last else f"went from {first} to {last}"

    def chance(each: Alternative) -> str:
        return apa.probability(each.probability_higher if is_higher else 1 - each.probability_higher)

    ends, column = (sceptical, wide), [each.estimate for each in found]
    sentences = [
        f"We tried priors centred on no {answer.effect_word(result)} in which the "
        f"{answer.prior_question(model)} ran from {prior_label(model, sceptical)} (sceptical) to "
        f"{prior_label(model, wide)} (wide).",
        f"Across them, {answer.naming(own.estimate.quantity, model)} "
        f"{course(*(apa.median(each.estimate, column) for each in ends))}, and the probability that {claim} "
        f"{course(*map(chance, ends))}.",
    ]
    if sceptical.region and wide.region:
        inside = course(apa.probability(sceptical.region.inside), apa.probability(wide.region.inside))
        sentences.append(f"The probability of practical equivalence {inside}.")
    if result.is_overview:
        sentences.append(f"The number of pairs settled {course(*(str(len(each.settled)) for each in ends))}.")
    if others := [each.found.estimate for each in facts.comparison.variations]:
        widest = max(others, key=lambda each: each.upper - each.lower)
        sentences.append(
            "Under other settings of the remaining priors, the widest interval was "
            f"{apa.interval(widest, column)}."
        )
    if conflict(result):
        sentences.append(
            "The prior and the data were in conflict, so the estimate is a compromise between them."
        )
    elif prior_share(result) > _NOTABLE_PRIOR_SHARE:
        sentences.append(
            f"The prior that we used supplied about {min(prior_share(result), 0.99):.0%} of the information "
            f"on the {answer.effect_name(model)}."
        )
    return sentences
