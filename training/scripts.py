"""What the synthetic voices say: sentences drawn from the grammar, and talk that is not in it.

A script spells the letter a as "eigh", so that a bare "a" is always the article.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from parlor.language.commands import TOPICS, Command, Topic
from parlor.language.grammar import GRAMMAR
from parlor.language.help import COMMANDS
from parlor.language.notation import Choice, Grammar, Part, Rule
from parlor.language.words import (
    FIDE_FILES,
    NATO_FILES,
    PLAIN_FILES,
    PLAIN_PIECES,
    PLAIN_RANKS,
    UNKNOWN,
    Words,
    as_sounded,
)

FORTUNES = Path("/usr/share/games/fortunes")
_TOPICS = "fortunes people platitudes wisdom work food education literature kids sports love"

# Sentences that come close to a move or a command without being one.
_TABLE_TALK = Grammar(
    {
        "piece": "pawn | knight | bishop | rook | queen | king",
        "square": "(eigh | b | c | d | e | f | g | h) (" + "|".join(PLAIN_RANKS) + ")",
        "move": "<square> | <piece> [to | takes] <square>",
        "who": "he | she | you | they | my brother | everybody | nobody | the book | grandpa",
        "quality": """good | terrible | risky | better | too slow | a mistake | hanging | strong
            | interesting | trapped | winning | lost | silly | safe | pinned | stuck""",
        "when": """yesterday | earlier | last time | tomorrow | later | before | tonight | already
            | first | next week | on sunday | once | anyway | either""",
        "talk": """(not | never | don't | don't play | do not play | definitely not | no not) <move>
            | i (can't | won't | didn't | shouldn't | wouldn't | never | cannot) (play | say | see) <move>
            | (maybe | perhaps | possibly | probably | what about | how about | why not | what if) <move>
            | (should | could | can | shall | did) i (play | try | have played) <move>
            | (if | after | suppose | unless | when | because) <move> [then <move> | i lose | it's over]
            | <move> (is | was | looks | seems | would be | might be | isn't) <quality>
            | <move> or <move> | (is | was) <move> <quality>
            | i (was | am) (thinking about | looking at | considering | afraid of) <move>
            | i wonder (if | whether) <move> works
            | <who> (played | missed | likes | expects | said | had | saw) <move> [<when>]
            | (my | your | that | his | the) <piece> (is | was | looks) <quality>
            | (nice | lovely | poor | oh my | there goes my | watch the | i hate that) <piece>
            | <who> (should | would | might | will not | didn't | won't) (resign | castle | draw | take) [<when>]
            | (it | that | this | she) takes (ages | time | a while | practice | two | so long | courage)
            | (take | taking) (care | a seat | your time | a break | it easy | a look | turns)
            | (see | be) (you | there | here | back | home | ready | me) [at | by] [eight | four | six | two] [<when>]
            | [the day | just | right | long | never] before [that | dinner | you go | long]
            | (it's | that's | what) a (two | four | five | one | six) (hour | day | star | way) (trip | job | thing)
            | (good | last | late at | all | what a) night [then | folks | dear]
            | (draw | check) (the curtains | a picture | the oven | your phone | a line | this out)
            | (help | time) (yourself | for tea | is coming | flies | to go | him out | for bed)
            | (a sand | an old | the bouncy | a big stone) castle [<when>]
            | (wait | hold on | hang on | one | just a | give me a) (a minute | moment | sec | a bit)
            | (hmm | um | oh | ah | wow | ouch | ugh | huh | hey | phew | oh dear | oh no | aha | ha ha
                | damn | hello | really | nice | great | gosh | indeed | easy | beautiful | even
                | baby | defy | deform | before | decent | effort | agent | beaten | seafood | evil)
            | (let me | i have to | i need to | trying to) (think | look | concentrate | count)
            | (well | nicely | badly) (played | done | spotted) | (good | nice | bad) (game | move | luck | one)""",
        "club_talk": """(the bus | the rain | my watch | nobody | it) (won't | can't | didn't)
                (stop | start | slow down)
            | <who> (sat down | stood up | woke up | went home | fell asleep | paused | left) [<when>]
            | (lay | clear | book | wipe | under | on) the (table | shelf | stairs | sofa | bench)
            | (about | nearly | only | give it | in) (nine | ten | twelve | fifteen | twenty | thirty)
                (people | pounds | years | miles | minutes | percent)
            | (it's | getting | too | awfully) (dark | light | quiet | late | loud | cold) [outside | in here]
            | (next | last | this) (week | door | time | summer | train | question)
            | (shop | top | stock | stuff | step | speak | pick | beak | mint | print | master | lower
                | agenda | against | park | duck | like | text | stable | label | ship | paws | remove)
            | (where is | where are | what's on) (the remote | my glasses | the telly | the kids | dinner)
            | (play | playing) (outside | the piano | some music | nicely | football | with the dog)""",
    }
)


def labels(script: str) -> Words:
    """What the recogniser should hear: the grammar's words, and one `UNKNOWN` for a run of others."""
    heard: list[str] = []
    for written in re.findall(r"[a-z']+", script.lower()):
        for word in as_sounded("the" if written == "a" else written):
            if GRAMMAR.knows(word):
                heard.append(word)
            elif heard[-1:] != [UNKNOWN]:
                heard.append(UNKNOWN)
    return tuple(heard)


def draw(grammar: Grammar, part: Part, rng: random.Random, chatty: float) -> Iterator[str]:
    """Random words that match ``part``. ``chatty`` is the chance of saying an optional part."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, Rule):
        for word in draw(grammar, grammar.rules[part.name], rng, chatty):
            yield "eigh" if (part.name, word) == ("file", "a") else word
    elif isinstance(part, Choice) and (not part.repeat or rng.random() < chatty):
        for inner in rng.choice(part.options):
            yield from draw(grammar, inner, rng, chatty)


def everyday_move(rng: random.Random) -> str:
    """One of the few wordings that most moves are made in, with the hard letters most often."""
    letters = rng.choices([PLAIN_FILES, NATO_FILES, FIDE_FILES], [82, 11, 7])[0]

    def file() -> str:
        letter = rng.choices(letters, [4, 6, 4, 6, 6, 3, 5, 3])[0]
        return "eigh" if letter == "a" else letter

    def square() -> str:
        return f"{file()} {rng.choice(PLAIN_RANKS)}"

    piece, link = rng.choice(PLAIN_PIECES), rng.choices(["", "to", "takes"], [4, 4, 2])[0]
    forms = {
        square(): 17,
        f"{piece} {link} {square()}": 48,
        f"{square()} {link} {square()}": 15,
        f"{piece} {rng.choice([file(), file(), rng.choice(PLAIN_RANKS), square()])} {link} {square()}": 6,
        f"{file()} takes {square()}": 3,
        f"{piece} takes {rng.choice(['', *PLAIN_PIECES[:5]])}": 4,
        f"{square()} {rng.choice(PLAIN_PIECES[1:5])}": 3,
        f"{rng.choice(['castle', 'castles'])} {rng.choice(['kingside', 'queenside', 'long', 'short', ''])}": 4,
    }
    move = rng.choices(list(forms), list(forms.values()))[0]
    return " ".join(f"{move} {rng.choices(['', 'check', 'checkmate'], [92, 7, 1])[0]}".split())


def half_a_move(rng: random.Random) -> str:
    """What somebody says before stopping to think of the square."""
    while True:
        words = everyday_move(rng).split()
        if len(words) > 2 and words[-1] in PLAIN_RANKS:
            return " ".join(words[:-2]) + rng.choice(["", ",", "."])


def suggested(commands: Iterable[Command]) -> list[str]:
    def square(found: re.Match[str]) -> str:
        return f"{found[1]} {PLAIN_RANKS[int(found[2]) - 1]}"

    says = (say.lower() for command in commands for say in COMMANDS[command][1])
    return [re.sub(r"([b-h])([1-8])", square, say) for say in says]


def answer_or_command(rng: random.Random) -> str:
    """The wordings that Parlor itself suggests, and that players therefore use most."""
    answers = ["yes"] * 5 + ["no"] * 3 + ["first", "second", "ready"] * 2 + ["yeah", "i'm ready"]
    answers += ["the first one", "the second one", "yes please", "no thanks", "cancel"]
    commands = [*suggested(TOPICS[Topic.GAME]), "offer a draw"]
    return rng.choice(rng.choices([answers, commands], [1, 2])[0]) + rng.choice([".", ".", "", "!"])


def table_talk(rng: random.Random) -> str:
    return " ".join(draw(_TABLE_TALK, Rule("talk", ""), rng, 0.5))


@cache
def room_talk() -> list[str]:
    """Short stretches of ordinary English, from Debian's fortune files."""
    text = " ".join((FORTUNES / topic).read_text("latin-1") for topic in _TOPICS.split())
    stretches = (" ".join(part.split()) for part in re.split(r"[.?!,;:%\"]|--", text))
    return sorted(
        {s.lower() for s in stretches if re.fullmatch(r"([A-Za-z]?[a-z']+ |I ){1,7}[a-z]+", s)}
    )


@cache
def _sentences_by_word() -> dict[str, list[str]]:
    rng, found = random.Random(0), defaultdict(list)
    for rule in [*Command, *[Command.FIND_GAME] * 8, *["said_move"] * 8] * 400:
        words = list(draw(GRAMMAR, Rule(rule, ""), rng, rng.uniform(0.2, 0.7)))
        for word in labels(" ".join(words)) if len(words) <= 8 else ():
            found[word].append(" ".join(words))
    return found


class Scripts:
    """An endless, seeded supply of scripts that gives every word of the grammar its turn."""

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)
        self._said: Counter[str] = Counter()

    def __next__(self) -> str:
        rng = self._rng
        move = everyday_move(rng)
        kinds = {
            lambda: move: 36,
            lambda: ", ".join(move.split()): 4,
            lambda: self._rarest("move"): 10,
            lambda: f"{self._rarest('lead')} {move}": 5,
            lambda: f"{move} {self._rarest('closer')}": 2,
            lambda: f"{rng.choice(['um', 'uh', 'er', 'hmm'])}{rng.choice(['', ','])} {move}": 2,
            lambda: (
                f"{rng.choice(['', everyday_move(rng)])} {self._rarest('correction')} {move}"
            ): 4,
            lambda: self._rarest(rng.choice([*TOPICS[Topic.GAME], Topic.GAME])): 13,
            lambda: self._rarest(rng.choice(["yes", "no", "pick", "correction"])): 2,
            lambda: rng.choice(["yes", "no", "no", "first", "second", "resign", "draw", "help"]): 2,
            lambda: table_talk(rng): 10,
            lambda: rng.choice(room_talk()): 10,
        }
        script = rng.choices(list(kinds), list(kinds.values()))[0]().strip()
        self._said.update(labels(script))
        return script + rng.choices([".", "", "!", "?", ","], [45, 35, 6, 6, 8])[0]

    def errand(self) -> str:
        """What is said between moves and between games, and talk that shares its words."""
        rng = self._rng
        commands = [command for command in Command if command not in TOPICS[Topic.GAME]]
        kinds: dict[Callable[[], str], int] = {
            self._with_the_rarest_word: 48,
            lambda: rng.choice(suggested(Command)): 22,
            lambda: self._rarest(rng.choice(commands)): 6,
            lambda: self._rarest(rng.choice([Command.FIND_GAME, Command.SIT, Command.POSITION])): 6,
            lambda: f"premove {everyday_move(rng)}": 3,
            lambda: rng.choice(["light", "dark", "yes", "no", "stop", "again", "next", "back"]): 5,
            lambda: " ".join(draw(_TABLE_TALK, Rule("club_talk", ""), rng, 0.5)): 7,
            lambda: rng.choice(room_talk()): 3,
        }
        script = rng.choices(list(kinds), list(kinds.values()))[0]().strip()
        self._said.update(labels(script))
        return script + rng.choices([".", "", "!", "?"], [50, 35, 8, 7])[0]

    def _with_the_rarest_word(self) -> str:
        sentences = _sentences_by_word()
        return self._rng.choice(sentences[min(sentences, key=self._said.__getitem__)])

    def _rarest(self, rule: str) -> str:
        """Of a few sentences that match ``rule``, the one whose words have been heard least."""
        rng = self._rng
        drawn = [
            list(draw(GRAMMAR, Rule(rule, ""), rng, rng.uniform(0.1, 0.6)))
            for _ in range(rng.choice([2, 8]))
        ]
        short = [words for words in drawn if 0 < len(words) <= 8]
        if not short:
            return self._rarest(rule)

        def novelty(words: list[str]) -> float:
            return sum(1 / (3 + self._said[w]) for w in labels(" ".join(words))) / (2 + len(words))

        return " ".join(max(short, key=novelty))
