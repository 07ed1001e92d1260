"""Hybrid ranking: one weighted sum of meaning, keywords, neighbouring lines and time."""

import re
from dataclasses import dataclass
from datetime import date
from math import log

import numpy as np

from memory import words
from memory.index import Index
from memory.periods import asks_time, period
from memory.vectors import Ids, Mask, Scores

WEIGHTS = {
    "meaning": 3.2,
    "meaning_around": 6.5,
    "keywords": 1.0,
    "keywords_around": 4.8,
    "code": 5.0,
    "speaker": 2.2,
    "period": 5.7,
    "tells_time": 2.1,
    "opens": 0.7,
    "names": 0.2,
    "pinned": 0.5,
    "recent": 0.1,
}
SCALE = 20
"""Brings the sum near 0 to 1."""
REACH = 4
"""How many lines before and after count as a line's context."""
CARRY = {-2: 0.6, -1: 0.8, 0: 1.0, 1: 0.6, 2: 0.5}
"""How much a keyword counts when it is this many lines away: an answer rarely repeats its question's words."""
MAX_TERMS = 24
SCORE_ALL_BELOW = 2000
SHORTLIST = 300


@dataclass(frozen=True)
class Ranked:
    id: int
    score: float
    vector: float | None
    """Cosine similarity to the query; None without the model, or until the memory has its vector."""
    keyword: float
    """The share of the query's words that it holds, rare ones counting more."""
    parts: dict[str, float]
    """What each of `WEIGHTS` added to the score."""
    relevant: bool
    """Whether it bears on the query at all, as opposed to being the least bad."""


@dataclass(frozen=True)
class _Term:
    weight: float
    exact: Mask
    related: Mask | None

    def strength(self, ids: Ids) -> Scores:
        held = self.exact[ids].astype(np.float32)
        return held if self.related is None else np.maximum(held, self.related[ids] * np.float32(0.5))


