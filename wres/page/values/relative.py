"""Dates that are counted from the moment of reading, such as "2 hours ago" and "Yesterday, 14:05"."""

import re
from functools import cache, lru_cache

from wres.page.values.durations import unit_words
from wres.page.values.numbers import in_ascii
from wres.page.values.words import fold, tidy, tokens


def _any_of(phrases: str) -> str:
    return "|".join(re.escape(fold(phrase.strip())) for phrase in phrases.split(","))


_DAYS = _any_of(
    """today, yesterday, just now, moments ago, last week, last month, last year, vandaag, gisteren,
    eergisteren, zojuist, heute, gestern, vorgestern, gerade eben, aujourd'hui, aujourd’hui, hier, avant-hier,
    hoy, ayer, anteayer, hoje, ontem, oggi, ieri, dzisiaj, dziś, wczoraj, idag, i dag, igår, i går, tänään,
    eilen, dnes, včera, danes, včeraj, danas, tegnap, azi, bugün, dün, hari ini, kemarin, hôm nay, hôm qua,
    сегодня, вчера, позавчера, только что, сьогодні, вчора, σήμερα, χθες, اليوم, أمس, היום, אתמול, 今天, 昨天,
    前天, 刚刚, 今日, 昨日, 오늘, 어제"""
)
_LEAD_INS = _any_of(
    """posted, published, updated, added, listed, created, edited, modified, submitted, uploaded, asked,
    answered, replied, reviewed, released, joined, active, seen, post, geplaatst, gepubliceerd, bijgewerkt,
    veröffentlicht, aktualisiert, publié, publiée, mis à jour, publicado, actualizado, atualizado, pubblicato,
    aggiornato, dodano, opublikowano, опубликовано, обновлено, добавлено, размещено, 发布于, 发表于, 更新于"""
)
_AGO_BEFORE = _any_of("vor, il y a, hace, há, před, pred, pre, prije, acum, πριν, منذ, قبل, לפני")
_AGO_AFTER = _any_of(
    """ago, geleden, atrás, fa, temu, sedan, siden, sitten, önce, yang lalu, lalu, trước, назад,
    тому, πριν, پیش, पहले, ที่แล้ว, 前, 전"""
)
_CLOCK = r"\d\d?[:.h]\d\d(?::\d\d)?(?: ?(?:[ap]\.?m\.?|uhr|uur|h))?"
_NAMED_DAY = re.compile(
    rf"(?:(?:last )?(?:{_LEAD_INS}):? ?|[^\d:]{{1,24}}: )?(?:{_CLOCK},? )?(?:{_DAYS})"
    rf"(?:[ ,@|–-]*(?:[^\W\d]{{1,3}} ){{0,2}}{_CLOCK})?"
)
# Before "3 days ago" any two words are a lead-in, since the count cannot mean anything else.
_COUNTED = (
    re.compile(rf"(?:[^\d\s]+ ){{0,2}}(?:{_AGO_BEFORE}) (?P<span>.+)"),
    re.compile(rf"(?P<span>.+?)(?<![a-z]{{3}}) ?(?:{_AGO_AFTER})|(?P<spaced>.+) (?:{_AGO_AFTER})"),
)
_HAS_CUE = re.compile(f"{_DAYS}|{_AGO_BEFORE}|{_AGO_AFTER}")
_LONGEST = 60
# A lead-in of two words, "more than", and a unit or two.
_MOST_WORDS = 5
# Cases and plurals change only the end of a unit's name.
_STEM = 4


@cache
def _unit_stems(language: str | None) -> frozenset[str]:
    return frozenset(words[-1][:_STEM] for name in unit_words(language) if (words := tokens(name)))


@lru_cache(maxsize=4096)
def is_relative_date(text: str, language: str | None = None) -> bool:
    """Whether the text is a relative date and nothing else, after an optional lead-in such as "Posted"."""
    if len(text) > _LONGEST or not _HAS_CUE.search(text := fold(in_ascii(tidy(text))).strip(" ()[]·•|,.–-")):
        return False
    if _NAMED_DAY.fullmatch(text):
        return True
    spans = (found[found.lastgroup or 0] for form in _COUNTED if (found := form.fullmatch(text)))
    return any(_is_length_of_time(span, language) for span in spans)


def _is_length_of_time(text: str, language: str | None) -> bool:
    words = tokens(text)
    count = len(re.findall(r"[^\W\d]+", text))
    return bool(words) and count <= _MOST_WORDS and words[-1][:_STEM] in _unit_stems(language)
