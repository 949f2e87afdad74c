"""What a label says about its line: that it is a total, a cost, a rate, and so on."""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache


class Cue(IntEnum):
    """Bits of a plain integer: an IntFlag costs a microsecond for each `|`."""

    TOTAL = 1 << 0
    SUBTOTAL = 1 << 1
    NET = 1 << 2
    GROSS = 1 << 3
    PROFIT = 1 << 4
    BEFORE = 1 << 5
    ADJUSTED = 1 << 6
    BALANCE = 1 << 7
    OPENING = 1 << 8
    CLOSING = 1 << 9
    REVENUE = 1 << 10
    COST = 1 << 11
    LESS = 1 << 12
    PLUS = 1 << 13
    OTHER = 1 << 14
    OF_WHICH = 1 << 15
    CHANGE = 1 << 16
    IMPROVEMENT = 1 << 17
    RATE = 1 << 18
    SHARE = 1 << 19
    PER_UNIT = 1 << 20
    AVERAGE = 1 << 21
    STATISTIC = 1 << 22
    CASH_FLOW = 1 << 23
    PLAN = 1 << 24
    COUNT = 1 << 25


# English, German, French, Spanish, Italian, Portuguese, Dutch, Chinese and Japanese, in lower case
# and without accents. `_` joins the words of a phrase, and `*` stands for any letters.
_VOCABULARY = {
    Cue.TOTAL: """total totals totale totali totaux totales totais totaal sum summe *summe
        gesamt* insgesamt zusammen somme suma soma ensemble consolidated combined overall all
        aggregate konzern both_sexes ytd fy full_year 合计 总计 合計 總計 总额 总数 総額 総計
        総数 共计 全国""",
    Cue.SUBTOTAL: "subtotal* sub_total zwischensumme sous_total subtotaal 小计 小計",
    Cue.NET: "net netto* nette nets nettes neto neta liquido liquida 净 淨 純",
    Cue.GROSS: "gross brutto* brut brute bruto bruta lordo rohertrag 毛利 総利益",
    Cue.PROFIT: """profit profits income loss earnings ebit ebita ebitda ebt surplus deficit
        result results margin fcf *ergebnis *gewinn *uberschuss *fehlbetrag resultat benefice
        resultado beneficio utilidad utile risultato lucro winst resultaat 利润 利益 損失
        收益总额""",
    Cue.BEFORE: """before pretax pre_tax after operating vor nach avant apres antes ante 税前
        営業 营业""",
    Cue.ADJUSTED: "adjusted non_gaap restated diluted pro_forma underlying bereinigt* 调整后",
    Cue.BALANCE: """balance balances as_at as_of stand bestand saldo solde outstanding
        remaining remainder unspent unused left 余额 残高""",
    Cue.OPENING: """beginning opening start brought_forward january_1 1_january anfang* *beginn
        ouverture debut inicial inicio iniziale 期初 年初 期首""",
    Cue.CLOSING: """end ending closing carried_forward december_31 31_december ende endbestand
        cloture fin final finale 期末 年末""",
    Cue.REVENUE: """revenue revenues sales turnover receipts umsatz* *ertrage chiffre ventes
        produits ingresos ventas ricavi receita* omzet 收入 売上高 収益 流入""",
    Cue.COST: """cost costs expense expenses expenditure* outlays cogs opex tax taxes provision
        depreciation amortization amortisation allowance allowances impairment liabilities
        *kosten *aufwand *aufwendungen *steuern abschreibungen charges cout* impot* gastos
        costes costos impuesto* costi custo* despesas 成本 费用 支出 流出 税金 原価 費""",
    Cue.LESS: "less minus deduct deductions abzuglich moins menos meno 减: 減: 控除",
    Cue.PLUS: "add plus zuzuglich 加:",
    Cue.OTHER: """other others thereafter misc* sonstige* ubrige* autres otros otras altri
        outros overige eliminations 其他 その他""",
    Cue.OF_WHICH: """of_which thereof davon darunter dont de_los_cuales de_las_cuales di_cui
        dos_quais waarvan memo 其中 うち""",
    Cue.CHANGE: """change changes chg growth increase decrease inc dec variance var difference
        diff delta δ vs versus yoy qoq y_y q_q over_under fav better *veranderung* abweichung
        differenz wachstum variation ecart evolution variacion variazione variacao crecimiento
        mutatie 增减 增长 变动 同比 环比 増減 前年比 前期比 变化""",
    Cue.IMPROVEMENT: "improv* imp impr gain gains reduction 提升",
    Cue.RATE: """% percent percentage pct rate rates ratio margin margins yield *quote *marge
        prozent taux tasa porcentaje margen tasso taxa 率 比例 幅度""",
    Cue.SHARE: """%_of percent_of percentage_of share_of %_total mix proportion distribution
        *anteil part participacion 占 比重 構成比""",
    Cue.PER_UNIT: """per eps price prices weighted je pro par_action por life term years days
        每股 单价 株当 単価""",
    Cue.AVERAGE: """average averages avg ave mean *durchschnitt* mittel mittelwert moyenne
        moyen promedio media medio gemiddeld* 平均 均值""",
    Cue.STATISTIC: """median min max minimum maximum high low std sd stdev deviation rank
        interval error 中位""",
    Cue.CASH_FLOW: """activities cash_flow cashflow *tatigkeit activites actividades 现金流量
        キャッシュ""",
    Cue.COUNT: "shares number no units count anzahl stuck nombre numero 股数 数量 株式数",
    Cue.PLAN: """budget* actual actuals plan forecast target spent used expended prior previous
        soll ist vorjahr 预算 实际 上期 本期 上年 予算 実績""",
}

