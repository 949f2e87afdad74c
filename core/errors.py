"""The errors that crossfoot raises on purpose. Each message is one sentence for the user."""


class CrossfootError(Exception):
    """The root of them all."""


class UsageError(CrossfootError):
    """A request that can't be answered as it was put: an unknown name, a query that writes."""


class NoImageError(UsageError):
    """Why a document's page can't be shown."""


class LockedError(NoImageError):
    """A PDF's pages can't be shown without its password."""


class RefusedFileError(CrossfootError):
    """A file that can't be read. Other files are not affected."""

    def __init__(self, file: str, cause: str) -> None:
        super().__init__(file, cause)
        self.file = file
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"


class UnsupportedFileError(RefusedFileError):
    """A file of a type that has no reader. In a folder it is skipped rather than refused."""


class DatabaseError(CrossfootError):
    """Neo4j can't be reached, started or used."""


class AlreadyDecidedError(UsageError):
    """Another decision was there first. It stands, and keeps the words of this one beside it."""
