"""Tell English criteria, which the model can judge, from the rest."""

import re

# Code, quotations, addresses and identifiers say nothing about the language around them.
_NOT_PROSE = (
    r"`[^`]*`|\"[^\"]*\"|“[^“”]*”|«[^«»]*»|„[^„“”]*[“”]|「[^「」]*」|(?<!\w)['‘][^'‘’]*['’](?!\w)"
    r"|(?<!\S)(?=\S*?(?:\w[/_.=]\w|--))\S+"
)
# Common words of one language that are rare in the others' technical writing.
_ENGLISH = """the is are and of with for to be by that when then has have not from each every all on
    at it its as or shall should must can does this than after before without shows returns passes
    works exists contains into if there which"""
_FOREIGN = """el la los las del una uno un es son está están que con por para sin cada debe deben
    se su sus al y en de muestra todos todas cuando más muy tiene puede lo
    der die das den dem des ein eine einen einem einer ist sind und mit für nicht wird werden von
    zu zum zur auf im bei nach muss soll kann jede jeder jedes alle keine kein sich ohne wenn
    le les du une est sont et avec pour dans sur pas doit chaque tous toutes au aux ne qui être
    sans très peut
    os um uma é são não com em na nas nos da dos ao deve devem sem quando foi pelo pela
    il gli della delle dei di che è sono non ogni nel nella senza tutti essere
    het een zijn van niet voor wordt worden moet elke zonder naar bij
    och är att för inte ska og er ikke på til av det
    jest są się nie dla oraz że przez każdy je jsou pro při musí
    ve bir için ile olarak bu yang dan untuk dengan tidak harus dapat semua
    și este sunt cu và của là không được các có ei ovat että"""
_ENGLISH_WORDS = frozenset(_ENGLISH.split())
_FOREIGN_WORDS = frozenset(_FOREIGN.split())
_LAST_LATIN = "\u024f"
_VIETNAMESE = ("\u1e00", "\u1eff")


def is_english(text: str) -> bool:
    """Whether to judge a text's wording. In doubt, as with terse or code-heavy text, it is."""
    words = re.findall(r"[^\W\d_]+", re.sub(_NOT_PROSE, " ", text))
    # Capitals in mid-sentence are names and acronyms: "La Paz", "OS", "DOS".
    common = [w.lower() for i, w in enumerate(words) if w.islower() or (i == 0 and w.istitle())]
    english = sum(word.lower() in _ENGLISH_WORDS for word in words)
    foreign = len(_FOREIGN_WORDS.intersection(common))
    if not text.isascii():
        other_script = [word for word in words if len(word) > 1 and not _is_latin(word)]
        # Scripts without spaces pack a clause into one "word".
        weight = sum(1 + len(word) // 4 for word in other_script)
        if weight > 3 * english and 3 * weight >= len(words):
            return False
        foreign += min(foreign + 1, sum(not word.isascii() for word in common))
    return foreign < 2 or foreign <= 2 * english or 6 * foreign < len(words)


def _is_latin(word: str) -> bool:
    return all(c <= _LAST_LATIN or _VIETNAMESE[0] <= c <= _VIETNAMESE[1] for c in word)
