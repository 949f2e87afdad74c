"""Which currencies a symbol, a code or a name may stand for."""

from functools import cache, lru_cache

from crossfoot.core.lexicon.entries import entries, languages


@lru_cache(maxsize=256)
def codes_of(currency: str) -> frozenset[str]:
    """ISO codes: one for `€` or `euros`, several for `$`, and none for what isn't known."""
    wanted = currency.casefold().replace(".", "").strip()
    return frozenset(code for code, names in _names().items() if wanted in names)


@cache
def _names() -> dict[str, set[str]]:
    from babel import Locale, localedata
    from babel.numbers import get_currency_name

    locales = [Locale(it) for it in ("root", *languages()) if localedata.exists(it)]
    found = {}
    for code in entries("currency.code"):
        names = {get_currency_name(code, count, it) for it in locales for count in (1, 2)}
        symbols = {it.currency_symbols.get(code, code) for it in locales}
        # "US dollars" are also "dollars", and "US$" is also "$".
        short = {name.split()[-1] for name in names} | {it[-1] for it in symbols if it[-1] in "$¥"}
        found[code] = {it.casefold().replace(".", "") for it in (code, *names, *symbols, *short)}
    return found
