"""The method: the sample, the model and its priors, the computation, and what is reported."""

from collections.abc import Sequence

import numpy as np

from priorwise.comparison.exports.descriptions import model_table
from priorwise.comparison.exports.paper import apa
from priorwise.comparison.exports.paper.facts import COX_INDEX, IMPROVEMENT, Effects, Facts
from priorwise.comparison.exports.paper.manuscript import Exhibit, Passage
from priorwise.comparison.exports.paper.references import cite
from priorwise.comparison.exports.paper.tables import titled
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording import answer
from priorwise.families.effect_sizes import HEDGES_G
from priorwise.families.quantities import SETTLED, Quantity
from priorwise.formatting import format_exact, format_number
from priorwise.quoting import quote
from priorwise.sampling.start import GROUPS
from priorwise.tables.samples import Moments, raw
from priorwise.version import __version__


def method(facts: Facts) -> list[Passage]:
    result, outcomes = facts.fit, facts.fit.among.outcomes
    among = (
        f"This was one of {outcomes} outcomes compared, and what is reported here does not allow for the "
        "others."
    )
    pair = "Here we report the comparison of {} with {}.".format(*facts.model.names)
    formulas = Exhibit(
        titled(model_table(result), "paper-model", "Likelihood and Priors"), "states the model"
    )
    return [
        Passage(
            "Design and Sample",
            [_compared(facts), *[pair] * bool(result.whole), *[among] * (outcomes > 1), *design(facts)],
        ),
        preparation(facts.preparation),
        Passage("Model and Priors", _model(facts)),
        Passage("", priors(result), [formulas]),
        Passage("Estimation and Reporting", computation([result])),
        Passage("", [*intervals(result), *_multiplicity(facts), *effect_sizes([*facts.pairs.values()][:1])]),
        Passage("", [checks(bool(facts.comparison.features))]),
    ]


def _compared(facts: Facts) -> str:
    names, sizes = facts.names, facts.comparison.attrition.analysed
    if facts.differences:
        return f"We compared {facts.outcome} between {apa.series(names)} in {apa.counted(sizes[0], 'pair')}."
    listed = apa.series(
        f"{name} ({size:,} rows)" if facts.counts_trials else f"{name} ({apa.SIZE} = {size:,})"
        for name, size in zip(names, sizes, strict=True)
    )
    return f"We compared {facts.outcome} across {named_groups(facts)}: {listed}."


def named_groups(facts: Facts) -> str:
    column = facts.dataset.group.name
    return apa.counted(len(facts.names), "group") + f" of {quote(column)}" * bool(column)


def design(facts: Facts) -> list[str]:
    reference = f"The reference group was {facts.names[-1]}."
    return [*[reference] * (len(facts.names) > 2), *_left_out(facts), _assignment(facts), *_dependence(facts)]


def _left_out(facts: Facts) -> list[str]:
    return [
        f"{'We also' if place else 'Before the analysis, we'} left out {rows}."
        for place, rows in enumerate(facts.left_out)
    ]


def _assignment(facts: Facts) -> str:
    if name := facts.dataset.lone_cluster:
        return (
            f"A whole group lay in one {quote(name)}, so group and cluster were confounded: the intervals "
            "describe these particular clusters, and the differences are not interpreted as causal effects."
        )
    if facts.is_causal:
        return "Assignment was at random, so differences between the groups estimate causal effects."
    opening = "Assignment was not at random"
    if facts.answers.get("randomised") != "no":
        opening = "The analysis did not assume random assignment"
    return f"{opening}, so the differences are not interpreted as causal effects."


