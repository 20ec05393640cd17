"""Exceptions and warnings, whose messages are the command line's."""

import inspect
import warnings


class Error(Exception):
    """Any failure that Seedbed words."""


class InputError(Error, ValueError):
    """Bad input, settings or arguments. The message names the place, the cause and the remedy."""


class RunError(Error, RuntimeError):
    """A failure of the device, the memory or the disk."""


class VerificationError(Error):
    """Under `verify=True`, the device and the reference differ."""


class SeedbedWarning(UserWarning):
    """Something that was left out or assumed, or that makes a result doubtful."""


def warn(message: str) -> None:
    """Warns at the user's line, however deep in the package this is called."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SeedbedWarning, stacklevel=level)
