"""A worker process from the inside: it answers steps until its parent goes."""

import ctypes
import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

from crossfoot.pipeline.stages import as_refusal
from crossfoot.pipeline.workers.steps import Packed, Reply, Step, pack

_PR_SET_PDEATHSIG = 1


def serve(greeting: bytes) -> None:
    requests, replies = _take_standard_streams()
    _have_the_kernel_end_us_with_the_parent()
    gc.set_threshold(20_000)  # A page is thousands of small objects, and hardly a cycle.
    steps: SimpleQueue[Packed[Step]] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, steps), daemon=True).start()
    try:
        replies.write(greeting)
        while True:
            replies.flush()
            pickle.dump(_answer(steps.get()), replies)
    except OSError:  # The parent has gone.
        os._exit(0)


def _answer(step: Packed[Step]) -> Reply:
    try:
        return pack(step.open().call())
    except Exception as error:
        return as_refusal("", error)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """For our use alone, so that a library that prints can't garble a reply."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return requests, replies


def _listen(requests: BinaryIO, steps: SimpleQueue[Packed[Step]]) -> None:
    """The pipe closes however the parent ends, and that ends us in the middle of a step too."""
    try:
        while True:
            steps.put(pickle.load(requests))
    finally:
        os._exit(0)


def _have_the_kernel_end_us_with_the_parent() -> None:
    """`_listen` can't act while native code holds the interpreter's lock."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
