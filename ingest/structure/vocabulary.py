"""The headings and labels that give a column or a row its part in a table."""

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.ingest.structure.notation import MARKS

# A heading may be in two languages: "Note 附註". In Chinese, a chapter's number may follow.
NOTE_HEADING = pattern(
    r"\(?(?:(?:<column.note>|<page.word>)(?:\(s\))?\.? ?/? ?){1,2}[一二三四五六七八九十]?\)?[*:]?"
)
PLACE_HEADING = pattern(
    r"(?:<page.word>|<column.place>)(?:\(s\))?\.?(?: ?<column.number>\.?)?" + MARKS.pattern
)
IDENTIFIER_HEADING = pattern(
    r".*<column.code>|<column.identifier>|<~column.numbered>\.? ?<~column.number>\.?"
)
YEAR_HEADING = pattern(
    r"^(?!.*<column.not_year>$)(?:<column.year>$|<column.year_start>|.*<column.year_end>$)"
)
OF_WHICH = pattern(r"[-(• ]*(?:<label.of_which>|<label.including>)")
WHOLE = pattern("<label.whole>")
NET = pattern("<label.net> ")
RESULT = pattern("<label.net>|<label.gross>|<label.profit>|<label.result>")
