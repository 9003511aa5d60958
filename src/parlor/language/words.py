"""The words of chess, and the other ways in which people and transcribers spell them."""

from typing import Final

import chess

Words = tuple[str, ...]

UNKNOWN: Final = "*"
"""Stands for any word that the grammar does not use."""

PLAIN_FILES: Final = ("a", "b", "c", "d", "e", "f", "g", "h")
NATO_FILES: Final = ("alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel")
FIDE_FILES: Final = ("anna", "bella", "cesar", "david", "eva", "felix", "gustav", "hector")
PLAIN_RANKS: Final = ("one", "two", "three", "four", "five", "six", "seven", "eight")
GERMAN_RANKS: Final = ("eins", "zwei", "drei", "vier", "funf", "sechs", "sieben", "acht")
ORDINALS: Final = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
PLAIN_PIECES: Final = ("pawn", "knight", "bishop", "rook", "queen", "king")
GERMAN_PIECES: Final = ("bauer", "springer", "laufer", "turm", "dame", "konig")


def _numbered(*series: Words, start: int = 0) -> dict[str, int]:
    return {word: number for words in series for number, word in enumerate(words, start)}


FILES: Final = _numbered(PLAIN_FILES, NATO_FILES, FIDE_FILES)
RANKS: Final = _numbered(PLAIN_RANKS, GERMAN_RANKS)
NTH: Final = _numbered(ORDINALS)
_TEENS: Final = ("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen")
NUMBERS: Final = _numbered(
    ("zero", *PLAIN_RANKS, "nine", "ten", *_TEENS, "seventeen", "eighteen", "nineteen", "twenty")
) | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
PIECES: Final = _numbered(PLAIN_PIECES, GERMAN_PIECES, start=chess.PAWN) | {
    "horse": chess.KNIGHT,
    "tower": chess.ROOK,
}

# Spellings of one sound, and plurals that change no meaning. The recogniser learns each as one word.
_HOMOPHONES: Final = {
    "a": "eigh",
    "b": "be bee",
    "c": "see sea",
    "d": "dee",
    "e": "ee",
    "f": "ef eff",
    "g": "gee",
    "h": "aitch haitch",
    "one": "won",
    "two": "too",
    "four": "for fore",
    "eight": "ate",
    "knight": "night knights",
    "pawn": "pawns",
    "bishop": "bishops",
    "rook": "rooks",
    "white": "white's whites",
    "black": "black's blacks",
    "opponent": "opponent's opponents",
    "mate": "mates",
    "minutes": "minute",
    "puzzle": "puzzles",
    "drill": "drills",
    "cesar": "caesar",
    "um": "uh er erm ah hmm",
    "no": "know",
    "right": "write",
    "wait": "weight",
    "check": "cheque czech",
    "here": "hear",
    "whose": "who's",
    "peek": "peak",
    "parlor": "parlour",
    "colours": "colors",
    "analyse": "analyze",
    "practise": "practice",
}

# What typists and transcribers write for a word, and rarer words that mean the same.
_SPELLINGS: Final = {
    "a": "ay aye eh eighty",
    "b": "bea",
    "c": "cee si",
    "d": "de di",
    "e": "ea",
    "g": "jee ji",
    "h": "each age aych ache etch",
    "alpha": "alfa",
    "charlie": "charley",
    "echo": "eco ecko",
    "foxtrot": "fox",
    "golf": "gulf",
    "anna": "ana",
    "bella": "bela berta",
    "cesar": "ceasar casar",
    "david": "dora",
    "eva": "emil",
    "gustav": "gustaf gustave",
    "hector": "hektor heinrich",
    "zero": "0",
    "nine": "9",
    "one": "1 wan juan",
    "two": "2 tu",
    "three": "3 tree free",
    "four": "4 fower foor",
    "five": "5 fife hive",
    "six": "6 sicks sics sex sick",
    "seven": "7",
    "eight": "8 ait",
    "colours": "colour color",
    "seconds": "secs",
    "minutes": "min mins",
    "blindfold": "blindfolded blind",
    "computer": "bot engine",
    "zwei": "zwo",
    "funf": "fuenf",
    "first": "1st",
    "second": "2nd",
    "third": "3rd",
    "fourth": "4th",
    "fifth": "5th",
    "sixth": "6th",
    "seventh": "7th",
    "eighth": "8th",
    "king": "k",
    "pawn": "p pond prawn porn pon paun palm pone ponds pawned spawn peon",
    "knight": "n nite nights knite nigh",
    "bishop": "bishup runner elephant elefant",
    "rook": "r rock ruck rouk rooke brook brooke roque root route",
    "queen": "q quean quin quinn lady",
    "horse": "horsey pony jumper",
    "laufer": "laeufer",
    "konig": "koenig",
    "schlagt": "schlaegt nimmt",
    "takes": "x tanks tax text kills grabs hits beats times snatches",
    "take": "kill eat grab beat",
    "castle": "cassel kassel castel",
    "castles": "cassels",
    "short": "kurze kurz kleine little",
    "long": "lange lang grosse large",
    "castling": "rochade rokade",
    "to": "nach onto into towards",
    "on": "auf",
    "check": "schach",
    "mate": "matt",
    "passant": "passent pasant passe passante passon",
    "okay": "ok hey",
    "yeah": "yep yup ya",
    "um": "umm uhh uhm hm hmmm mm mmm ehm eeh ahh err",
    "please": "pls plz kindly",
    "thanks": "thx cheers",
    "oops": "whoops",
    "promote": "promoting promoted",
    "underpromote": "underpromotes underpromotion underpromoting",
    "put": "place set drop",
    "bring": "slide swing lift shift send pull jump centralize centralise reroute return tuck step run",
    "goes": "jumps hops slides steps comes drops retreats advances returns swings runs pushes",
    "develop": "fianchetto",
    "resign": "resigning resigns forfeit",
    "repeat": "recap",
    "clock": "clocks timer",
    "commands": "command instructions",
    "decline": "refuse declining",
    "declined": "refused rejected denied",
    "offer": "suggest",
    "offering": "proposing",
    "accept": "except",
    "i'll": "ill",
    "i'm": "im",
    "i'd": "id",
    "let's": "lets",
    "what's": "whats",
    "don't": "dont",
    "queen's": "queens",
    "king's": "kings",
}

# One written word that stands for several.
_JOINED: Final = {
    "before": "b four",
    "befour": "b four",
    "kingside": "king side",
    "queenside": "queen side",
    "checkmate": "check mate",
    "schachmatt": "check mate",
    "takeback": "take back",
    "nevermind": "never mind",
    "alright": "all right",
    "enpassant": "en passant",
    "ep": "en passant",
    "wanna": "want to",
    "rookie": "rook e",
    "ampersand": "en passant",
    "onpassant": "en passant",
}

_SAME_AS: Final[dict[str, Words]] = {
    other: (word,)
    for table in (_HOMOPHONES, _SPELLINGS)
    for word, others in table.items()
    for other in others.split()
} | {joined: tuple(words.split()) for joined, words in _JOINED.items()}

_SOUNDS_AS: Final[dict[str, Words]] = {
    other: _SAME_AS[other]
    for other in (*" ".join(_HOMOPHONES.values()).split(), "kingside", "queenside", "checkmate")
} | {"alright": _SAME_AS["alright"]}


def as_written(word: str) -> Words:
    """The grammar's spelling of a lower-case word from a keyboard or a transcript."""
    return _SAME_AS.get(word, (word,))


def as_sounded(word: str) -> Words:
    """The grammar's spelling of a word that is known to be spelled as it was said."""
    return _SOUNDS_AS.get(word, (word,))
