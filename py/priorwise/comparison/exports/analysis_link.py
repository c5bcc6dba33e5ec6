"""An analysis inside an address."""

import re

from priorwise.comparison.analysis import Analysis
from priorwise.comparison.saved import save
from priorwise.sharing.link import MOST_UNPACKED, pack
from priorwise.tables.samples import raw

PARAMETER = "analysis"


def pack_analysis(analysis: Analysis) -> str | None:
    # Each value takes a digit and a comma at least.
    if 2 * sum(group.with_gaps.size for group in raw(analysis.groups)) > MOST_UNPACKED:
        return None
    return pack(save(analysis))


def packed_in(address: str) -> str | None:
    """The packed analysis of a whole address, if it has one."""
    found = re.search(rf"#/compare\?(?:.*&)?{PARAMETER}=([^&]*)", address)
    return found and found[1]
