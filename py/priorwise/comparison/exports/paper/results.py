"""The results: the estimates, between the account of the sample and the checks."""

from collections.abc import Sequence

from priorwise.comparison.checks import practical
from priorwise.comparison.checks.design import clustering
from priorwise.comparison.exports.paper import apa, tables
from priorwise.comparison.exports.paper.captions import figure_exhibits
from priorwise.comparison.exports.paper.checks import checks
from priorwise.comparison.exports.paper.facts import COX_INDEX, IMPROVEMENT, Effects, Facts
from priorwise.comparison.exports.paper.manuscript import Exhibit, Passage
from priorwise.comparison.exports.paper.sample import MOST_SPELLED_OUT, sample
from priorwise.comparison.wording import answer
from priorwise.families.effect_sizes import HEDGES_G
from priorwise.families.quantities import Estimate
from priorwise.formatting import format_exact, format_number, format_rounded, to_two_digits
from priorwise.quoting import quote


def results(facts: Facts) -> list[Passage]:
    is_overview = facts.fit.is_overview
    figures = figure_exhibits(facts, "pairs" if is_overview else facts.fit.headline.quantity.name)
    has_parameters = facts.design and facts.parameters
    return [
        *sample(facts),
        Passage(
            f"Estimated {answer.effect_word(facts.fit).title()}s",
            _of_all_pairs(facts) if is_overview else _of_one_pair(facts),
            [*tables.effects(facts), *figures],
        ),
        Passage(
            "",
            _clustering(facts),
            [Exhibit(tables.parameters(facts), "gives the model’s other parameters")]
            if has_parameters
            else [],
        ),
        *checks(facts),
    ]


def _named(facts: Facts, estimate: Estimate, effects: Effects) -> str:
    """Such as "the adjusted difference in the mean (A minus B)"."""
    quantity, (first, second) = estimate.quantity, effects.fit.model.names
    adjusted = "adjusted " * bool(facts.dataset.covariates)
    if quantity.contrast != "difference":
        is_within = facts.is_paired and quantity.contrast == "superiority" and estimate not in effects.own
        label = apa.with_symbols(quantity.label[0].lower() + quantity.label[1:])
        kind = adjusted * (estimate is effects.own[0])
        return f"the {kind}{label}{' within a pair' * is_within} ({first} over {second})"
    if facts.differences:
        return f"the within-pair difference in {quantity.noun} ({first} minus {second})"
    if facts.is_causal:
        return f"the {adjusted}effect of {first}, relative to {second}, on {quantity.noun}"
    return f"the {adjusted}difference in {quantity.noun} ({first} minus {second})"


def _direction(effects: Effects) -> str:
    higher, result = effects.probability_higher, effects.fit
    claim = answer.direction_claim(
        effects.own[0].quantity, "higher" if higher >= 0.5 else "lower", result.model
    )
    chance = apa.probability(max(higher, 1 - higher))
    allowing = " once all the pairs were allowed for" * (len(result.analysis.names) > 2)
    return (
        f"The posterior probability that {claim} than for {result.model.names[1]} was {chance}, and this "
        f"direction was {'' if result.is_settled else 'not '}settled{allowing}."
    )


def _sizes(facts: Facts, effects: Effects) -> list[str]:
    names = {HEDGES_G: f"Hedges’ {apa.G}", COX_INDEX: "Cox’s index"}
    found = {each.quantity: each for each in effects.sizes}
    # The index is a measure of an intervention. For a plain comparison, the table has it.
    index = found.get(IMPROVEMENT) if facts.is_causal or facts.design else None
    ending = f", for an improvement index of {apa.median(index)}" if index else ""
    return [
        f"{name} was {apa.stated(found[quantity], facts.answers)}{ending}."
        for quantity, name in names.items()
        if quantity in found
    ]


def _headline(facts: Facts, effects: Effects, beside: Sequence[Estimate] = (), ending: str = "") -> str:
    main = effects.own[0]
    return apa.sentence(
        f"{_named(facts, main, effects)} was {apa.stated(main, facts.answers, beside)}{ending}"
    )


