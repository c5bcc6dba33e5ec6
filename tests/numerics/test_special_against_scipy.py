import numpy as np
import pytest
from scipy import special as oracle
from scipy import stats

from priorwise.numerics import special

POSITIVE = np.concatenate([np.geomspace(1e-300, 1e37, 700), np.linspace(0.01, 30, 3000)])
# Beyond this, SciPy's difference of two digammas has too few digits left to be an oracle.
HALF_NU = np.geomspace(1e-12, 1e5, 2000)
REAL = np.concatenate([np.linspace(-700, 700, 1401), np.linspace(-37, 37, 2001)])
TAILS = np.geomspace(1e-16, 0.5, 5000)
PROBABILITIES = np.concatenate([TAILS, 1 - TAILS, np.linspace(0.001, 0.999, 5000)])

# Ours, SciPy's, the arguments, and the relative and absolute errors allowed.
TABLE = {
    "log_gamma": (lambda x: special.log_gamma_and_digamma(x)[0], oracle.gammaln, POSITIVE, 1e-14, 1e-12),
    "digamma": (special.digamma, oracle.digamma, POSITIVE, 1e-14, 1e-12),
    "half step": (
        lambda x: special.log_gamma_half_step(x)[0],
        lambda x: np.log(oracle.poch(x, 0.5)),
        np.geomspace(1e-12, 1e30, 2000),
        0,
        1e-8,
    ),
    "half step's slope": (
        lambda x: special.log_gamma_half_step(x)[1],
        lambda x: oracle.digamma(x + 0.5) - oracle.digamma(x),
        HALF_NU,
        1e-13,
        1.5e-8,
    ),
    "expit": (special.expit, oracle.expit, REAL, 1e-14, 0),
    "logit": (special.logit, oracle.logit, PROBABILITIES, 1e-14, 1e-15),
    "softplus": (special.softplus, oracle.softplus, REAL, 1e-14, 0),
    "normal_cdf": (special.normal_cdf, oracle.ndtr, np.linspace(-37, 37, 2001), 1e-12, 0),
    "normal_quantile": (special.normal_quantile, oracle.ndtri, PROBABILITIES, 0, 1e-12),
}


@pytest.mark.parametrize("name", TABLE)
def test_values(name):
    ours, theirs, arguments, relative, absolute = TABLE[name]
    np.testing.assert_allclose(ours(arguments), theirs(arguments), rtol=relative, atol=absolute)


@pytest.mark.parametrize("name", TABLE)
def test_shape_is_kept_and_the_argument_untouched(name):
    ours = TABLE[name][0]
    arguments = np.linspace(0.1, 0.9, 24).reshape(2, 3, 4)
    before = arguments.copy()
    np.testing.assert_array_equal(ours(arguments), ours(arguments.ravel()).reshape(2, 3, 4))
    np.testing.assert_array_equal(arguments, before)


def test_half_step_slope_keeps_its_digits_for_a_nearly_normal_t():
    x = np.geomspace(1e5, 1e6, 20)
    np.testing.assert_allclose(special.log_gamma_half_step(x)[1], 1 / (2 * x) + 1 / (8 * x * x), rtol=1e-11)


def test_the_rising_factorial_is_its_sum_of_logs_however_large_the_base():
    bases, steps = np.geomspace(1e-6, 1e15, 200)[None, None], np.arange(300.0)[None, :, None]
    value, slope = special.log_rising_factorial(bases, steps)
    factors = (bases + steps)[:, :-1]
    np.testing.assert_allclose(value[:, 1:], np.log(factors).cumsum(axis=1), rtol=1e-13, atol=1e-11)
    np.testing.assert_allclose(slope[:, 1:], (1 / factors).cumsum(axis=1), rtol=1e-10)


def test_expit_saturates_without_overflow():
    np.testing.assert_allclose(special.expit([-np.inf, -1e6, 1e6, np.inf]), [0, 0, 1, 1], atol=1e-300)


def test_z_95():
    assert pytest.approx(stats.norm.ppf(0.975), abs=1e-15) == special.Z_95


def test_the_remainder_completes_stirlings_formula():
    log_x = np.concatenate([np.linspace(-300, 10, 1000), np.linspace(-29, 10, 20_001)])
    x, (remainder, slope) = np.exp(log_x), special.stirling_remainder(log_x)
    np.testing.assert_allclose(
        remainder, oracle.gammaln(x) - x * (log_x - 1) - np.log(2 * np.pi) / 2, 1e-9, 1e-9
    )
    np.testing.assert_allclose(slope, x * (oracle.digamma(x) - log_x), 0, 1e-6)
    # There SciPy's terms cancel, and the series is exact.
    log_x = np.linspace(10, 100, 5000)
    np.testing.assert_allclose(special.stirling_remainder(log_x)[0], np.exp(-log_x) / 12 - log_x / 2, 0, 1e-9)
