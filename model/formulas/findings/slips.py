"""How a right figure may have become the printed one."""

SIGN = "wrong sign"
SCALE = "wrong scale"
TRANSPOSED = "transposed digits"
DIGIT_COUNT = "digit dropped or added"
ONE_DIGIT = "one wrong digit"
LETTER = "a letter for a digit"
SLIPS = (SIGN, SCALE, TRANSPOSED, DIGIT_COUNT, ONE_DIGIT)  # the least likely by chance first


def slip_between(printed: int, right: int, leeway: int = 0) -> str | None:
    """The slip that gives `printed`. Both are in last digits, `right` to within `leeway`."""
    for near in sorted(range(right - leeway, right + leeway + 1), key=lambda n: abs(n - right)):
        # Nearly any small difference is one digit away from some neighbour.
        telling = near == right or abs(printed - right) > 20 * leeway
        if telling and (slip := _slip(printed, near)):
            return slip
    return None


def _slip(printed: int, right: int) -> str | None:
    if not printed or not right:
        return None
    if printed == -right:
        return SIGN
    if (printed < 0) != (right < 0):
        return None
    ours, theirs = str(abs(printed)), str(abs(right))
    if len(ours) == len(theirs):
        wrong = [at for at in range(len(ours)) if ours[at] != theirs[at]]
        if len(wrong) == 2 and wrong[1] - wrong[0] == 1 and sorted(ours) == sorted(theirs):
            return TRANSPOSED
        return ONE_DIGIT if len(wrong) == 1 else None
    short, long = sorted((ours, theirs), key=len)
    if short.rstrip("0") == long.rstrip("0"):
        return SCALE
    if any(long[:at] + long[at + 1 :] == short for at in range(len(long))):
        return DIGIT_COUNT
    return None
