"""What a table could also mean is asked, and an ordinary table is not asked about."""

from dataclasses import replace

import numpy as np
import pytest

from priorwise import InputError, read_groups
from priorwise.tables.choice import choice_of
from priorwise.tables.column import Column
from priorwise.tables.frames import table_of
from priorwise.tables.guess import guess_choice, profile_columns
from priorwise.tables.proposals import propose
from priorwise.tables.reader import read_studies
from tests.tables.files import plain
from tests.tables.studies import ROLES, classrooms, question_of, study_of

TALLY = {"arm": ["new", "new", "old", "old"], "result": ["pass", "fail"] * 2, "count": [84, 16, 55, 45]}


def proposed(columns, /, **options):
    return propose(table_of(columns), choice_of(options))


def renamed(columns, old, new):
    return {new if name == old else name: values for name, values in columns.items()}


def is_asked(columns, /, **options):
    try:
        study_of(columns, **ROLES | options)
    except InputError:
        return True
    return False


@pytest.mark.parametrize("name", ["count", "Anzahl"])
@pytest.mark.parametrize("more", [{}, {"percent": [84.5, 15.5, 55.5, 44.5]}, {"": [1, 2, 3, 4]}])
def test_a_tally_is_asked_about(name, more):
    columns = more | renamed(TALLY, "count", name)
    field, (counted, cases) = question_of(columns, outcome="result", group="arm")
    assert (field, counted) == ("frequency", {"frequency": name})
    for remedy, size in ((counted, 100), (cases, 2)):
        assert study_of(columns, outcome="result", group="arm", **remedy).dataset.samples[0].n == size


def test_a_tally_s_counts_are_not_taken_for_the_outcome():
    assert question_of(TALLY, outcome="count", group="arm")[1][0] == {"outcome": "result"}
    table = table_of(TALLY)
    assert guess_choice(table, profile_columns(table)).outcome == "result"


@pytest.mark.parametrize("levels", [["fail", "pass"], ["low", "medium", "high"], [1, 2, 3, 4, 5]])
def test_a_cross_tabulation_is_asked_about(levels):
    columns = {"rating": levels, "new": [9, 4, 0, 2, 7][: len(levels)], "old": [3, 8, 1, 6, 6][: len(levels)]}
    _, (counted, cases) = question_of(columns, columns=["new", "old"])
    new = study_of(columns, columns=["new", "old"], **counted).dataset.samples[0]
    found = plain(Column(new.with_gaps, new.labels))
    assert [found.count(level) for level in levels] == columns["new"]
    assert study_of(columns, columns=["new", "old"], **cases).dataset.samples[0].n == len(levels)


def test_an_spss_weight_is_asked_about():
    table = replace(table_of(classrooms()), weight="age")
    with pytest.raises(InputError) as caught:
        read_studies(table, choice_of(ROLES))
    assert (caught.value.field, caught.value.remedies[0].value) == ("frequency", "age")


def before_and_after(name, size=12):
    rng = np.random.default_rng(1)
    start, order = rng.normal(50, 10, size).round(), rng.permutation(size)
    people = np.array([f"P{n}" for n in range(size)])
    return {
        name: [*people, *people[order]],
        "arm": ["before"] * size + ["after"] * size,
        "score": [*start, *(start + 2)[order]],
    }


@pytest.mark.parametrize("name", ["pupil", "Kind", "x"])
def test_an_identifier_is_found_by_what_it_does(name):
    columns = before_and_after(name)
    field, (matched, apart) = question_of(columns, **ROLES)
    assert (field, matched, proposed(columns, **ROLES).id) == ("id", {"id": name}, name)
    for options in (matched, {"paired": True}):
        after, before = study_of(columns, **ROLES, **options).dataset.samples
        assert set(after.with_gaps - before.with_gaps) == {2}
    for options in (apart, {"paired": False}, {"cluster": "none"}):
        assert not study_of(columns, **ROLES, **options).paired


def test_a_row_typed_twice_does_not_hide_the_identifier():
    columns = {name: [*values, values[0]] for name, values in before_and_after("x").items()}
    with pytest.raises(InputError, match="“P0” more than once"):
        study_of(columns, **ROLES, paired=True)


def test_of_two_ways_to_pair_the_rows_neither_is_assumed():
    columns = before_and_after("x") | {"seat": [*range(12)] * 2}
    assert sorted(map(str, question_of(columns, **ROLES, paired=True)[1])) == [
        "{'id': 'seat'}",
        "{'id': 'x'}",
    ]


