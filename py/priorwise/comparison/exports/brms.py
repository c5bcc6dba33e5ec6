"""The nearest model in R's brms, and its data. A user's text is only in comments, and only as ASCII."""

import json
from collections.abc import Iterable, Sequence

import numpy as np

from priorwise.comparison.checks.design import regression_of
from priorwise.comparison.exports.paper.facts import Facts
from priorwise.numerics.arrays import Floats
from priorwise.tables.samples import Events, Moments, Tallies, Values

DATA_NAME = "brms-data.csv"
_OPENING = f"""# The nearest brms model to the analysis in report.html, to check it in other software.
# From this folder: Rscript brms.R
#
# Expect close estimates, not equal ones. The prior on each group against the reference is the report's,
# but the other priors are mostly brms's own, and the likelihood is the textbook one.
# With few clusters, brms's prior on their SD can give wider intervals.
# A coefficient such as group1 is that group minus the reference. For a ratio, take its exponential.

library(brms)

everything <- read.csv("{DATA_NAME}")
"""


def brms_files(outcomes: Sequence[Facts]) -> dict[str, bytes]:
    tables = [_columns(facts) for facts in outcomes]
    calls = [_call(number, *each) for number, each in enumerate(zip(outcomes, tables, strict=True), 1)]
    names = list(dict.fromkeys(name for columns in tables for name in columns))
    parts = [",".join(["outcome", *names])]
    for number, columns in enumerate(tables, 1):
        size = columns["y"].size
        cells = [_written(columns[name]) if name in columns else ["NA"] * size for name in names]
        parts.append("\n".join(map(",".join, zip([str(number)] * size, *cells, strict=True))))
    data = "\n".join([*parts, ""]).replace(".0,", ",").replace(".0\n", "\n")
    return {"brms.R": "\n".join([_OPENING, *calls]).encode(), DATA_NAME: data.encode()}


def _written(values: Floats) -> Iterable[str]:
    """Groups, levels and counts repeat, so each is spelled once."""
    if 0 <= values.min() <= values.max() < values.size and (values == np.rint(values)).all():
        codes = values.astype(np.intp)
        return np.array([*map(str, range(codes.max() + 1))], object)[codes].flat
    return map(repr, values.astype(float).tolist())


