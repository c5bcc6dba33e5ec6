"""Stands in for Pyodide's installer, which imports every archive format. The worker unpacks its own parts."""

from collections import UserString
from site import getsitepackages

# JavaScript calls their `__str__`, which a plain string loses on the way there.
SITE_PACKAGES, DSO_DIR = UserString(getsitepackages()[0]), UserString("/usr/lib")


def init_loaded_packages() -> None:
    pass
