"""Effective draws a second: our sampler in Chromium, beside native samplers.

`samplers:robust:count` runs those models only, and `samplers:hard` the hard posteriors. Adding `:reuse`
takes the peers' figures from their last run, to see quickly what a change of ours did.
"""

import base64
import contextlib
import math
import pickle
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from arviz_stats.base import array_stats as arviz
from playwright.sync_api import Error as PageError

from priorwise.api.compare import read_analysis
from priorwise.sampling.sampler import TARGET_ESS
from tests.bench.harness import open_app, print_table, timed_call
from tests.bench.peers import DRAWS
from tests.bench.peers.launch import PEERS, run_peer, why_missing
from tests.bench.peers.translation import peer_data, reported_quantities
from tests.bench.sampler_cases import FAMILIES, HARD, case, sizes
from tooling import runtime
from tooling.project import CACHE, StepFailed
from tooling.site import make_release
from tooling.targets import write_site

OURS = "Priorwise"
OUR_SEEDS, PEER_SEEDS = range(1, 8), range(1, 4)
# Medians this many posterior SDs apart are not Monte Carlo error, but another model.
_LARGEST_GAP = 0.1
_FIRST_FITS = 12
_TARGET = 5  # times the fastest peer


class Timing(NamedTuple):
    """Medians over seeds."""

    start: float  # seconds of a peer's compilation, or of our uncounted first fit
    seconds: float
    ess: float
    rate: float
    cpu_rate: float
    centres: dict  # each quantity's median and SD

    @classmethod
    def of(cls, start, runs):
        seconds, cpu, quantities = zip(*runs, strict=True)
        ess = np.array([min(map(smaller_ess, each.values())) for each in quantities])
        centres = {name: (np.median(draws), draws.std()) for name, draws in quantities[0].items()}
        return cls(start, median(seconds), median(ess), median(ess / seconds), median(ess / cpu), centres)


def smaller_ess(draws):
    return float(min(arviz.ess(draws, method="bulk"), arviz.ess(draws, method="tail", prob=0.05)))


def run(*arguments):
    chosen = [argument for argument in arguments if argument != "reuse"] or [*FAMILIES, "hard"]
    if unknown := set(chosen) - {*FAMILIES, "hard"}:
        raise StepFailed(
            f"No model is named {', '.join(unknown)}. Choose from {', '.join(FAMILIES)}, or hard."
        )
    cases = [(model, size) for model in FAMILIES if model in chosen for size in sizes(model)]
    with timing_page() as page:
        print_first_fits(page)
        timings = {OURS: {key: time_ours(page, *case(*key), OUR_SEEDS) for key in cases}}
        if "hard" in chosen:
            print_hard_posteriors(page)
    if not cases:
        return
    for peer in PEERS:
        if reason := why_missing(peer):
            print(reason, end="\n\n")
        else:
            timings[peer] = time_peer(peer, cases, "reuse" in arguments)
    print_comparison(timings, cases)
    if "robust" in chosen and "reuse" not in arguments:
        print_time_to_target(timings, cases[0])


@contextlib.contextmanager
def timing_page():
    """The built page, whose Python also answers the calls in timed_fit.py."""
    with tempfile.TemporaryDirectory() as folder:
        built = runtime.package(Path(__file__).with_name("timed_fit.py"))
        with open_app(site=write_site(make_release(built), Path(folder, "site"))) as page:
            yield page


def print_first_fits(page):
    """Chromium optimises WebAssembly as it runs, so a new page is slower. That is listed, like compiling."""
    groups, options = case("robust", sizes("robust")[0])
    seconds = []
    for seed in range(1, _FIRST_FITS + 1):
        payload = {"groups": groups, "options": {**options, "seed": seed}}
        seconds.append(f"{timed_call(page, 'timed_fit.run', payload)[1]:.2f}")
        timed_call(page, "timed_fit.take", None)
    print(f"A new page's first robust fits, not counted below, take {', '.join(seconds)} s.\n", flush=True)


