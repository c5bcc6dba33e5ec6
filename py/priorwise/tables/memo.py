"""A table is asked the same things by each check and at each change in the form, so it keeps its answers."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from priorwise.tables.table import Table

# An answer is about as long as the table, so a long table keeps fewer.
_MOST_ROWS, _MOST_ANSWERS = 2_000_000, 32

_Question = ParamSpec("_Question")
_Answer = TypeVar("_Answer")


def kept_with_table(
    compute: Callable[Concatenate[Table, _Question], _Answer],
) -> Callable[Concatenate[Table, _Question], _Answer]:
    """Keeps the latest answers for as long as the table lives.

    Neither an argument nor an answer may be changed later, or refer to the table.
    """
    answers: WeakKeyDictionary[Table, deque[tuple[object, _Answer]]] = WeakKeyDictionary()

    @wraps(compute)
    def recall(table: Table, /, *arguments: _Question.args, **options: _Question.kwargs) -> _Answer:
        most = min(_MOST_ROWS // len(table.row_numbers) + 1, _MOST_ANSWERS)
        kept, question = answers.setdefault(table, deque(maxlen=most)), (*arguments, *options.items())
        for asked, answer in kept:
            if _is_same(asked, question):
                return answer
        answer = compute(table, *arguments, **options)
        kept.appendleft((question, answer))
        return answer

    return recall


def _is_same(one: Any, other: Any) -> bool:
    if isinstance(one, np.ndarray):
        return one is other or np.array_equal(one, other)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_is_same, one, other))
    return bool(one == other)
