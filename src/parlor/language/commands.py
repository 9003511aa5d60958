"""The part of the grammar that is not moves: what a player can ask for, and where each counts."""

from enum import StrEnum
from typing import Final

from parlor.language.words import NUMBERS


class Command(StrEnum):
    RESIGN = "resign"
    OFFER_DRAW = "offer_draw"
    ACCEPT_DRAW = "accept_draw"
    DECLINE_DRAW = "decline_draw"
    TAKEBACK = "takeback"
    ABORT = "abort"
    REPEAT_LAST = "repeat_last"
    REPEAT_MOVES = "repeat_moves"
    CLOCK = "clock"
    TURN = "turn"
    POSITION = "position"
    HELP = "help"

    PREMOVE = "premove"
    CANCEL_PREMOVE = "cancel_premove"
    PEEK = "peek"
    HINT = "hint"
    BERSERK = "berserk"
    CLAIM = "claim"

    STOP = "stop"
    AGAIN = "again"
    FASTER = "faster"
    SLOWER = "slower"
    SLEEP = "sleep"
    WAKE = "wake"

    REMATCH = "rematch"
    FORWARD = "forward"
    BACKWARD = "backward"
    TO_START = "to_start"
    TO_END = "to_end"
    TO_MOVE = "to_move"
    ANALYSE = "analyse"
    RETRY = "retry"

    KEEP_SCORE = "keep_score"
    FIND_GAME = "find_game"
    STOP_LOOKING = "stop_looking"
    ACCEPT_CHALLENGE = "accept_challenge"
    DECLINE_CHALLENGE = "decline_challenge"
    DRILL = "drill"
    PUZZLES = "puzzles"
    ENTER_ROOM = "enter_room"
    JOIN_ARENA = "join_arena"
    GO_HOME = "go_home"

    WHO = "who"
    SIT = "sit"
    STAND = "stand"
    WATCH = "watch"
    STANDINGS = "standings"
    PAUSE = "pause"
    WITHDRAW = "withdraw"

    SKIP = "skip"
    ANSWER = "answer"


class Topic(StrEnum):
    """Commands that count together. Elsewhere the same words are only talk."""

    GAME = "game_topic"
    EXTRAS = "extras_topic"
    VOICE = "voice_topic"
    WAKING = "waking_topic"
    REPLAY = "replay_topic"
    CLUB = "club_topic"
    COMPANY = "company_topic"
    SKIPPING = "skipping_topic"
    ANSWERS = "answers_topic"


OPEN_ENDED: Final = (Command.FIND_GAME, Command.SIT, Command.TO_MOVE, Command.KEEP_SCORE)
"""After a pause, these may still get another detail."""

_PARTS: Final = {
    "tell": """(tell | give | read | show) [me | us] [out | back] | repeat | say | read (out | back)
        | list | remind me [of]""",
    "what": "what's | what (is | was | are | were) | <tell>",
    "draw": "[<a> | your | this] draw [offer] | (the | your) offer",
    # A request for something harmless may put these words around its subject in any order.
    "request": """what | what's | how | how's | tell | read | show | say | repeat | give | list
        | describe | remind | (can | could | may) (i | you) | i (want | need) | i'd like | let me""",
    "about": """{the | my | your | me | us | i | you | we | is | are | was | were | do | does | have
        | has | got | to | of | on | in | out | all | again | so far | much | left | there | hear
        | know | see | get | what | that | current | whole | full | this | game | opponent | he | she
        | they | white | black | both | still | remaining | played | been | right now | just
        | made | back | tell | read | a | list | can | use | available | voice | like | look | looks}""",
    "them": "you | he | she | they | [my | the] opponent | white | black | the computer",
    "number": "|".join(NUMBERS),
    "tens": "twenty | thirty | forty | fifty | sixty",
    "owner": "my | your | his | her | their | white | black | white's | black's | <opponent>",
    "whose_pieces": "[the] <owner:owner> | (my | the) <owner:opponent>",
    "opponent": "opponent's",
    "few": "few",
    "kinds": "pawns | knights | bishops | rooks | queen's | <piece>",
    "place": """[[the] square] <at_file:file> <at_rank:rank> | [the] <at_file:file> file
        | file <at_file:file> | [the] <at_rank:nth> rank | rank <at_rank:rank>""",
    "mode": "easy | blindfold | board",
    "color": "white | black",
    "rival": "computer | lichess",
    "rating": "rated | unrated | casual",
    "pace": """<minutes:number> (minutes | minute) [each]
            [(plus | and | with) <increment:number> [seconds] [increment]]
        | <minutes:number> plus <increment:number> | <untimed:untimed>""",
    "untimed": "[with] no clock | without <a> clock",
    "term": """[in] <mode:mode> [mode] | [for] <pace> | [against | on] [the] <rival:rival>
        | [at | on] level <level:number> | (as | is | with) <color:color> | <rated:rating>
        | [<a>] game [of] | chess""",
    "exercise": """square <which_drill:colours> | <which_drill:colours> | knight <which_drill:routes>
        | <which_drill:follow> <a> game | [find] <which_drill:mate> in <number:one_or_two>""",
    "colours": "colours",
    "routes": "routes",
    "follow": "follow",
    "mate": "mate | mates",
    "one_or_two": "one | two",
    "shade": "light | dark | white | black",
    "squares": "<file> <rank> {[then | and | to] <file> <rank>}",
    "empty": "nothing | empty",
    "polite": """okay | so | well | alright | yeah | please | sorry | oh | fine | sure | now | i think
        | can you | could you | would you | good game | yes | i guess | just | right | parlor""",
}

