"""The works that a report cites, in APA style."""

from collections.abc import Iterable
from dataclasses import dataclass

from priorwise.drawing.markup import italic


@dataclass(frozen=True)
class Work:
    cited_as: str
    opening: str
    source: str  # the journal and its volume, or the book
    ending: str
    address: str

    @property
    def entry(self) -> str:
        return f"{self.opening} {italic(self.source)}{self.ending}"


WORKS = {
    "hedges1981": Work(
        "Hedges, 1981",
        "Hedges, L. V. (1981). Distribution theory for Glass’s estimator of effect size and related "
        "estimators.",
        "Journal of Educational Statistics, 6",
        "(2), 107–128.",
        "https://doi.org/10.3102/10769986006002107",
    ),
    "hoffman2014": Work(
        "Hoffman & Gelman, 2014",
        "Hoffman, M. D., & Gelman, A. (2014). The No-U-Turn sampler: Adaptively setting path lengths in "
        "Hamiltonian Monte Carlo.",
        "Journal of Machine Learning Research, 15",
        "(47), 1593–1623.",
        "https://www.jmlr.org/papers/v15/hoffman14a.html",
    ),
    "kruschke2013": Work(
        "Kruschke, 2013",
        "Kruschke, J. K. (2013). Bayesian estimation supersedes the t test.",
        "Journal of Experimental Psychology: General, 142",
        "(2), 573–603.",
        "https://doi.org/10.1037/a0029146",
    ),
    "kruschke2021": Work(
        "Kruschke, 2021",
        "Kruschke, J. K. (2021). Bayesian analysis reporting guidelines.",
        "Nature Human Behaviour, 5",
        "(10), 1282–1291.",
        "https://doi.org/10.1038/s41562-021-01177-7",
    ),
    "margossian2025": Work(
        "Margossian et al., 2025",
        "Margossian, C. C., Hoffman, M. D., Sountsov, P., Riou-Durand, L., Vehtari, A., & Gelman, A. (2025). "
        "Nested R-hat: Assessing the convergence of Markov chain Monte Carlo when running many short chains.",
        "Bayesian Analysis, 20",
        "(4), 1587–1614.",
        "https://doi.org/10.1214/24-BA1453",
    ),
    "mccullagh1980": Work(
        "McCullagh, 1980",
        "McCullagh, P. (1980). Regression models for ordinal data.",
        "Journal of the Royal Statistical Society: Series B, 42",
        "(2), 109–142.",
        "https://doi.org/10.1111/j.2517-6161.1980.tb01109.x",
    ),
    "neal2011": Work(
        "Neal, 2011",
        "Neal, R. M. (2011). MCMC using Hamiltonian dynamics. In S. Brooks, A. Gelman, G. Jones, & "
        "X.-L. Meng (Eds.),",
        "Handbook of Markov chain Monte Carlo",
        " (pp. 113–162). Chapman and Hall/CRC.",
        "https://doi.org/10.1201/b10905-6",
    ),
    "ospina2012": Work(
        "Ospina & Ferrari, 2012",
        "Ospina, R., & Ferrari, S. L. P. (2012). A general class of zero-or-one inflated beta regression "
        "models.",
        "Computational Statistics & Data Analysis, 56",
        "(6), 1609–1623.",
        "https://doi.org/10.1016/j.csda.2011.10.005",
    ),
    "smithson2006": Work(
        "Smithson & Verkuilen, 2006",
        "Smithson, M., & Verkuilen, J. (2006). A better lemon squeezer? Maximum-likelihood regression with "
        "beta-distributed dependent variables.",
        "Psychological Methods, 11",
        "(1), 54–71.",
        "https://doi.org/10.1037/1082-989X.11.1.54",
    ),
    "uanhoro": Work(
        "Uanhoro, n.d.",
        "Uanhoro, J. (n.d.).",
        "A web-based application to support applied Bayesian data analysis",
        ".",
        "https://www.jamesuanhoro.com/project/bms/",
    ),
    "vehtari2021": Work(
        "Vehtari et al., 2021",
        "Vehtari, A., Gelman, A., Simpson, D., Carpenter, B., & Bürkner, P.-C. (2021). Rank-normalization, "
        "folding, and localization: An improved R-hat for assessing convergence of MCMC.",
        "Bayesian Analysis, 16",
        "(2), 667–718.",
        "https://doi.org/10.1214/20-BA1221",
    ),
    "wwc2022": Work(
        "What Works Clearinghouse, 2022",
        "What Works Clearinghouse. (2022).",
        "What Works Clearinghouse procedures and standards handbook",
        " (Version 5.0). U.S. Department of Education, Institute of Education Sciences, National Center for "
        "Education Evaluation and Regional Assistance.",
        "https://ies.ed.gov/ncee/wwc/Handbooks",
    ),
    "yang2016": Work(
        "Yang et al., 2016",
        "Yang, Y., Wang, H. J., & He, X. (2016). Posterior inference in Bayesian quantile regression with "
        "asymmetric Laplace likelihood.",
        "International Statistical Review, 84",
        "(3), 327–344.",
        "https://doi.org/10.1111/insr.12114",
    ),
    "yu2001": Work(
        "Yu & Moyeed, 2001",
        "Yu, K., & Moyeed, R. A. (2001). Bayesian quantile regression.",
        "Statistics & Probability Letters, 54",
        "(4), 437–447.",
        "https://doi.org/10.1016/S0167-7152(01)00124-9",
    ),
}


def cite(*keys: str) -> str:
    """Such as " (Kruschke, 2013)", to follow a word; nothing if there are no keys."""
    return f" ({'; '.join(WORKS[key].cited_as for key in sorted(keys))})" if keys else ""


def cited_in(paragraphs: Iterable[str]) -> list[Work]:
    text = " ".join(paragraphs)
    return [work for _, work in sorted(WORKS.items()) if work.cited_as in text]