def _dependence(facts: Facts) -> list[str]:
    sentences, found = [], facts.design
    if facts.is_paired and found:
        person = facts.dataset.person
        matching = f"by {quote(person.name)}" if person and person.name else "by their order in each group"
        sentences.append(
            f"The observations were repeated measures, matched {matching}; incomplete sets were kept."
        )
    if facts.counts_trials:
        sentences.append("Each row gave a number of events out of a number of trials.")
    if not (found and facts.clusters):
        units = "Sets" if facts.is_paired and found else "Pairs" if facts.is_paired else "Observations"
        units = "Rows" if facts.counts_trials and not facts.is_paired else units
        return [*sentences, f"{units} were treated as independent; no clustering was modelled."]
    for place, each in enumerate(each for each in found.clusters if each.name in facts.clusters):
        by_group = facts.clusters[each.name]
        sizes = np.unique(each.units[np.array(by_group)[found.group] > 0], return_counts=True)[1]
        span = " to ".join(f"{size:,}" for size in sorted({int(sizes.min()), int(sizes.max())}))
        clusters = f"{apa.counted(sizes.size, 'cluster')} of {quote(each.name)} ({span} observations each)"
        opening = f"Within these lay {clusters}" if place else f"The analysed cases were nested in {clusters}"
        if sum(by_group) == sizes.size:
            counts = zip(by_group, facts.names, strict=True)
            shares = apa.series(f"{count or 'none'} in {name}" for count, name in counts)
            sentences.append(f"{opening}, each wholly within one group: {shares}.")
        else:
            sentences.append(f"{opening}, which could hold cases from more than one group.")
    return sentences


def preparation(notes: Sequence[str]) -> Passage:
    return Passage(
        "",
        ["The following notes describe the data and their preparation:"] * bool(notes),
        items=list(dict.fromkeys(notes)),
    )


def named_model(result: Fit) -> str:
    model = result.model
    return f"a Bayesian {model.title}{cite(*model.sources)}" + (
        f", in its published form{cite('uanhoro')}" if model.published else ""
    )


def adjustment(facts: Facts) -> str:
    """To follow the model's name."""
    covariates = [quote(column.name) for column in facts.dataset.covariates]
    return f", adjusting for {apa.series(covariates)}" if covariates else ""


def _model(facts: Facts) -> list[str]:
    result, model = facts.fit, facts.model
    subject = " to the within-pair differences" if facts.differences else ""
    sentences = [f"We fitted {named_model(result)}{subject}{adjustment(facts)}."]
    if isinstance(model.samples[0], Moments):
        sentences.append(f"The data were each group’s mean, {apa.SD}, and size.")
    elif result.analysis.reason and raw(result.analysis.groups):
        sentences.append("The model was the one that the software suggested for these data.")
    return [*sentences, *departures(facts)]


def departures(facts: Facts) -> list[str]:
    return [*map(apa.with_symbols, [*facts.model.family.departures(), *facts.model.departures()])]


def prior_ends(result: Fit) -> str:
    family = result.model.family
    low, high = map(format_exact, family.believable_ends)
    return (
        f"1/{high} and {high}"
        if family.is_ratio and not result.answers.get("believable_range")
        else (f"{low} and {high}")
    )


def prior_origin(result: Fit) -> str:
    family = result.model.family
    if result.answers.get("believable_range"):
        return "the range that we specified from earlier work"
    if family.effect_question() in result.analysis.answers:
        return f"the largest {answer.effect_word(result)}s that we considered believable"
    is_scaled = not family.is_ratio and "bounds" not in result.answers
    return "the software’s wide default" + ", scaled to the data" * is_scaled


def priors(result: Fit) -> list[str]:
    model, family, is_informed = result.model, result.model.family, result.answers.get("believable_range")
    effect = answer.naming(result.estimates[family.effect].quantity, model)
    if len(family.names) > 2:
        pairs = f"each group and {family.names[-1]}" if is_informed else "any two groups"
        effect = f"the {answer.effect_name(model)} between {pairs}"
    shape = "normal on the log scale" if family.is_ratio else "normal"
    centre = "" if is_informed else f" and centred on no {answer.effect_word(result)}"
    sentences = [
        f"The prior for {effect} was {shape}{centre} ({apa.SD} = {format_number(family.prior_sd)}), with "
        f"95% of its mass between {prior_ends(result)}, {prior_origin(result)}."
    ]
    if is_informed and len(family.names) > 2:
        sentences.append("Between the other groups it was as wide, and centred on no difference.")
    has_spread_ratio = any(each.name in ("scale_ratio", "sd_ratio") for each in model.reported())
    if has_spread_ratio and (ratio := result.answers.get("max_scale_ratio")):
        sentences.append(
            f"The prior for the ratio of spreads had 95% of its mass between 1/{format_exact(ratio)} and "
            f"{format_exact(ratio)}."
        )
    others = "The other priors were the published ones." if model.published else model.other_priors()
    return [*sentences, apa.with_symbols(others)]