_WORD = re.compile(r"[^\W\d_]+:?|\d+|%")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_FIRST_IDEOGRAPH = "\u2e80"
_SPACED_IDEOGRAPHS = re.compile(r"(?<=[\u2e80-\u9fff])\s+(?=[\u2e80-\u9fff:])")
_ACCENT = re.compile(r"[\u0300-\u036f]")


@lru_cache(maxsize=4096)
def words_of(label: str) -> tuple[str, ...]:
    """Lower-case words without accents. A run of ideographs is one word."""
    text = label.lower()
    if not text.isascii():
        text = _SPACED_IDEOGRAPHS.sub("", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    return tuple(
        word if word[0] >= _FIRST_IDEOGRAPH else word.rstrip(":") for word in _WORD.findall(text)
    )


@lru_cache(maxsize=4096)
def cues_of(label: str) -> int:
    """The label's cues, as the bits of `Cue`."""
    words = words_of(label)
    phrases, _ = _index()
    found = 0
    for position, word in enumerate(words):
        if not word.isdigit():
            found |= _word_cues(word)
        for length in (2, 3):
            found |= phrases.get(words[position : position + length], 0)
    if words in (("计",), ("計",)):
        found |= Cue.TOTAL.value
    return found


def year_of(label: str) -> int | None:
    match = _YEAR.search(label)
    return int(match[0]) if match else None


@lru_cache(maxsize=16384)
def _word_cues(word: str) -> int:
    phrases, patterns = _index()
    found = phrases.get((word,), 0)
    for cue, pattern in patterns:
        if pattern.search(word):
            found |= cue
    return found


@cache
def _index() -> tuple[dict[tuple[str, ...], int], list[tuple[int, re.Pattern[str]]]]:
    """The cues of whole words and phrases, and a pattern for each cue's parts of words."""
    phrases: dict[tuple[str, ...], int] = {}
    patterns = []
    for cue, entries in _VOCABULARY.items():
        parts = []
        for entry in unicodedata.normalize("NFKD", entries).split():
            if entry[-1] >= _FIRST_IDEOGRAPH or entry[0] >= _FIRST_IDEOGRAPH:
                parts.append(entry)
            elif "*" in entry:
                parts.append(f"^{entry}$".replace("^*", "").replace("*$", ""))
            else:
                phrase = tuple(entry.split("_"))
                phrases[phrase] = phrases.get(phrase, 0) | cue.value
        if parts:
            patterns.append((cue.value, re.compile("|".join(parts))))
    return phrases, patterns


_FILLER = frozenset(words_of("total net and of the in from for to by at on und der de des la"))


@lru_cache(maxsize=4096)
def stems_of(label: str) -> frozenset[str]:
    stems: set[str] = set()
    for word in words_of(label):
        if word[0] >= "\u2e80":  # ideographs have no spaces between words
            stems.update(word[at : at + 2] for at in range(len(word) - 1))
        elif word not in _FILLER:
            stems.add(word[:6].rstrip("s"))
    return frozenset(stems)
