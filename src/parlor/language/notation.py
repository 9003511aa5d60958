"""The notation that the grammar is written in, and matching words against it.

``a b`` is a sequence, ``a|b`` a choice, ``[a]`` optional and ``{a}`` repeated any number of times.
``<rule>`` is another rule, and ``<slot:rule>`` also keeps the words that the rule matched.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from parlor.language.words import UNKNOWN, Words, as_sounded


@dataclass(frozen=True)
class Choice:
    options: tuple[tuple["Part", ...], ...]
    repeat: str = ""
    """How often it occurs, as in a regular expression: once, ``?`` or ``*``."""


@dataclass(frozen=True)
class Rule:
    name: str
    slot: str


Part = str | Choice | Rule
Slots = dict[str, Words]

_REPEATS = {"(": "", "[": "?", "{": "*"}
_FIRST_CODE = 0x100


def _read(tokens: Iterator[str], repeat: str = "") -> Choice:
    options: list[list[Part]] = [[]]
    for token in tokens:
        if token in ")]}":
            break
        if token == "|":
            options.append([])
        elif token in _REPEATS:
            options[-1].append(_read(tokens, _REPEATS[token]))
        elif token.startswith("<"):
            slot, _, name = token[1:-1].rpartition(":")
            options[-1].append(Rule(name, slot))
        else:
            options[-1].append(token)
    return Choice(tuple(map(tuple, options)), repeat)


def _words_in(part: Part) -> Iterator[str]:
    if isinstance(part, str):
        yield from as_sounded(part)
    elif isinstance(part, Choice):
        for option in part.options:
            for inner in option:
                yield from _words_in(inner)


_REMEMBERED = 10_000
"""Players say the same few thousand things."""


class Grammar:
    """Named rules. Each word becomes one character, so that a rule is a short regular expression."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        self.rules = {
            name: _read(iter(regex.findall(r"<[\w:]+>|[\w']+|\S", text)))
            for name, text in rules.items()
        }
        used = {word for rule in self.rules.values() for word in _words_in(rule)}
        self.vocabulary: Words = (UNKNOWN, *sorted(used - {UNKNOWN}))
        self._codes = {word: chr(_FIRST_CODE + n) for n, word in enumerate(self.vocabulary)}
        self._pattern = cache(lambda name: regex.compile(self._source(self.rules[name])))
        self.match = lru_cache(_REMEMBERED)(self._match)

    def knows(self, word: str) -> bool:
        return word in self._codes

    def _match(self, rule: str, words: Words) -> Slots | None:
        """The slots that are filled if ``words`` are exactly one ``rule``."""
        found = self._pattern(rule).fullmatch(self._encode(words))
        if found is None:
            return None
        filled = (slot for slot, text in found.groupdict().items() if text)
        return {slot: words[slice(*found.span(slot))] for slot in filled}

    def begins(self, rule: str, words: Words) -> bool:
        """Whether ``words`` are one ``rule``, or would be with more words."""
        return self._pattern(rule).fullmatch(self._encode(words), partial=True) is not None

    def find(self, rule: str, words: Words) -> list[tuple[int, int]]:
        """Where each ``rule`` among ``words`` starts and stops."""
        return [found.span() for found in self._pattern(rule).finditer(self._encode(words))]

    def _encode(self, words: Words) -> str:
        return "".join([self._codes.get(word, chr(_FIRST_CODE)) for word in words])

    def _source(self, part: Part) -> str:
        if isinstance(part, str):
            return self._encode(as_sounded(part))
        if isinstance(part, Rule):
            inner = self._source(self.rules[part.name])
            return f"(?P<{part.slot}>{inner})" if part.slot else inner
        options = ["".join(map(self._source, option)) for option in part.options]
        singles = "".join(option for option in options if len(option) == 1)
        longer = [option for option in options if len(option) != 1]
        return f"(?:{'|'.join(longer + ([f'[{singles}]'] if singles else []))}){part.repeat}"
