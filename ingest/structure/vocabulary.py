"""The words that give a heading or a label its part in a table. All match lower-case text."""

import re

NOTE_HEADING = re.compile(
    r"\(?(?:(?:see |foot)?note(?:s|\(s\))?(?: (?:no|nr|ref|number)\.?| ?附[注註])?"
    r"|notas?|noter|noot|refs?\.?|reference|seite"
    r"|pages?|schedules?|sch\.?|anhang(?:angabe)?|anm(?:\.|erkung(?:en)?)?"
    r"|erläuterung(?:en)?|tz\.?|ziffer"
    r"|annexe|toelichting|liite|附注.?|附註|注释|注記(?:番号)?|注|주석|прим(?:\.|ечани[ея]))\)?[*:]?"
)
IDENTIFIER_HEADING = re.compile(
    r"(?:.* )?(?:id|code|zip|postcode|phone|sku|isbn)"
    r"|(?:account|acct|invoice|order|serial|line|item|sr|sl|s)\.? ?(?:no\.?|number|#)"
    r"|konto|plz|序号|行次|.*(?:代码|编号|コード)"
)
# "Amount due", "Within one year" and "Year to date" head amounts, so these are narrow.
YEAR_HEADING = re.compile(
    r"^(?:(?:fiscal|financial|calendar|tax|start|end|base|model|birth) )?(?:year|fy|due)$"
    r"|^years? (?:of|ended|ending|built|due|elected|acquired|issued)\b|^date\b|(?<!to )\bdate$"
    r"|^(?:final )?maturit(?:y|ies)$|\b(?:expiry|expiration|expires|founded|since|vintage|born)$"
    r"|^(?:jahr|année|año|anno|jaar|年|年份|年度)$"
)
TOTAL = re.compile(
    r"^(?:sub-? ?|grand )?totale?s?\b|\btotals?\)?:?$|^(?:zwischen|gesamt)?summe\b"
    r"|\b(?:ins)?gesamt\b|^totaal\b|^итого|^всего|[合总總小][计計]"
)
OF_WHICH = re.compile(
    r"^[-(• ]*(?:(?:of which|of whom|thereof|including|davon|darunter|dont|di cui|waarvan|varav"
    r"|de l[oa]s cuales|в том числе)\b|incl\.|o/w|其中|うち)"
)
WHOLE = re.compile(r"(?:all|both|overall)\b")
RESULT = re.compile(
    r"\b(?:net|gross|profit|loss|margin|earnings|ebit(?:da)?|result|balance|surplus|deficit|equity|less"
    r"|remaining|difference|variance|contribution|nett?o|brutt?o|marge|margen|saldo|solde|utile|lucro|winst)\b"
    r"|(?:operating|pre-?tax) income|income (?:before|from op|after)|free cash"
    r"|ergebnis|gewinn|überschuss|rohertrag|r[eéi]sultat|resultad|resultaat|b[eé]n[eé]fic|прибыль"
    r"|利润|利潤|利益|毛利|溢利|净|淨|余额|残高|差"
)
UNIT_LINE = re.compile(
    r"\(?(?:(?:all )?(?:amounts|figures|dollars|angaben|montants|\S{1,3}) )?(?:in|en) "
    r"(?:(?:thousand|million|billion|millier|tausend|mio|mrd|tsd|lakh|crore|teur|t€|%|percent|prozent).*)"
    r"|\(?(?:[$€£¥]|usd|eur|gbp|chf) ?(?:'?000s?|m|k|thousands?|millions?)\)?|\(?[单單単]位:.*"
)
