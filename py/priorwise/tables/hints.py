"""What a column's name suggests of its role. A name may prompt a question or a guess, and never decides."""

import re
from functools import lru_cache

from priorwise.tables.table import Table

_BEFORE, _AFTER = "pre|before|baseline|base|prior", "post|after|follow ?up|final"
_PERSON = (
    r"ids?|subj(ect)?s?|participants?|patients?|resp(ondent)?|persons?|pairs?|students?|pupils?|child|"
    r"learners?|individuals?|(subj(ect)?|pat(ient)?|stu(dent)?|child|person|user|p|s)id"
)
_HINTS = {
    "group": r"groups?|grp|gruppe|grupo|cond(ition)?|treat(ment|ed)?|trt|arm|cohort|variant|intervention",
    "trait": r"sex|gender|time|phase|session|class\w?|type",
    "outcome": r"outcome|scores?|results?|rating|value|response|y|dv|mass|weight|salary|count|accuracy|rt",
    "id": rf"{_PERSON}|case|name|sample number|index",
    "person": _PERSON,
    "cluster": r"(class(room)?|school|sch|teacher|tutor|section|site|cent(er|re)|clinic|hospital|ward|"
    r"district|village|household|family|team|cluster|therapist|instructor|litter|cage|herd)(e?s| ?id\w*)?|"
    r"(home ?)?room|campus|klasse|schule|classe|école|escuela|aula|klas",
    "class": r"(class(room)?|section|(home ?)?room|teacher|tutor|klasse|classe|aula|klas)(e?s| ?id\w*)?",
    "measure": r"age\w*|years?|yrs?|months?|weeks?|days?|date|time|dose\w*|scores?|rating|count|total|size|"
    r"weight|height|length|income|wage|salary|price|educ\w*|exper\w*|duration|hours?|minutes?|rate|percent|"
    r"grade|level|sex|gender|race|type|status|mean",
    "background": r"age|ses|years?|yrs|base(line)?|date|school|sch ?id\w*|site|comments?|notes?",
    "survey": r"status|progress|finished|duration in seconds|distribution channel|user language|consent|"
    r"location \w+|ip address",
    "exposure": r"exposure|(person|patient) (years?|days?|months?|time)|pyears|at risk|follow ?up",
    "frequency": r"freq(uency|s)?|counts?|n|cases|number|tally|weights?|wt",
    "events": r"events?|successes|correct|conversions|deaths|responders",
    "trials": r"n|trials|total|visitors",
    "before": rf"{_BEFORE}|pre ?(test|score)|prétest|vortest|lag\w*|previous",
    "after": rf"{_AFTER}|post ?(test|score)",
}
_OCCASION = r"(?:^|(?<= ))(t|time|wave|week|day|month|visit|session|trial) ?(\d+)\b"
_SEASONS = ("autumn|fall", "winter", "spring", "summer|end|eoy")  # of a school year
_CHANGE = r"\b(gains?|change|diff\w*|growth|improvement|delta)\b"
_ROLE = (
    rf"{_PERSON}|(teacher|tutor|therapist|instructor|lecturer|coach|mentor|counsell?or|clinician|doctor|"
    r"nurse|rater|marker|assessor|interviewer|parent)s?"
)
_NAME = r"((full|first|last|given|family|user) ?|sur|fore)?names?|initials|e ?mail( address)?"


def hints_of(table: Table, column: int) -> frozenset[str]:
    return _hints(" ".join((table.names[column], *table.details[column][:1]))[:300])


def is_name_of_clusters(name: str) -> bool:
    """Like "school" or "site_no", and unlike "school enrolment"."""
    return bool(re.fullmatch(rf"({_HINTS['cluster']})( ?(no|nr|num|number|code))?", _spaced(name).strip()))


def is_name_of_people(name: str) -> bool:
    """Like "teacher", "pupil_id" or "Last name", and unlike "pupil premium"."""
    pattern = rf"(class )?({_ROLE})( s)?( ?(id|no|nr|num|number|code|{_NAME}))?|{_NAME}"
    return bool(re.fullmatch(pattern, _spaced(name).strip()))


def is_statement(name: str) -> bool:
    """Like "I feel safe at school", and unlike "Which class are you in?" or "Number of my class"."""
    words = set(re.findall(r"[^\W\d]{2,}|\bi\b", _spaced(name)))
    return len(words) >= 4 and not words & {
        "which",
        "what",
        "who",
        "id",
        "no",
        "number",
        "code",
        "identifier",
    }


def is_earlier_measure(first: str, second: str) -> bool:
    """Whether the names are like Prewt and Postwt, or like pretest and final score."""
    one, other = _spaced(first), _spaced(second)
    stem = re.sub(_BEFORE, "", one, count=1)
    if stem != one and other != stem == re.sub(_AFTER, "", other, count=1):
        return True
    return "before" in _hints(first) and "after" in _hints(second)


def are_occasions(first: str, second: str) -> bool:
    """Whether the names are of one thing measured at two times."""
    if is_earlier_measure(first, second) or is_earlier_measure(second, first):
        return True
    (one, found), (other, found_too) = (re.subn(_OCCASION, "", _spaced(name)) for name in (first, second))
    return bool(found and found_too) and one == other


def is_pretest(name: str, hints: frozenset[str], outcome: str) -> bool:
    """Whether it is named as measured before the outcome. No correlation could tell before from after."""
    one, other = _spaced(name), _spaced(outcome)
    if "after" in hints or re.search(_CHANGE, one):
        return False
    if "before" in hints or is_earlier_measure(name, outcome):
        return True
    own, theirs = _dates(one), _dates(other)
    shared = next((clock for clock in own if clock in theirs), None)
    return shared is not None and own[shared] < theirs[shared]


def _dates(name: str) -> dict[str, int]:
    """When it was measured, by each clock that it names, the coarsest first."""
    found = [("year", int(year)) for year in re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", name)]
    found += [(clock, int(number)) for clock, number in re.findall(_OCCASION, name)]
    found += [("season", n) for n, words in enumerate(_SEASONS) if re.search(rf"\b({words})\b", name)]
    return dict(found)


@lru_cache(maxsize=1000)
def _hints(text: str) -> frozenset[str]:
    words = " ".join(re.findall(r"[^\W\d_]+", _spaced(text)))
    return frozenset(hint for hint, pattern in _HINTS.items() if re.search(rf"\b({pattern})\b", words))


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name[:300]).casefold()
