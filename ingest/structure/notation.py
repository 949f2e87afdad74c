"""How figures are printed: the characters, signs, units and marks that `numbers` recognises."""

import re
import unicodedata

from crossfoot.core.lexicon import units
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR

LONGEST_FIGURE = 120  # in characters, with its marks and later figures

_PLAIN_CHARACTERS = str.maketrans(
    {
        **{chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)},  # full width
        # The digits of Arabic, Persian, and the scripts of India and South-East Asia.
        **{
            it: str(unicodedata.digit(it))
            for it in map(chr, range(0x660, 0x1820))
            if it.isdecimal()
        },
        **dict.fromkeys("−‐‑‒–—―﹣─━", "-"),
        **dict.fromkeys("’‘ʼ´`٬", "'"),
        **dict.fromkeys("∗⋆★⁎", "*"),
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\u061c"),
        **{"٫": ".", "٪": "%", "﹪": "%", "￥": "¥", "￡": "£", "￦": "₩"},
    }
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED_POWER = re.compile(rf"(?:(?<=[x×·]10)|(?<=[x×·] 10))⁻?[{_RAISED}]+")
_LOWERED = str.maketrans(f"⁻{_RAISED}", "-0123456789")


def plain(text: str) -> str:
    """The text with one kind of space, dash and apostrophe, and digits from 0 to 9."""
    if not text.isascii():
        text = text.translate(_PLAIN_CHARACTERS)
        if "10" in text:
            text = _RAISED_POWER.sub(lambda power: "^" + power[0].translate(_LOWERED), text)
    return " ".join(text.split())


# The patterns below match plain text.

_CURRENCY = rf"(?:{units.CURRENCY}|R(?= ?\d+[ ,.]\d))"  # the rand, but `R1` is a name
CURRENCY = pattern(_CURRENCY)
_SUFFIX = (
    rf"(?:[xX×‰]|-?<~figure.points>|{units.SCALE_SUFFIX}|<~figure.duration>|<~figure.unit>)\.?"
    r"|(?![%％])<~unit.percent>|[pshGT]"
    # After a small whole number, a letter is more likely part of a name.
    r"|(?:(?<=[.,]\d\d)|(?<=[.,]\d\d )|(?<=[.,]\d{3} )|(?<=€ ))(?:<~sign.debit>|<~sign.credit>)"
)
_SYMBOL = rf"[*†‡§¶#♯♭♮♠♣♥♦◊⋄•◦∘○●↑↓⇑⇓▲▼△▽✓^{_RAISED}⁽⁾⁺⁻˒ʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻⁱⁿªº①-⑳]"
_FOOTNOTE = (
    r"\((?:[*†‡]+\d?|[a-zA-Z1-9](?:, ?[a-z1-9])*)\)|\[(?:\d{1,3}|[a-z])\]"
    r"|⁽?[a-zA-Z]{1,3}⁾|(?:\*+|[a-z])\)|※\d?"
)

MARKS = re.compile(rf"(?:,? ?(?:{_FOOTNOTE}|{_SYMBOL})| \d\))*+")
REMARK = re.compile(r" ?(?:[a-zE](?:,[a-z])*|[(\[][^()\[\]]*(?:[^\W\d_]|<)[^()\[\]]*[)\]])[*†‡]*")
DIGITS = re.compile(r"\d+(?:[.,']\d+| \d{3}(?!\d))*|[.,]\d+")
# Most cells: no year, no code and nothing round the digits. Its group is the fraction.
BARE_FIGURE = re.compile(
    rf"(?:(?!{YEAR}$)" r"-?[1-9](?:\d{0,2}(?:,\d{3}){1,6}|\d{0,20})|0)(?:\.(\d{1,20}))?", re.ASCII
)
FIGURE = pattern(
    rf"(?:※[\d{_RAISED}]{{0,2}}(?:[,、]※?[\d{_RAISED}]{{1,2}}|※\d)*[,、]? )*"  # Japanese notes lead
    r"(?:'(?=[-+])|[*†‡~≈∼]* ?)"  # with an apostrophe, an export keeps a sign from being a formula
    rf"(?P<before>(?:(?:[-+(%△▲▽▼↑↓]|<(?=.*>$)|{_CURRENCY}) ?){{0,4}})"
    rf"(?P<digits>{DIGITS.pattern})"
    r"(?:[.,/]--?(?!\d)|\.(?=$|\)))?"  # `1'234.-` is a whole amount, not a negative one
    r"(?:(?: ?[eE]| ?[x×·] ?10(?:\^|(?=-)))(?P<exponent>[-+]?\d{1,2})(?!\d))?"
    r"(?:(?P<minus> ?-)(?= ?(?:[%€]|[A-Z]{3})?$)|(?<=[.,]\d\d) ?\+(?= ?(?:€|[A-Z]{3})?$))?"
    rf"(?:{_SYMBOL}+(?=%|(?<!\*)\)))?"  # a mark inside: `(1,204¹)`, but `310*)` is a footnote
    rf"(?P<after>(?:(?! ?[a-h][)⁾]) ?(?:[%)]|>$|{_CURRENCY}|(?P<suffix>{_SUFFIX})"
    rf"(?={_CURRENCY}|(?![^\W\d_{_RAISED}])))){{0,4}})"
    r"(?P<last_minus>(?<=[%€])-$)?(?:(?<=€) ?\+$)?"
)
NIL = pattern(
    rf"(?:'|{_CURRENCY})? ?\(?(?:-0-|-[.,]-+|-(?: ?-){{0,4}}|ー|<figure.nil>)\)?"
    rf"(?: ?(?:%|{_CURRENCY}|<figure.points>))?{MARKS.pattern}"
)
SPREAD = re.compile(r" ?(\()? ?(?:±|\+/?-) ?(?P<figure>[\d.,]+(?:[eE]-\d+)? ?%?)(?(1) ?\))")
NEXT_FIGURE = re.compile(
    r" ?[/|] ?(?P<slashed>.+)| ?[(\[](?P<bracketed>[^()\[\]]+)[)\]](?P<rest>.*)"
)
DATE = re.compile(
    rf"(?:0?[1-9]|[12]\d|3[01])/(?:0?[1-9]|1[0-2])/(?:{YEAR}|\d\d)"
    rf"|(?:0?[1-9]|1[0-2])/(?:(?:0?[1-9]|[12]\d|3[01])/(?:{YEAR}|\d\d)|{YEAR})"
    rf"|{YEAR} ?/ ?(?:{YEAR}|\d\d?(?:/\d\d?)?)"
)

# No grouped number starts with 0, but a template or a masked table prints `0,000`.
_LEADING = r"(?:[1-9]\d{0,2}|0{1,3}(?![^1-9]*[1-9]))"
_OTHER_GROUPS = rf"{_LEADING}(?:(?: \d{{3}})+|(?:'\d{{3}})+)|\d*"
# Each has two groups: the whole part and the fraction. Pairs of digits are lakhs and crores.
POINT_CONVENTION = re.compile(
    rf"({_LEADING}(?:(?:,\d{{3}})+|(?:,\d\d)+,\d{{3}})|{_OTHER_GROUPS})(?:\.(\d+))?"
)
COMMA_CONVENTION = re.compile(rf"({_LEADING}(?:\.\d{{3}})+|{_OTHER_GROUPS})(?:,(\d+))?")
