"""Plain typed values that every other package shares."""

from crossfoot.core.display import notebook  # noqa: F401  (it registers how values are shown)