def _columns(facts: Facts) -> dict[str, Floats]:
    """Of the rows analysed. Groups, levels and clusters are counted from 1."""
    regression, first = regression_of(facts.model), facts.model.samples[0]
    if regression is None:
        parts = [_of_sample(sample) for sample in facts.model.samples]
        groups = np.repeat(np.arange(1.0, len(parts) + 1), [part["y"].size for part in parts])
        return {"group": groups} | {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    design, rows = regression.design, regression.likelihood.rows
    columns: dict[str, Floats] = {"group": design.group.astype(float) + 1, "y": design.cases.outcome.values}
    if isinstance(first, Events):
        columns |= {"y": rows.outcome, "trials": rows.size}
    elif isinstance(first, Tallies):
        columns["y"] = rows.outcome + 1
    elif design.cases.exposure:
        columns["exposure"] = design.cases.exposure.values
    columns |= {f"x{place}": term.values for place, term in enumerate(design.terms, 1)}
    return columns | {
        f"c{place}": level.units.astype(float) + 1 for place, level in enumerate(design.levels, 1)
    }


def _of_sample(sample: Values | Events | Moments | Tallies) -> dict[str, Floats]:
    if isinstance(sample, Events):
        return {"y": np.array([sample.successes], float), "trials": np.array([sample.trials], float)}
    if isinstance(sample, Moments):
        return {"y": np.array([sample.mean]), "se": np.array([sample.sd / sample.n**0.5])}
    if isinstance(sample, Tallies):
        counts = np.array(sample.counts, float)
        return {"y": np.flatnonzero(counts) + 1.0, "cases": counts[counts > 0]}
    exposure = {} if sample.exposure is None else {"exposure": sample.exposure[sample.is_kept]}
    return {"y": sample.with_gaps[sample.is_kept], **exposure}


def _call(number: int, facts: Facts, columns: dict[str, Floats]) -> str:
    family, count, design = facts.model.family, len(facts.names), facts.design
    key = [f"y: {json.dumps(facts.dataset.outcome.name or 'the outcome')}"]
    key += [f"group {row}: {json.dumps(name)}" for row, name in enumerate(facts.dataset.names, 1)]
    if family.brms is None:
        return "".join(f"# {line}\n" for line in [*key, "No brms model is known for this kind of outcome."])
    steps = [f"data <- everything[everything$outcome == {number}, ]"]
    priors, extras = [], []
    if facts.differences:
        key.append(
            "Here y is each pair's difference, group 1 minus group 2, and the intercept is the answer."
        )
        terms = ["1"]
        priors.append(f'"normal({facts.model.prior_centre:.6g}, {family.prior_sd:.6g})", class = "Intercept"')
    else:
        terms = ["group"]
        steps.append(
            f"data$group <- factor(data$group, levels = c({count}, 1:{count - 1}))  # the reference first"
        )
        priors += [
            f'"normal({centre:.6g}, {family.prior_sd:.6g})", coef = "group{row}"'
            for row, centre in enumerate(family.prior_centres[:-1], 1)
        ]
    if regression := regression_of(facts.model):
        slope_sd = regression.likelihood.unit * regression.likelihood.slope_sd
        for place, term in enumerate(regression.design.terms, 1):
            key.append(f"x{place}: {json.dumps(term.name)}, centred and divided by {term.scale:.6g}")
            terms.append(f"x{place}")
            priors.append(f'"normal(0, {slope_sd:.6g})", coef = "x{place}"')
    for place, level in enumerate(design.levels if design else [], 1):
        key.append(f"c{place}: {json.dumps(level.name)}")
        if level.slots.min() < 0:
            clustered = ", ".join(str(row + 1) for row in np.flatnonzero(level.slots >= 0))
            steps.append(f"data$has_c{place} <- as.numeric(data$group %in% c({clustered}))")
        units = f"gr(c{place}, by = group)" if level.own_slots.size == count else f"c{place}"
        terms.append(f"({f'0 + has_c{place}' if level.slots.min() < 0 else '1'} | {units})")
    terms += ["offset(log(exposure))"] * ("exposure" in columns)
    if family.brms.spread and not facts.differences and "se" not in columns:
        # Coded to add up to 0, so that no group's spread is the standard for the others.
        steps += [
            f"data$s{row} <- (data$group == {row}) - (data$group == {count})" for row in range(1, count)
        ]
        spreads = " + ".join(f"s{row}" for row in range(1, count))
        extras.append(f"{family.brms.spread} ~ {int(family.brms.has_level)} + {spreads}")
        priors.append(f'"normal(0, 1)", dpar = "{family.brms.spread}"')
    if percentile := facts.answers.get("percentile"):
        extras.append(f"quantile = {percentile / 100:.12g}")
    additions = {"trials": "trials(trials)", "se": "se(se)", "cases": "weights(cases)"}
    known = [addition for name, addition in additions.items() if name in columns]
    known += [f"thres({len(family.labels) - 1})"] * isinstance(facts.model.samples[0], Tallies)
    response = f"y | {' + '.join(known)}" if known else "y"
    formula = ", ".join([f"{response} ~ {' + '.join(terms)}", *extras])
    lines = [
        *(f"# {line}" for line in key),
        *steps,
        f"fit{number} <- brm(",
        f"  bf({formula}),",
        f"  family = {family.brms.family}(),",
        "  prior = c(",
        ",\n".join(f"    set_prior({prior})" for prior in priors),
        "  ),",
        "  data = data, seed = 1",
        ")",
        f"print(summary(fit{number}, prob = {facts.answers['interval'] / 100:.12g}, robust = TRUE))",
    ]
    return "\n".join(lines) + "\n"
