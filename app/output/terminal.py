"""Messages and progress, which go to stderr so that stdout holds results alone."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a document must not be able to steer the terminal."""
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


@contextmanager
def progress(
    description: str, total: int, in_bytes: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function that advances a bar, or in a log prints a line at each tenth."""
    if not sys.stderr.isatty():
        yield _log_tenths(description, total)
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.DownloadColumn() if in_bytes else bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        task = display.add_task(description, total=total)
        yield lambda steps: display.advance(task, steps)


def _log_tenths(description: str, total: int) -> Callable[[int], None]:
    done = 0

    def advance(steps: int) -> None:
        nonlocal done
        before, done = done, done + steps
        if total >= 10 and done * 10 // total > before * 10 // total:
            say(f"{description}: {done * 100 // total}%")

    return advance