def _of_one_pair(facts: Facts) -> list[str]:
    (effects,) = facts.pairs.values()
    main, *others = (each for each in effects.all if each.quantity.contrast)
    sentences = [_headline(facts, effects), _direction(effects)]
    if (plain := facts.fit.unadjusted.get(main.quantity.name)) is not None:
        unit = " percentage points" * apa.is_in_points(main)
        sentences.append(f"Without the covariates, the estimate was {apa.written(main, plain)}{unit}.")
    return [
        *sentences,
        *_sizes(facts, effects),
        *(apa.sentence(f"{_named(facts, e, effects)} was {apa.stated(e, facts.answers)}") for e in others),
        *_importance(effects),
    ]


def _of_all_pairs(facts: Facts) -> list[str]:
    pairs, column = list(facts.pairs.values()), [each.own[0] for each in facts.pairs.values()]
    settled = [
        each.fit.model.names[:: 1 if each.probability_higher >= 0.5 else -1]
        for each in pairs
        if each.fit.is_settled
    ]
    subject, verb, _ = answer.grammar(column[0].quantity)
    opening = f"Allowing for all {apa.counted(len(pairs), 'comparison')}, "
    if not settled:
        opening += "no direction was settled, which does not show that the groups are alike"
    elif len(settled) > MOST_SPELLED_OUT:
        opening += f"the direction was settled for {apa.counted(len(settled), 'pair')}"
    else:
        claims = apa.series(f"for {higher} than for {lower}" for higher, lower in settled)
        opening += (
            f"the direction was settled for {apa.counted(len(settled), 'pair')}: {subject} {verb} higher "
            f"{claims}"
        )
    sentences = [f"{opening}."]
    against_reference = pairs[: len(facts.names) - 1]
    if len(against_reference) > MOST_SPELLED_OUT:
        first, *_, last = sorted(against_reference, key=lambda each: each.own[0].median)
        sentences.append(f"We give the lowest and the highest of the estimates against {facts.names[-1]}.")
        against_reference = [first, last]
    for each in pairs if len(pairs) <= MOST_SPELLED_OUT / 2 else against_reference:
        higher = each.probability_higher
        side = "above" if higher >= 0.5 else "below"
        chance = apa.probability(max(higher, 1 - higher))
        none = {0.5: ".50", 1.0: "1"}.get(each.own[0].quantity.no_effect, "0")
        sentences += [
            _headline(facts, each, column, f", and was {side} {none} with probability {chance}"),
            *_sizes(facts, each),
            *_importance(each),
        ]
    return sentences


def _importance(effects: Effects) -> list[str]:
    model, region = effects.fit.model, practical.region(effects.fit)
    if region is None:
        return []
    smallest = format_exact(region.upper)
    below, inside, above = map(apa.probability, (region.below, region.inside, region.above))
    return [
        f"With a region of practical equivalence from {'1/' if model.family.is_ratio else '−'}{smallest} to "
        f"{smallest}, the {answer.effect_name(model)} lay below it with probability {below}, inside it with "
        f"probability {inside}, and above it with probability {above}."
    ]


def _clustering(facts: Facts) -> list[str]:
    found = clustering(facts.fit)
    if found is None:
        return []
    terms = ["conditional on the covariates"] * bool(facts.dataset.covariates)
    terms += ["on the model’s latent scale"] * facts.model.family.is_ratio
    kind = f", {apa.series(terms)}," if terms else ""
    assert facts.design
    columns = list(dict.fromkeys(quote(each.column) for each in facts.design.levels))
    levels = apa.series(columns) + " together" * (len(columns) > 1)
    sentences = [
        f"The intraclass correlation (ICC) for {levels}{kind} was "
        f"{apa.stated(facts.fit.estimates['icc'], facts.answers)}."
    ]
    if facts.plain_icc is not None:
        plain = format_rounded(facts.plain_icc, 2).removeprefix("0")
        sentences.append(f"Without the covariates it was {plain}, by analysis of variance.")
    if found.effective_rows and found.effective_rows < 0.9 * found.rows:
        sentences.append(
            f"The {found.rows:,} observations, being clustered, compared the groups about as precisely as "
            f"{format_number(round(to_two_digits(found.effective_rows)))} independent ones would."
        )
    return sentences
