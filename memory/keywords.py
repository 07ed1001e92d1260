"""An in-process inverted index: which memories hold a word, a form of it, or a code."""

from array import array
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from memory.vectors import Mask
from memory.words import base_form, stem


class Keywords:
    """Words are kept as written and stemmed only when asked for, by the rules of the question's language."""

    def __init__(self) -> None:
        self._postings: dict[str, array[int]] = {}
        self._by_start: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)

    def add(self, memory_id: int, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in self._postings:
                self._postings[key] = array("i")
                if key.isalpha():
                    self._by_start[base_form(key)[:2]].append((base_form(key), key))
            self._postings[key].append(memory_id)

    def keep_only(self, alive: Mask) -> None:
        """Drop the words that no living memory holds."""
        self._postings = {key: ids for key, ids in self._postings.items() if alive[ids[0]] or alive[ids].any()}
        for known in self._by_start.values():
            known[:] = [(base, word) for base, word in known if word in self._postings]

    def holding(self, keys: Iterable[str], among: Mask) -> Mask:
        found = np.zeros(len(among), bool)
        for key in keys:
            if key in self._postings:
                found[np.array(self._postings[key], np.intp)] = True
        return found & among

    def forms(self, word: str, languages: list[str]) -> tuple[set[str], set[str]]:
        """The known words with the same stem, and those whose stem only begins alike (`photo`, `photography`)."""
        same, related = {word}, set()
        for language in languages if word.isalpha() else ():
            wanted = stem(word, language)
            start = wanted[: min(max(len(wanted) - 1, 2), 4)]
            for base, known in self._by_start.get(wanted[:2], ()):
                if base.startswith(start):
                    short, long = sorted((wanted, stem(known, language)), key=len)
                    if short == long:
                        same.add(known)
                    elif len(short) >= 4 and long.startswith(short):
                        related.add(known)
        return same, related - same