def test_pairs_in_order_are_refused_where_the_people_differ():
    columns = {"pupil": [1, 2, 1, 2, 2, 1, 2, 1], "arm": [*"aaaabbbb"], "score": [*range(8)]}
    assert question_of(columns, **ROLES, paired=True) == ("id", [{"id": "none"}])


@pytest.mark.parametrize(
    ("names", "is_linked", "asks"),
    [
        (("Postwt", "Prewt"), False, True),
        (("score_t2", "score_t1"), False, True),
        (("left", "right"), True, True),
        (("left", "right"), False, False),
        (("pressure", "postage"), False, False),
    ],
)
def test_columns_that_may_be_pairs_are_asked_about(names, is_linked, asks):
    first, noise = np.random.default_rng(0).normal(20, 4, (2, 40))
    columns = dict(zip(names, (first, noise + 3 * first * is_linked), strict=True))
    if asks:
        assert question_of(columns, columns=names) == ("paired", [{"paired": True}, {"paired": False}])
    assert not study_of(columns, columns=names, paired=False if asks else None).paired


@pytest.mark.parametrize("name", ["class", "Lerngruppe"])
@pytest.mark.parametrize("is_numbered", [False, True])
def test_classes_that_matter_stop_every_reader(name, is_numbered):
    columns = renamed(classrooms(), "class", name)
    if is_numbered:
        columns[name] = [int(room[5:]) + 100 * (int(room[5:]) % 2) for room in columns[name]]
    assert question_of(columns, **ROLES) == ("cluster", [{"cluster": [name]}, {"cluster": "none"}])
    with pytest.raises(InputError, match="too narrow"):
        read_groups(columns, **ROLES)
    assert not study_of(columns, **ROLES, cluster="none").dataset.clusters
    assert proposed(columns, **ROLES, cluster="none").clusters[0].name == name


def test_the_design_effect_is_kish_s():
    columns = classrooms(classes=400, size=10, icc=0.25)
    icc = 25 / 125  # of the scores, which the pretest adds a variance of 25 to
    # Its standard error is that of a chi-square on 398 degrees of freedom: 7%.
    assert proposed(columns, **ROLES).clusters[0].design_effect == pytest.approx(1 + 9 * icc, rel=0.2)


def test_alarms_follow_how_much_the_classes_matter():
    alarms = {icc: sum(is_asked(classrooms(seed, icc=icc)) for seed in range(40)) for icc in (0, 0.25)}
    # The test is at 10%, so 10 of 40 is three standard errors above it.
    assert alarms[0] <= 10
    assert alarms[0.25] >= 39


def test_a_few_classes_are_always_asked_about():
    assert all(is_asked(classrooms(seed, classes=4, icc=0)) for seed in range(5))


@pytest.mark.parametrize(("classes", "arms"), [(2, "ab"), (3, "ab"), (3, "abc")])
def test_a_group_that_is_one_class_is_asked_about(classes, arms):
    columns = classrooms(classes=classes, icc=0, arms=[*arms])
    assert question_of(columns, **ROLES) == ("cluster", [{"cluster": "none"}])
    assert study_of(columns, **ROLES, cluster="none").dataset.lone_cluster == "class"


def test_one_school_in_each_group_does_not_hide_its_classes():
    columns = classrooms()
    columns["school"] = np.where(columns["arm"] == "usual", "North", "South")
    assert question_of(columns, **ROLES)[1][0] == {"cluster": ["class"]}
    assert question_of(columns, **ROLES, cluster="class")[1] == [{"cluster": ["class", "none"]}]


@pytest.mark.parametrize("labels", [("yes", "no"), (1, 0), ("tutored", "usual")])
def test_the_group_under_another_name_is_no_class(labels):
    columns = classrooms(classes=2)
    columns["class"] = np.where(columns["arm"] == "tutored", *labels)
    assert not is_asked(columns)