class Search:
    """One query against the memories in `among`. Word rarity is measured among those alone."""

    def __init__(self, index: Index, among: Mask, query: str, vector: Scores | None, today: date) -> None:
        self._index, self._traits, self._among = index, index.traits, among
        self._query, self._vector, self._today = query, vector, today
        self._count = int(np.count_nonzero(among))
        self._period = period(query, today)
        said = list(dict.fromkeys(words.terms(query)))[: 4 * MAX_TERMS]
        languages = words.languages(query)
        self._terms = {word: self._term(word, languages) for word in said}
        self._known = sorted((t for t in self._terms.values() if t.weight), key=lambda t: -t.weight)[:MAX_TERMS]
        self._codes = [index.keywords.holding(code, among) for code in words.codes(query)[:MAX_TERMS]]
        self._speaker = index.keywords.holding((f"@{word}" for word in said), among)
        self._cosines = np.full(len(among), np.nan, np.float32)

    def best(self, limit: int, exhaustive: bool = False) -> list[Ranked]:
        if not self._count:
            return []
        few = exhaustive or self._count < max(SCORE_ALL_BELOW, 2 * limit)
        ids = np.flatnonzero(self._among) if few else self._shortlist(max(SHORTLIST, 2 * limit))
        parts = self._parts(ids)
        total = sum(parts.values(), np.zeros(len(ids)))
        matches = parts["keywords_around"] + parts["code"] + parts["period"] > 0
        total[~(matches | self._has_vector(ids))] = -np.inf
        top = [i for i in np.lexsort((-ids, -total))[:limit] if total[i] > -np.inf]
        chosen = ids[top]
        cosines, shares, has_vector = self._cosine(chosen), self._share(chosen), self._has_vector(chosen)
        relevant = self._relevant(chosen, cosines, shares)
        return [
            Ranked(
                id=int(ids[i]),
                score=round(float(total[i]), 4),
                vector=round(float(cosines[place]), 4) if has_vector[place] else None,
                keyword=round(float(shares[place]), 4),
                parts={name: round(float(values[i]), 4) for name, values in parts.items() if values[i]},
                relevant=bool(relevant[place]),
            )
            for place, i in enumerate(top)
        ]

    def _term(self, word: str, languages: list[str]) -> _Term:
        keywords = self._index.keywords
        same, related = keywords.forms(word, languages)
        exact = keywords.holding(same, self._among)
        near = keywords.holding(related, self._among) if related else None
        holders = np.count_nonzero(exact) or (0 if near is None else np.count_nonzero(near))
        return _Term(self._rarity(int(holders)) if holders else 0, exact, near)

    def _rarity(self, holders: int) -> float:
        # BM25's, as if there were a few more memories: among three, a word in all three is not yet a common one.
        return log(1 + (self._count + 10 - holders + 0.5) / (holders + 0.5))

    def _shortlist(self, size: int) -> Ids:
        """The best by meaning and the best by words and time, with the lines around the strongest of them."""
        rough = np.zeros(len(self._among), np.float32)
        for term in self._known:
            rough += term.exact * np.float32(WEIGHTS["keywords_around"] * term.weight / self._known_weight())
        for code in self._codes:
            rough += code * np.float32(WEIGHTS["code"])
        if self._period:
            first, last = (day.toordinal() for day in self._period)
            within = (self._traits["day"] >= first) & (self._traits["day"] <= last + 3) & self._among
            rough += within * np.float32(WEIGHTS["period"])
        ids = np.flatnonzero(rough > 0.5 * rough.max())
        if len(ids) > 3 * size:
            ids = ids[np.argpartition(-rough[ids], 3 * size)[: 3 * size]]
        if self._vector is not None:
            nearest, cosines = self._index.vectors.nearest(self._vector, self._among, size)
            self._cosines[nearest] = cosines
            ids = np.union1d(ids, nearest)
        elif len(ids) < size:
            ids = np.union1d(ids, np.flatnonzero(rough > 0)[-size:])
        alone = rough[ids] + (WEIGHTS["meaning"] + WEIGHTS["meaning_around"]) * self._cosine(ids)
        ids = ids[np.argsort(-alone)[: size // 2]]
        return np.unique(np.concatenate([ids, *self._around(ids[: size // 5], 2).values()]))

    def _around(self, ids: Ids, reach: int) -> dict[int, Ids]:
        """The line at each distance. Where a conversation ends, or there is none, the last one reached stands in."""
        follows, around = self._traits["follows"], {0: ids}
        for step in range(1, reach + 1):
            before, after = around[1 - step], around[step - 1]
            around[-step] = before - (follows[before] & self._among[before - 1])
            around[step] = after + (follows[after + 1] & self._among[after + 1])
        return around

    def _parts(self, ids: Ids) -> dict[str, Scores]:
        traits, around = self._traits, self._around(ids, REACH)
        cosine = dict(zip(around, self._cosine(np.stack(list(around.values()))), strict=True))
        asked = np.where(traits["asks"][around[-1]], cosine[-1], cosine[0])
        nearby = np.max(list(cosine.values()), axis=0)
        own, carried = self._keywords(around)
        in_conversation = around[-1] != around[1]
        signals = {
            "meaning": cosine[0],
            "meaning_around": 0.35 * asked + 0.2 * cosine[1] + 0.1 * cosine[-2] + 0.35 * nearby,
            "keywords": own,
            "keywords_around": carried,
            "code": np.mean([code[ids] for code in self._codes], axis=0) if self._codes else 0,
            "speaker": self._speaker[ids] & in_conversation,
            "period": self._closeness(traits["day"][ids]),
            "tells_time": traits["tells_time"][ids] & asks_time(self._query) & in_conversation,
            "opens": around[-1] == ids,
            "names": np.where(in_conversation, traits["names"][ids], 1),
            "pinned": traits["pinned"][ids],
            "recent": np.exp(np.minimum(traits["day"][ids] - self._today.toordinal(), 0) / 365),
        }
        zero = np.zeros(len(ids), np.float32)
        return {name: zero + signal * np.float32(WEIGHTS[name] / SCALE) for name, signal in signals.items()}

    def _keywords(self, around: dict[int, Ids]) -> tuple[Scores, Scores]:
        lines = np.stack(list(around.values()))
        carry = np.array([CARRY.get(distance, 0.3) for distance in around], np.float32)[:, None]
        brevity = 1 / (0.85 + 0.15 * np.minimum(self._traits["length"][lines], 60) / 12)
        own, carried = np.zeros((2, lines.shape[1]), np.float32)
        for term in self._known:
            held = term.weight * term.strength(lines) * brevity
            own += held[0]
            carried += (held * carry).max(axis=0)
        # Against the best match, but one chance word of a long question does not become a full match.
        whole = np.float32(np.sqrt(carried.max(initial=0) * self._known_weight()) or 1)
        return own / whole, carried / whole

    def _known_weight(self) -> float:
        return sum(term.weight for term in self._known)

    def _share(self, ids: Ids) -> Scores:
        unknown = sum(not term.weight for term in self._terms.values()) * self._rarity(1)
        held = sum((term.weight * term.strength(ids) for term in self._known), np.zeros(len(ids), np.float32))
        return held / np.float32(self._known_weight() + unknown or 1)

    def _closeness(self, days: Ids) -> Scores | int:
        """1 within the period asked about, fading slowly after it: things are told some days after they happen."""
        if not self._period:
            return 0
        first, last = (day.toordinal() for day in self._period)
        away = np.maximum((days - last) / 7, (first - days) / 2).clip(0)
        return np.where(away < 5, np.exp(-away), 0).astype(np.float32)

    def _has_vector(self, ids: Ids) -> Mask:
        found: Mask = self._traits["has_vector"][ids] & (self._vector is not None)
        return found

    def _cosine(self, ids: Ids) -> Scores:
        missing = np.unique(ids[np.isnan(self._cosines[ids]) & self._has_vector(ids)])
        if len(missing) and self._vector is not None:
            self._cosines[missing] = np.einsum("ij,j", self._index.vectors.get(missing), self._vector)
        return np.nan_to_num(self._cosines[ids])

    def _relevant(self, ids: Ids, cosines: Scores, shares: Scores) -> Mask:
        evidence = np.where(self._has_vector(ids), cosines + 0.5 * shares >= 0.45, shares >= 0.3)
        has_code = np.logical_or.reduce([code[ids] for code in self._codes]) if self._codes else False
        other_code = self._traits["has_code"][ids] & bool(self._codes)
        # A question about Globex is not answered by the same fact about someone else.
        named = [self._terms[n] for n in words.names(re.sub(r"^\W*\w+", "", self._query)) if n in self._terms]
        has_name = np.logical_or.reduce([term.exact[ids] for term in named]) if named else True
        found: Mask = has_code | (evidence & ~other_code & (has_name | (self._traits["names"][ids] == 0)))
        return found