_GAME: Final = {
    Command.RESIGN: """[<will>] (resign | give up | surrender | concede) [the | this] [game]
        | (you win | that's it | i'm done) i (resign | give up)""",
    Command.OFFER_DRAW: """[<will>] (offer | offering | propose | request | ask for | claim)
            [you | my opponent] [<a>] draw
        | [(would you like | do you want | want | how about | what about | fancy) <a>] draw [offer]
        | (would | will | do) you (accept | take | agree to) <a> draw
        | (let's | (shall | can) we) (draw | call it <a> draw | agree [to | on] <a> draw)
        | call it <a> draw | are you happy with <a> draw""",
    Command.ACCEPT_DRAW: """[<will>] (accept [<draw>] | (take | agree [to]) <draw>)
        | (draw | offer) (accepted | agreed) | yes [to] <draw>
        | [<a>] draw (it is | is (fine | okay))""",
    Command.DECLINE_DRAW: """[no] [thanks] [<will>] (decline | reject) [<draw>]
        | (draw | offer) declined | no [thanks] [to] <draw>
        | [no] i (don't | do not) (accept [<draw>] | want <draw>)
        | [no [draw]] [thanks] [<will>] (play on | keep playing)""",
    Command.TAKEBACK: """[<will> | can i] (undo [that | it | [my | the] [last] move]
        | take ((that | it | (my | the) [last] move) back | back (that | (my | the) [last] move))
        | (ask for | request | have) <a> take back) | take back""",
    Command.ABORT: "[<will>] abort [the | this] [game]",
    Command.REPEAT_LAST: """[<what>] [the | your | their | his | her | [my | the] opponent]
            (last | previous) move [again]
        | repeat [that | it | [the | that | your] move | last] | say (that | it) again | say again
        | come again | what did <them> [just] (play | move | say | do)
        | what was (that | the | your) move | what was [just] played
        | <request> <about> (last | previous | that) move <about>""",
    Command.REPEAT_MOVES: """[<what>] ([the] [whole | full] move (list | history)
            | all [of] [the] moves | [the] list of moves) [so far | again]
        | <what> ([the] moves | the [whole | full] game | every move) [played] [so far | again | back]
        | [<what>] [the] last (<few:few> | <number:number>) moves
        | [the] moves so far | what moves have been played [so far]
        | <request> <about> (moves | move (list | history)) <about>""",
    Command.CLOCK: """[<what> | check] [the | my | both | [my | the] opponent] clock [time]
        | (<what> | check) (the | my | [my | the] opponent) [remaining] time [left]
        | time [left | check | remaining] | what's (on | left on) (the | my) clock
        | how (much time | long | many minutes) [do (i | we) have | have i [got] | is [there]
            | does <them> have | do <them> have] [left | remaining] [on (the | my) clock]
        | how's (my | the) (time | clock) | how am i [doing] (on | for) time
        | <request> <about> (clock | (much | my | remaining) time | time left) <about> [clock]""",
    Command.POSITION: """[<what> | describe | where are] <whose_pieces> pieces
        | (where (is | are) | where's | find) (<whose_pieces> | the) <piece:kinds>
        | (what's | what is | what piece is | what stands) (on | at) <place> | (read | describe) <place>
        | [<what> | describe] [the] [current | whole | full] [board] position
        | (<what> | describe) [the] [current | whole | full] (board | pieces)
        | where [are] [all] [the | my] pieces | <tell> where [all] (the | my) pieces are
        | what's on the board | what does the (board | position) look like
        | <request> <about> (position | board | pieces) <about> [board]""",
    Command.HELP: """[i need] [some] help [me] | what can i (say | do)
        | [<what>] [all] [the] [voice | available] commands | show [me] [the] help
        | what commands (are there | can i (use | say)) | how (do i (play | move) | does this work)
        | <request> <about> (commands | help) <about>""",
    Command.TURN: """whose (turn | move | go) [[is] it] | whose to (move | play) | who (moves | is to move)
        | is it my (turn | move | go)""",
}