@pytest.mark.parametrize(
    ("name", "answers", "is_offered"),
    [
        ("Teacher", ["Disagree", "Neutral", "Agree", "Don't know"], False),
        ("Q4. My teacher explains things clearly", [1, 2, 3, 4], False),
        ("Q4. Which class are you in?", [1, 2, 3, 4], True),
        ("Class", [*"ABCF"], True),
    ],
)
def test_a_rating_of_the_teacher_is_no_cluster(name, answers, is_offered):
    rng = np.random.default_rng(0)
    columns = {name: rng.choice(answers, 80), "arm": [*"ab"] * 40, "score": rng.normal(size=80)}
    assert bool(proposed(columns, **ROLES).clusters) == is_offered


def test_an_outcome_s_codes_that_differ_in_case_are_asked_about():
    for codes in (["R", "r", "S"], ["BB", "Bb", "bb"]):
        assert question_of({"arm": [*"ab"] * 9, "score": codes * 6}, **ROLES)[1] == [{"spellings": "merge"}]
    for words in (["Y", "y", "N"], ["No", "no", "Yes"], ["Cured", "cured", "Ill"]):
        assert len(study_of({"arm": [*"ab"] * 9, "score": words * 6}, **ROLES).dataset.outcome.labels) == 2


def test_ordinary_columns_are_not_clusters():
    for seed in range(20):
        columns = classrooms(seed)
        del columns["class"]
        columns["score"] += 5 * columns["age"] + 8 * (columns["sex"] == "girl")
        columns["band"] = np.where(columns["age"] > 9, "older", "younger")
        assert not is_asked(columns)
        assert not is_asked(columns, group="band")


