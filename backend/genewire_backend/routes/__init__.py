"""The routes, one file for each kind of thing."""

from importlib import import_module
from pkgutil import iter_modules

from fastapi import APIRouter


def result_routers() -> list[APIRouter]:
    """Those about one finished run, whose prefix begins with /{id}. Each stands under /api/jobs
    for the run's member, and under /api/shared for the holder of a link."""
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return [module.router for module in modules if module.router.prefix.startswith("/{id}")]