_EXTRAS: Final = {
    Command.PREMOVE: "premove <move>",
    Command.CANCEL_PREMOVE: "(cancel | forget | no) [the | my | that] premove",
    Command.PEEK: "[<will> | can i] [(have | take) <a>] peek",
    Command.HINT: "[(give me | i need | i want | can i have | i'd like) <a>] hint",
    Command.BERSERK: "[<will>] [go] berserk",
    Command.CLAIM: "[<will>] claim [the] (win | victory)",
}

_VOICE: Final = {
    Command.SLEEP: "stop listening | go to sleep",
    Command.STOP: "stop [talking | reading] | be quiet | that's enough",
    Command.AGAIN: "again | once more | one more time | pardon",
    Command.FASTER: "[speak | talk] faster | speed up",
    Command.SLOWER: "[speak | talk] slower | slow down",
}

_REPLAY: Final = {
    Command.REMATCH: """[(<will> (offer | ask for) | offer | ask for | how about | i want) <a>] rematch
        | [let's] play again | [let's] [play] another game""",
    Command.FORWARD: "next [move] | [go] forward",
    Command.BACKWARD: "[go] back | previous [move]",
    Command.TO_START: "[go [back] to | from] the (start | beginning) | first move | replay [the game]",
    Command.TO_END: "[go to] the end",
    Command.TO_MOVE: "[go to] move (<number:tens> <units:rank> | <number:number>)",
    Command.ANALYSE: "analyse [the | this | my] [game] | how did i play",
    Command.RETRY: "retry [my] mistakes",
}

_CLUB: Final = {
    Command.KEEP_SCORE: "keep [the] score {<pace>} | play over the board {<pace>}",
    Command.DRILL: "[drill | practise | train] <exercise> [drill] | drills",
    Command.PUZZLES: "[<will>] [play | give me] [<a>] (puzzle | puzzles) [<mode:mode>]",
    Command.FIND_GAME: """[<will>] (play | plays | played | find [me] | start | invite) [<a>] <term> {<term>}
        | new game {<term>}""",
    Command.STOP_LOOKING: "stop (looking | searching) | cancel [the search]",
    Command.ACCEPT_CHALLENGE: "[<will>] accept [the] [challenge]",
    Command.DECLINE_CHALLENGE: "[<will>] decline [the] [challenge]",
    Command.ENTER_ROOM: "(go to | enter | join) <a> room",
    Command.JOIN_ARENA: "(go to | enter | join) the (arena | tournament)",
    Command.GO_HOME: "go home | leave [the room]",
}

_COMPANY: Final = {
    Command.WHO: "(who is | whose) (here | in the room | playing)",
    Command.SIT: "sit [down] [at table <number:number>] [(as | is | with) <color:color>]",
    Command.STAND: "(stand | get) up | leave the table",
    Command.WATCH: "watch table <number:number>",
    Command.STANDINGS: "[<what>] [the] standings",
    Command.PAUSE: "pause [the arena]",
    Command.WITHDRAW: "withdraw [from the arena]",
}

_ANSWERS: Final = {
    Command.ANSWER: """[it's] ([<a>] <shade:shade> [square] | [on] <squares:squares> | <empty:empty>
        | [<a>] [<color:color>] <piece:piece>)""",
}

TOPICS: Final = {
    Topic.GAME: _GAME,
    Topic.EXTRAS: _EXTRAS,
    Topic.VOICE: _VOICE,
    Topic.WAKING: {Command.WAKE: "wake up [parlor] | start listening"},
    Topic.REPLAY: _REPLAY,
    Topic.CLUB: _CLUB,
    Topic.COMPANY: _COMPANY,
    Topic.SKIPPING: {Command.SKIP: "skip [it] | next [one] | i don't know | i give up"},
    Topic.ANSWERS: _ANSWERS,
}


def _any_of(commands: dict[Command, str]) -> str:
    choice = " | ".join(f"<{command}:{command}>" for command in commands)
    thanks = "please | thanks | thank you | now | then | for me | to me | good game | well played"
    return f"{{<polite>}} ({choice}) {{{thanks}}}"


RULES: Final[dict[str, str]] = (
    _PARTS
    | {command: rule for commands in TOPICS.values() for command, rule in commands.items()}
    | {topic: _any_of(commands) for topic, commands in TOPICS.items()}
)
