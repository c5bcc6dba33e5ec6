"""The design's part of the model, as formulas and as sentences for a methods section."""

import numpy as np

from priorwise.designs.covariates import Term
from priorwise.designs.design import Design
from priorwise.designs.levels import ROW, Level
from priorwise.designs.spreads import LOG_RATIO_SD
from priorwise.families.priors import Normal, StudentT, difference_formula, level_formula
from priorwise.families.quantities import Quantity
from priorwise.formatting import format_number
from priorwise.quoting import joined, listing, quote
from priorwise.regression.parameters import EXTRA_SLOPE_SD
from priorwise.regression.posterior import Posterior

ICC = Quantity(
    "icc",
    "Intraclass correlation (ICC)",
    "The share of the variance that lies between clusters, of what the groups and covariates leave.",
)


def level_sd(place: int, level: Level, link_name: str) -> Quantity:
    meaning = (
        f"How much a group’s result varies from one {quote(level.column)} to the next, beyond what they share"
        if level.is_cell
        else f"How much one {quote(level.column)} differs from another"
    )
    label = f"SD between clusters: {level.phrase}"
    if level.is_person and not level.is_cell:
        label = "SD between rows" if level.column == ROW else "SD between people"
    return Quantity(f"cluster_sd{place}", label, f"{meaning}, in {link_name}.")


def slope(place: int, term: Term, link_name: str) -> Quantity:
    if term.averaged_over:
        label = f"Extra slope of {quote(term.column)} between {quote(term.averaged_over)}"
        meaning = f"What each unit of the cluster’s mean adds beyond a person’s own value, in {link_name}."
    elif term.category is None:
        label, meaning = f"Slope of {quote(term.column)}", f"The change for each unit of it, in {link_name}."
    else:
        label = f"{quote(term.column)}: {quote(term.category)} against {quote(term.baseline)}"
        meaning = f"The difference between these categories, in {link_name}."
    return Quantity(f"slope{place}", label, meaning)


def statement(posterior: Posterior, effect: Normal) -> list[tuple[str, str]]:
    design, likelihood, unit = posterior.design, posterior.likelihood, posterior.likelihood.unit
    rows, *shape = likelihood.statement()
    effects = [f"u{_subscript(n)}" for n in range(1, len(design.levels) + 1)]
    level = posterior.parameters.level_prior
    level = StudentT(level.df, likelihood.origin + unit * level.centre, unit * level.scale)
    shrunk = " / √(1 + τ² / (π²/3))" if likelihood.latent_variance and design.levels else ""
    lines = [
        rows,
        (f"η = {' + '.join(['αᵢ', *['Σ βₖ xₖ'] * bool(design.terms), *effects])}", "for a row in group i"),
        (
            f"{difference_formula('α', design.groups)} ~ {effect}",
            f"the difference, in {likelihood.link_name}",
        ),
        (f"{level_formula('α', design.groups)}{shrunk} ~ {level}", "the overall level"),
    ]
    if design.terms:
        gloss = "each slope, for one SD of a number or for one category against another"
        lines.append((f"βₖ ~ {Normal(unit * likelihood.slope_sd)}", gloss))
    if any(term.averaged_over for term in design.terms):
        lines.append((f"βₖ ~ {Normal(unit * EXTRA_SLOPE_SD)}", "instead, for a covariate’s cluster mean"))
    for n, each in enumerate(design.levels, 1):
        tau, noise = f"τ{_subscript(n)}", format_number(unit * posterior.spreads.knee(each))
        taper = Normal(unit * float(posterior.spreads.widest[each.own_slots[0], 0]))
        lines.append((f"u{_subscript(n)} ~ Normal(0, {tau})", f"for each {each.phrase}"))
        lines.append((f"p({tau}) ∝ half-{taper} / √({tau}² + {noise}²)", "how much they vary"))
        if each.own_slots.size > 1:
            ratio = f"log {tau}ᵢ − log {tau}ⱼ ~ {Normal(LOG_RATIO_SD)}"
            lines.append((ratio, "each group has its own, and they share the prior above equally"))
    if posterior.power is not None:
        gloss = f"to match the variance seen, with w = {format_number(posterior.power, 2)}"
        lines.append(("likelihood raised to w", gloss))
    return [*lines, *shape]


def departures(posterior: Posterior) -> list[str]:
    design, sentences = posterior.design, []
    if levels := [level for level in design.levels if not level.is_cell]:
        counts = (np.unique(level.units[level.slots[design.group] >= 0]).size for level in levels)
        parts = joined([f"{level.phrase} ({n:,} in all)" for level, n in zip(levels, counts, strict=True)])
        sentences.append(f"The model had a normally distributed random intercept for each {parts}.")
    if cells := [level.column for level in design.levels if level.is_cell]:
        sentences.append(f"The difference between groups was allowed to vary by {listing(cells)}.")
    if own := [level.column for level in levels if level.own_slots.size > 1]:
        sentences.append(f"Each group had its own variance between the clusters of {listing(own)}.")
    for level in levels:
        if without := [name for name, slot in zip(design.cases.names, level.slots, strict=True) if slot < 0]:
            sentences.append(f"The rows of {joined(without)} were not clustered by {level.phrase}.")
    if given := list(dict.fromkeys(term.column for term in design.terms)):
        sentences.append(
            f"The terms for {listing(given, limit=30)} were additive and the same in every group."
        )
    if averaged := [term for term in design.terms if term.averaged_over]:
        sentences.append(
            f"The mean of {listing([term.column for term in averaged], limit=30)} in each "
            f"{quote(averaged[0].averaged_over)} was a further term, so that slopes could differ within and "
            "between clusters."
        )
    if posterior.power is not None:
        power = format_number(posterior.power, 2)
        sentences.append(f"The likelihood was raised to a power ({power}) to match the variance observed.")
    over = ["the sample’s covariates"] * bool(design.terms) + ["clusters"] * bool(design.levels)
    if over:
        sentences.append(f"Each group’s own estimates were averaged over {' and over '.join(over)}.")
    return sentences


def within_clusters(design: Design) -> str:
    whose = "one and the same person" if design.levels[-1].is_person else "clusters that are otherwise alike"
    return f"The odds ratio is for {whose}, so it is further from 1 than the groups’ overall odds are."


def _subscript(number: int) -> str:
    return chr(ord("₀") + number)
