"""The answer in sentences: which group is higher, by how much, and how sure."""

from priorwise.comparison.checks.pairs import all_pairs
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording import study
from priorwise.families.model import Model
from priorwise.families.quantities import SETTLED, Estimate, Quantity
from priorwise.formatting import decimals_for, format_exact, format_probability, format_rounded

_EVEN = 0.55  # below this, another seed could tip the lean the other way


def headline(result: Fit) -> str:
    estimate, (first, second) = result.headline, result.model.names
    higher = result.probability_higher(estimate.quantity)
    direction, chance = ("higher", higher) if higher >= 0.5 else ("lower", 1 - higher)
    subject, verb, pronoun = grammar(estimate.quantity)
    amount, probability = size(estimate, higher >= 0.5), format_probability(chance)
    if result.is_settled:
        against = "as" if _is_a_multiple(estimate) else "than"
        return (
            f"{subject[0].upper()}{subject[1:]} {verb} {amount} for {first} {against} for {second}. "
            f"The probability that {pronoun} really {verb} {direction} is {probability}."
        )
    # A prior in conflict can hide what the data would settle.
    judges = "This prior and these data" if result.model.is_in_conflict else "The data"
    opening = f"{judges} do not settle whether {subject} {verb} higher for {first} or for {second}."
    if chance < _EVEN:
        return f"{opening} The two are about equally probable ({format_probability(higher)} for {first})."
    is_levels = estimate.quantity.contrast == "superiority"
    lean = f"They lean {direction}" if is_levels else f"The best estimate is {amount}"
    if chance >= SETTLED:
        return (
            f"{opening} {lean} for {first}, and taken alone that direction has a probability of "
            f"{probability}. But among {len(all_pairs(len(result.analysis.names)))} pairs, one as clear as "
            "this could arise by chance."
        )
    doubt = format_probability(1 - chance)
    return f"{opening} {lean} for {first}, but the probability of the opposite is {doubt}."


def details(result: Fit) -> list[str]:
    estimate, level = result.headline, format_exact(result.answers["interval"])
    subject, sentences = naming(estimate.quantity, result.model), []
    if estimate.quantity.contrast == "superiority":
        subject = "that chance"
        sentences.append(
            f"Pick one at random from each group: the chance that the one from {result.model.names[0]} is "
            f"the higher, with ties counting half, is about {estimate.median:.0%}."
        )
    ends = f"{estimate.format(estimate.lower)} and {estimate.format(estimate.upper)}"
    sentences.append(f"With {level}% probability, {subject} is between {ends}.")
    return [*sentences, *result.model.remarks(result.estimates), *assumptions(result)]


def assumptions(result: Fit) -> list[str]:
    """What the answer allows for, what it takes on trust, and what it may be taken to show."""
    return [*study.adjustment(result), *study.independence(result), *study.causation(result)]


def effect_word(result: Fit) -> str:
    return "effect" if study.is_causal(result) else "difference"


def threshold_sentence(model: Model, quantity: Quantity, threshold: float, probability: float) -> str:
    _, verb, pronoun = grammar(quantity)
    higher = f"{direction_claim(quantity, 'higher', model)} than for {model.names[1]}"
    shown = threshold_text(quantity, threshold)
    if quantity.contrast == "difference":
        shown = in_points(shown)
    if threshold == quantity.no_effect:
        claim, opposite = higher, f"{pronoun} {verb} lower"
    elif quantity.contrast == "difference" and threshold > 0:
        claim, opposite = f"{higher} by more than {shown}", ""
    else:
        claim, opposite = f"{_threshold_subject(quantity, model)} is above {shown}", "it is below"
    rest = (
        f"; that {opposite}, {format_probability(1 - probability)}" if opposite and probability < 0.5 else ""
    )
    return f"The probability that {claim} is {format_probability(probability)}{rest}."


def _threshold_subject(quantity: Quantity, model: Model) -> str:
    if quantity.contrast == "superiority":
        return f"the share of random pairings in which {model.names[0]} comes out higher"
    return naming(quantity, model)


def direction_claim(quantity: Quantity, direction: str, model: Model) -> str:
    """Such as "the mean is higher for Men"."""
    subject, verb, _ = grammar(quantity)
    return f"{subject} {verb} {direction} for {model.names[0]}"


def in_points(difference: str) -> str:
    """A difference of "5%" would read as a ratio of 1.05."""
    return difference.replace("%", " percentage point" + "s" * (difference.lstrip("−") != "1%"))


def threshold_text(quantity: Quantity, threshold: float) -> str:
    return f"{format_exact(100 * threshold)}%" if quantity.is_fraction else format_exact(threshold)


def naming(quantity: Quantity, model: Model) -> str:
    first, second = model.names
    if quantity.contrast == "difference":
        return f"the difference ({first} minus {second})"
    return f"the {quantity.label[0].lower()}{quantity.label[1:]} ({first} over {second})"


def prior_question(model: Model) -> str:
    """Such as "largest believable odds ratio"."""
    return next(
        question.label.lower()
        for question in model.family.questions
        if question.name == model.family.effect_question()
    )


def effect_name(model: Model) -> str:
    """What the prior is on, such as "odds ratio". For ordered levels that is not the headline."""
    return model.family.effect.replace("_", " ")


def grammar(quantity: Quantity) -> tuple[str, str, str]:
    return (quantity.noun, "are", "they") if quantity.is_plural else (quantity.noun, "is", "it")


def _is_a_multiple(estimate: Estimate) -> bool:
    return estimate.quantity.contrast == "ratio" and estimate.median >= 1.995  # rounds to twice as high


def size(estimate: Estimate, is_higher: bool) -> str:
    """Such as "about 5.8 higher"."""
    direction = "higher" if is_higher else "lower"
    if estimate.quantity.contrast == "difference":
        return f"about {_roughly(abs(estimate.median), estimate.sd)} {direction}"
    if estimate.quantity.contrast == "superiority":
        return f"on the whole {direction}"
    if _is_a_multiple(estimate):
        return f"about {_roughly(estimate.median, estimate.sd)} times as high"
    if estimate.median < 0.01:
        return "over 99% lower"
    # 96% lower must not round to 100%.
    error = min(estimate.sd, 2 * estimate.median)
    return f"about {_roughly(100 * abs(estimate.median - 1), 100 * error)}% {direction}"


def _roughly(value: float, sd: float) -> str:
    """Rounded by a quarter of an SD at most, and to one digit at least. The table has more."""
    return format_rounded(value, max(decimals_for(sd / 2), decimals_for(value)))