def test_class_numbers_that_start_again_in_each_arm_are_asked_about():
    columns = classrooms()
    columns["class"] = [int(room[5:]) // 2 for room in columns["class"]]
    assert question_of(columns, **ROLES)[1][0] == {"cluster": ["class"]}


def test_a_level_above_the_named_one_is_asked_about():
    columns = classrooms(classes=60, size=8, icc=0)
    school = np.array([int(room[5:]) % 12 for room in columns["class"]])
    columns |= {
        "school": school,
        "score": columns["score"] + np.random.default_rng(0).normal(0, 8, 12)[school],
    }
    _, remedies = question_of(columns, **ROLES, cluster="class")
    assert remedies == [{"cluster": ["school", "class"]}, {"cluster": ["class", "none"]}]
    assert not any(is_asked(columns, **remedy) for remedy in (*remedies, {"cluster": "school"}))


@pytest.mark.parametrize("is_within", [False, True])
def test_people_measured_many_times_are_asked_about(is_within):
    rng, person = np.random.default_rng(0), np.repeat(np.arange(30), 6)
    arm = np.arange(180) % 2 if is_within else person % 2
    columns = {"participant": person, "arm": arm, "score": rng.normal(size=30)[person] + rng.normal(size=180)}
    assert question_of(columns, **ROLES)[1][0] == {"cluster": ["participant"]}


@pytest.mark.parametrize(
    ("outcome", "earlier", "others"),
    [
        ("reading_spring", "reading_fall", ["maths_spring", "reading_summer"]),
        ("reading_T2", "reading_T1", ["maths_T2", "reading_T3"]),
        ("spring 2024", "fall 2023", ["fall 2024"]),
        ("posttest", "pretest", ["posttest2", "delayed", "retention", "pre_post", "change from baseline"]),
    ],
)
def test_only_what_is_named_as_earlier_is_offered_as_a_pretest(outcome, earlier, others):
    rng, names = np.random.default_rng(0), [outcome, *others, earlier]
    columns = dict(zip(names, rng.normal(0, 2, 100) + rng.normal(0, 1, (len(names), 100)), strict=True))
    assert proposed(columns | {"arm": [*"ab"] * 50}, outcome=outcome, group="arm").pretests == (earlier,)


def test_sites_and_pretests_are_proposed_without_a_question():
    columns = renamed(classrooms(icc=0.4), "class", "site")
    columns["arm"] = np.random.default_rng(0).permutation(columns["arm"])
    found = proposed(columns, **ROLES)
    assert not is_asked(columns)
    assert (found.clusters[0].name, found.clusters[0].is_nested, found.pretests) == (
        "site",
        False,
        ("pretest",),
    )


@pytest.mark.parametrize("level_sd", [0, 1])
def test_sites_whose_gaps_differ_are_asked_about(level_sd):
    rng, site, arm = np.random.default_rng(0), np.repeat(np.arange(20), 100), np.arange(2000) % 2
    score = (
        rng.normal(0, level_sd, 20)[site] + rng.normal(size=20)[site] * (arm - 0.5) + rng.normal(size=2000)
    )
    assert question_of({"site": site, "arm": arm, "score": score}, **ROLES)[1][0] == {"cluster": ["site"]}


def test_classes_that_matter_only_beside_a_pretest_are_asked_about():
    rng, room = np.random.default_rng(0), np.repeat(np.arange(40), 20)
    pretest = np.tile(rng.normal(0, 3, 20), 40)  # classes that were balanced for ability
    score = pretest + rng.normal(0, 0.4, 40)[room] + rng.normal(size=800)
    columns = {"class": room, "arm": room % 2, "pretest": pretest, "score": score}
    assert not is_asked(columns)
    assert question_of(columns, **ROLES, adjust="pretest")[1][0] == {"cluster": ["class"]}


def test_a_long_table_s_ids_are_asked_about_only_if_they_recur():
    rng, arm = np.random.default_rng(0), np.arange(8000) // 4000
    columns = {"arm": arm, "score": rng.normal(size=8000), "code": [f"P{n}" for n in range(8000)]}
    assert not is_asked(columns)
    columns["code"][4000:] = [f"p{n} " for n in rng.permutation(4000)]
    assert question_of(columns, **ROLES)[1][0] == {"id": "code"}


@pytest.mark.parametrize(("name", "is_coded"), [("School", True), ("site_no", True), ("school roll", False)])
def test_schools_numbers_are_not_adjusted_for_as_amounts(name, is_coded):
    columns = classrooms()
    columns[name] = columns.pop("age")
    (covariate,) = study_of(columns, **ROLES, adjust=name, cluster="none").dataset.covariates
    assert bool(covariate.labels) == is_coded


@pytest.mark.parametrize("gain_sd", [0, 3])
def test_classes_are_judged_by_their_gains_where_each_row_is_a_pair(gain_sd):
    rng, room = np.random.default_rng(0), np.repeat(np.arange(12), 25)
    before = rng.normal(50, 10, 300)
    after = before + rng.normal(0, gain_sd, 12)[room] + rng.normal(0, 3, 300)
    columns = {"class": room, "pre": before, "post": after}
    options = {"columns": ["post", "pre"], "paired": True}
    assert is_asked(columns, **options, outcome=None, group=None) == bool(gain_sd)
    if gain_sd:
        assert question_of(columns, **options)[1][0] == {"cluster": ["class"]}
        assert study_of(columns, **options, cluster=False).paired


def test_a_quantity_in_a_class_s_name_does_not_hide_it():
    columns = renamed(classrooms(), "class", "Grade 3 class")
    assert question_of(columns, **ROLES)[1][0] == {"cluster": ["Grade 3 class"]}


def test_a_filter_names_nobody_however_small_the_table():
    columns = {"pupil": ["Ann", "Bo", "Cy", "Di", "Ed"], "arm": [1, 1, 2, 2, 2], "score": [3.5, 4, 6, 5, 9]}
    notes = study_of(columns, **ROLES, where={"pupil": columns["pupil"][:4]}).notes
    assert "one of 4 chosen values" in " ".join(notes)


@pytest.mark.parametrize("seed", range(5))
def test_class_numbers_that_start_again_in_each_school_are_asked_about_with_it(seed):
    rng, room = np.random.default_rng(seed), np.repeat(np.arange(48), 20)
    score = rng.normal(0, 0.4, 48)[room] + rng.normal(size=960)
    columns = {"class": room % 4, "school": room // 4, "arm": rng.permutation(48)[room] % 2, "score": score}
    assert question_of(columns, **ROLES)[1][0] == {"cluster": ["school", "class"]}
    assert not is_asked(columns, cluster=["school", "class"])


@pytest.mark.parametrize("gap_sd", [0, 1])
def test_adjusting_for_sites_does_not_hide_gaps_that_vary(gap_sd):
    rng, site, arm = np.random.default_rng(0), np.repeat(np.arange(12), 60), np.arange(720) % 2
    score = rng.normal(0, 3, 12)[site] + rng.normal(0, gap_sd, 12)[site] * arm + rng.normal(size=720)
    columns = {"site": site, "arm": arm, "score": score}
    assert is_asked(columns, adjust="site") == bool(gap_sd)
    if gap_sd:
        assert question_of(columns, **ROLES, adjust="site")[1] == [{"adjust": []}, {"cluster": "none"}]