def computation(results: Sequence[Fit]) -> list[str]:
    runs = [each.run for each in results]

    def span(counts: Sequence[int]) -> str:
        return " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))

    samplers = apa.series(
        (
            f"the No-U-Turn sampler{cite('hoffman2014')}"
            if sampler == "nuts"
            else f"Hamiltonian Monte Carlo{cite('neal2011')}"
            for sampler in sorted({run.sampler for run in runs})
        ),
        "or",
    )
    short_chains = (
        "Short chains suffice when there are many, because precision comes from their number, and the "
        "nested R-hat tests whether their warm-up was long enough by comparing groups of chains that began "
        f"apart{cite('margossian2025')}; here, four groups began at points dispersed around the posterior "
        "mode."
    )
    return [
        f"We sampled {'the' if len(runs) == 1 else 'each'} posterior with {samplers} in Priorwise "
        f"{__version__}, running {span([run.chains for run in runs])} chains for "
        f"{span([run.warmup for run in runs])} warm-up and "
        f"{span([run.draws // run.chains for run in runs])} kept iterations each "
        f"({span([run.draws for run in runs])} draws; seed {results[0].answers['seed']}).",
        *[short_chains] * any(run.chains > GROUPS for run in runs),
        "Convergence was assessed with the rank-normalised R-hat and the bulk and tail effective sample "
        f"sizes{cite('vehtari2021')}.",
    ]


def intervals(result: Fit) -> list[str]:
    is_hdi = result.answers["interval_type"] == "hdi"
    has_ratio = any(quantity.contrast == "ratio" for quantity in result.model.reported())
    # Unlike an equal-tailed interval, an HDI changes with the scale, and so with the groups' order.
    scale = "For a ratio, the HDI is that of the ratio itself, not of its logarithm."
    kind = "highest-density intervals (HDIs)" if is_hdi else "equal-tailed credible intervals (CrIs)"
    return [
        f"Following the Bayesian Analysis Reporting Guidelines{cite('kruschke2021')}, we report posterior "
        f"medians with {format_exact(result.answers['interval'])}% {kind}.",
        *[scale] * (has_ratio and is_hdi),
    ]


def _multiplicity(facts: Facts) -> list[str]:
    count, needed = len(facts.names) * (len(facts.names) - 1) // 2, apa.probability(SETTLED)
    if count == 1:
        return [f"We call a direction settled if its posterior probability is at least {needed}."]
    return [
        f"One model gave all {apa.counted(count, 'pairwise comparison')}, and each interval is for its pair "
        "alone.",
        "To allow for their number, we widened the pairs’ intervals by a common factor, as in Tukey’s "
        "method, until together they held 95% of the posterior.",
        "We call a direction settled only if its widened interval excludes no difference and its own "
        f"probability is at least {needed}.",
    ]


def effect_sizes(
    effects: Sequence[Effects], shown: Sequence[Quantity] = (HEDGES_G, COX_INDEX, IMPROVEMENT)
) -> list[str]:
    meanings = {
        HEDGES_G: f"Hedges’ {apa.G}{cite('hedges1981')} is the difference in means over the total {apa.SD} "
        "within groups, with the small-sample correction.",
        COX_INDEX: "Cox’s index, the counterpart of a standardised mean difference, is the log odds ratio of "
        "the groups’ estimated probabilities over 1.65.",
        IMPROVEMENT: f"The improvement index{cite('wwc2022')} expresses this effect size as the difference "
        "in percentile rank between the two groups’ average cases.",
    }
    found = {size.quantity for each in effects for size in each.sizes if size.quantity in shown}
    if HEDGES_G in found and any(each.fit.model.design for each in effects):
        meanings[HEDGES_G] += f" That {apa.SD} is not reduced for any covariates or clusters."
    if any(
        size.quantity == HEDGES_G and not e.fit.model.family.compares_averages
        for e in effects
        for size in e.sizes
    ):
        meanings[HEDGES_G] += " It rests on the means, whatever the model compares."
    return [meaning for quantity, meaning in meanings.items() if quantity in found]


def checks(has_simulations: bool) -> str:
    simulated = "the model’s fit with posterior predictive simulations, and " * has_simulations
    return f"We checked {simulated}the influence of the prior by varying it from sceptical to wide."
