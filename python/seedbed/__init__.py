"""Find, fit and score particle tracks.

>>> session = seedbed.Session("example:silicon")  # or a path, a study, or a DataFrame of hits
>>> result = session.run("tracks", {"booklet.min_pt": 0.9})
>>> result.summary["track_efficiency"]
>>> result.table("tracks")

Units are mm, GeV, tesla and radians. `settings()` lists the keys.
"""

from seedbed import _core
from seedbed._errors import Error, InputError, RunError, SeedbedWarning, VerificationError
from seedbed._result import Result, compare
from seedbed._session import Session, devices
from seedbed._study import Study, settings

__version__ = _core.version()
__all__ = [
    "Error",
    "InputError",
    "Result",
    "RunError",
    "SeedbedWarning",
    "Session",
    "Study",
    "VerificationError",
    "compare",
    "devices",
    "settings",
]

# Tracebacks and help() then give the names that users know.
for _name in __all__:
    globals()[_name].__module__ = __name__
