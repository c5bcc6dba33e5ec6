import gc
import weakref

import numpy as np
import pytest

from priorwise.tables import groupings, variables
from priorwise.tables.choice import NONE, choice_of
from priorwise.tables.frames import table_of
from priorwise.tables.proposals import propose
from priorwise.tables.reader import read_studies
from priorwise.tables.roles import crossed, firsts_of
from tests.tables.studies import ROLES, classrooms

ROOMS = classrooms()
CHANGES = [
    {},
    {"cluster": "class"},
    {"adjust": ["pretest", "sex"]},
    {"where": {"sex": "girl"}},
    {"where": {"sex": "boy"}},
    {"missing": [str(ROOMS["score"][0])]},
    {"groups": ["usual", "tutored"]},
    {"outcome": "pretest"},
    {"outcome_name": "Reading"},
    {},
]


def test_a_table_answers_alike_whatever_it_was_asked_before():
    table = table_of(ROOMS)
    for change in CHANGES:
        choice = choice_of(ROLES | {"cluster": NONE} | change)
        assert read_studies(table, choice) == read_studies(table_of(ROOMS), choice)
        assert propose(table, choice) == propose(table_of(ROOMS), choice)


def test_proposing_repeats_neither_the_reading_nor_the_search(monkeypatch):
    table, choice = table_of(ROOMS), choice_of(ROLES | {"cluster": NONE})
    read_studies(table, choice)
    for module, name in ((variables, "read_cells"), (variables, "read_labels"), (groupings, "_judged")):
        monkeypatch.delattr(module, name)
    assert [each.name for each in propose(table, choice).clusters] == ["class"]


def test_what_is_kept_does_not_keep_the_table():
    table = table_of(ROOMS)
    read_studies(table, choice_of(ROLES | {"cluster": "class"}))
    watched = weakref.ref(table)
    gc.disable()
    try:
        del table
        assert watched() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("levels", [1, 5, 400])
def test_combinations_are_numbered_as_sorting_them_would(levels):
    first, second = np.random.default_rng(levels).integers(0, levels, (2, 300)).astype(np.intp)
    _, firsts, codes = np.unique(1000 * first + second, return_index=True, return_inverse=True)
    assert crossed(first, second).tolist() == codes.tolist()
    assert firsts_of(codes).tolist() == firsts.tolist()
