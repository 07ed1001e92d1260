"""The built-in router: with no language model, it classifies a request, calls the tools and words their results."""

from workspace.router.router import Router
from workspace.router.vocabulary import language_of

__all__ = ["Router", "language_of"]