def time_ours(page, groups, options, seeds):
    session = page.context.browser.new_browser_cdp_session()

    def cpu_seconds():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return sum(process["cpuTime"] for process in processes if process["type"] == "renderer")

    def fit(seed):
        return timed_call(page, "timed_fit.run", {"groups": groups, "options": {**options, "seed": seed}})[1]

    def take():
        """A row holds many chains end to end. Taken apart, chains so short would flatter the ESS."""
        reply = timed_call(page, "timed_fit.take", None)[1]
        draws = np.frombuffer(base64.b64decode(reply["draws"]))
        return dict(zip(reply["names"], draws.reshape(len(reply["names"]), reply["rows"], -1), strict=True))

    first, _ = fit(len(seeds) + 1), take()
    started = cpu_seconds()
    seconds = [fit(seed) for seed in seeds]
    # The processor's clock is too coarse for one fit, so its total is shared out.
    busy = min((cpu_seconds() - started) / sum(seconds), 1)
    return Timing.of(first, [(each, busy * each, take()) for each in seconds])


def peer_job(model, size, draws=DRAWS):
    groups, options = case(model, size)
    data = peer_data(read_analysis(groups, options).build_model(), groups)
    return model, data, [(seed, draws) for seed in PEER_SEEDS]


def summarise_peer(model, compilation, runs):
    return Timing.of(compilation, [(*times, reported_quantities(model, draws)) for *times, draws in runs])


def time_peer(peer, cases, reuse):
    record = CACHE / f"last-timings-{peer.lower()}"
    known = pickle.loads(record.read_bytes()) if record.exists() else {}
    if wanted := [key for key in cases if not (reuse and key in known)]:
        for key, answer in zip(wanted, run_peer(peer, [peer_job(*key) for key in wanted]), strict=True):
            known[key] = summarise_peer(key[0], *answer)
        record.write_bytes(pickle.dumps(known))
    return known


def print_comparison(timings, cases):
    peers = [name for name in timings if name != OURS]
    speeds, details = [], []
    for key in cases:
        ours, theirs = timings[OURS][key], [timings[peer][key] for peer in peers]
        gap = max(abs(t.centres[q][0] - mid) / sd for t in theirs for q, (mid, sd) in ours.centres.items())
        ratio = ours.rate / max(each.rate for each in theirs)
        cpu_ratio = ours.cpu_rate / max(each.cpu_rate for each in theirs)
        verdict = f"{_TARGET}×, {'met' if ratio >= _TARGET else 'missed'}"
        verdict = verdict if gap < _LARGEST_GAP else "void: the posteriors differ"
        rates = [f"{each.rate:,.0f}" for each in (ours, *theirs)]
        speeds.append([*key, *rates, f"{ratio:.1f}×", f"{cpu_ratio:.1f}×", verdict])
        times = [f"{each.seconds:.3f} ({each.start:.2f})" for each in (ours, *theirs)]
        details.append([*key, *times, f"{ours.ess:,.0f}", f"{gap:.3f}"])
    print(
        "The smallest bulk or tail ESS of the reported quantities, by arviz-stats, over seconds on one core, "
        f"warm-up counted. Medians of {len(OUR_SEEDS)} seeds for ours, whose time is the whole fit, and of "
        f"{len(PEER_SEEDS)} for each peer, at 4 × {DRAWS:,} draws.\n"
    )
    print_table(["Model", "Values", *timings, "Over the fastest", "By CPU time", "Target"], speeds)
    print("Seconds a run. In brackets, and not counted: our first fit, or the peer's compilation.\n")
    print_table(["Model", "Values", *timings, "Our ESS", "Largest gap between medians, in SDs"], details)


def print_time_to_target(timings, key):
    draws = math.ceil(DRAWS * TARGET_ESS / timings["nutpie"][key].ess)
    nutpie, ours = summarise_peer(key[0], *run_peer("nutpie", [peer_job(*key, draws)])[0]), timings[OURS][key]
    print(
        f"Aiming at {TARGET_ESS:,} effective draws ({key[0]}, {key[1]} values), nutpie takes "
        f"{nutpie.seconds:.3f} s for {nutpie.ess:,.0f}, "
        f"and we take {ours.seconds:.3f} s for {ours.ess:,.0f}.\n"
    )


def print_hard_posteriors(page):
    rows = []
    for name, (groups, options) in HARD.items():
        try:
            timing = time_ours(page, groups, options, PEER_SEEDS)
        except PageError as refusal:
            rows.append([name, "", "", "", f"missed: {refusal.message.splitlines()[0]}"])
            continue
        cpu, verdict = timing.ess / timing.cpu_rate, "met" if timing.seconds <= 2 else "missed"
        rows.append([name, f"{timing.seconds:.2f}", f"{cpu:.2f}", f"{timing.ess:,.0f}", verdict])
    print_table(["Hard posterior", "Seconds", "CPU seconds", "Smallest ESS", "Target of 2 s"], rows)
