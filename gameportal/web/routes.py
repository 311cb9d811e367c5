"""Finds the routes that apps bring."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

import gameportal.web.converters  # noqa: F401 - registers them


def modules_of(apps: Iterable[str], name: str) -> dict[str, ModuleType]:
    """By the app's label, for the apps that have such a module."""
    return {
        app.rpartition(".")[2]: import_module(f"{app}.{name}")
        for app in apps
        if find_spec(f"{app}.{name}")
    }
