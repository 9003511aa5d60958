"""Everything a player can say. Typed text, the recogniser, its training and the help all use it.

The notation is explained in `notation`. The recogniser knows the words that were here when it was
trained: a new word works at once when typed, and when spoken after `training/rebuild`.
"""

from enum import StrEnum
from typing import Final

from parlor.language.notation import Grammar
from parlor.language.words import FILES, NTH, PIECES, RANKS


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
    POSITION = "position"
    HELP = "help"


_MOVES: Final = {
    "file": "|".join(FILES),
    "rank": "|".join(RANKS),
    "nth": "|".join(NTH),
    "piece": "|".join(PIECES),
    "mover_kind": "<piece> | castle",
    # The recogniser writes the article as "the", to keep it apart from the file.
    "a": "a | the",
    "the": "the | my | that | this",
    "wing": "kingside | queenside | king's [side] | queen's [side]",
    "side": "<wing> | short | long | small | big",
    "target": "[[the] square] <to_file:file> <to_rank:rank>",
    "source": "<from_file:file> <from_rank:rank>",
    "line": """[the] <from_file:file> [file] | [the] <from_rank:nth> rank
        | rank <from_rank:rank> | file <from_file:file>""",
    "origin": "[from | on | at | in] <source> | (from | on) <line> | <line> | <from_rank:rank>",
    "mover": """[<the>] <piece:mover_kind> [<origin>]
        | [<the>] (<wing:wing> | <line> | <source>) <piece:piece>""",
    "subject": "<mover> | [from] <source> | <from_file:file>",
    "by": "with <mover> | from (<source> | <line>)",
    "goes": """[goes | go | moves | move] [back | up | over | down | forward | out | across]
        [to | on | in | at]""",
    "takes": """(takes | take | captures | capture | taking | eats | recapture | recaptures
        | schlagt) [back]""",
    "victim": """[the | your | that | a | his | her | their] [black | white]
        (<victim:piece> | <to_file:file> <victim:piece> | piece) | it
        | (the | your) <target> <victim:piece>""",
    "en_passant": "(en | on | in) passant | passant | in passing",
    "promotes": "promote | promotes | promotion | underpromote | under promote",
    "promotion": """[and] [<promotes> [it] [to] | equals | equal | becomes | to | make [it] | get
        | with [promotion to] | for | as] [<a>] <promotion:piece> [promotion]
        | [and] <promoting:promotes> | [and] <promotion:queening> [it]""",
    "queening": "queen | queening | queen's",
    "check": "[with | [and] [that's | it's] | giving | for] (check | checkmate | mate | double check)",
    "corner": "a | h",
    "castles": "castle | castles | castling",
    "castling": """[king | the] <castling:castles> [[on | to] [the | my] <side:side> [side]
            | with <the> <side:corner> rook]
        | [<a>] <side:side> [side] <castling:castles>""",
    "step": "[<subject>] <goes> <target> [<by>] [<en_passant:en_passant>]",
    "capture": """[<subject>] <capture:takes> [<en_passant:en_passant>] [<victim>]
        [[on | at | in | to] <target> | [on] <to_file:file>] [<by>] [<en_passant:en_passant>]""",
    "passing": """[<subject>] <en_passant:en_passant> [capture | takes] [[on | to] <target>]
        [<by>]""",
    "promoting": """[<subject>] <promoting:promotes> [<mover>] [(on | at) <target>]
        [[to] [<a>] <promotion:piece>] [(on | at) <target>]
        | [<mover> and] (make | get) <a> <promotion:piece> [(on | at) <target>]
        | <promotion:queening> <the> [<from_file:file>] pawn""",
    "checking": "<mover> [gives] <check:check> [[on | at] <target>] | <check:check> with <mover>",
    "move": """(<castling> | (<step> | <capture> | <passing>) [<promotion>] | <promoting>)
        [<check:check>] | <checking>""",
}

_MANNERS: Final = {
    "opener": """okay | so | well | alright | right | yeah | yes | now | then | and | oh | please
        | just | actually | fine | next | sure | let's see | let me see | i think | i guess
        | white | black | this time | here we go | in that case""",
    "will": """i'll | i | i will | let's | i'm going to | i'm gonna | i want to | i'd like to
        | i would like to | let me | i'm | i am [going to] | can you | could you | we | we'll
        | i need to | i have to | i choose to | i wish to | going to | gonna""",
    "verb": """play | move | go [with | for] | push | put | bring | develop | advance | try | do
        | make [it] | retreat | playing | moving | going [with] | plays | say | give me
        | go ahead and [play] | (my | the) move is | my move | choose | answer with""",
    "closer": """please | thanks | thank you | now | then | okay | yeah | your (move | turn | go)
        | i think | i guess | for me | it is | instead | again | done | over to you | this time
        | not [<piece>] [<file> <rank>]""",
    "lead": "{<opener>} [[<will> [just | now | please]] <verb> [the move]] [please | just]",
    # "I castle" and "I take" are moves, but "I see two" is not.
    "said_move": "(<lead> | {<opener>} <bare_will:will> [just | now]) <move> {<closer>}",
    "retraction": """no | nope | scratch that | correction | cancel [that | it] | oops | not that
        | wrong [move] | forget (it | that)""",
    "correction": """<retraction> | sorry | wait | i mean | i meant [to say] | actually | never mind
        | [or] rather | make that | hold on | hang on | change that to | i said""",
    "corrections": "<correction> {<correction>}",
    # A correction may name only the part that was wrong: "knight takes, no, queen".
    "amendment": "[with] [<the>] <piece:piece> | <side:side> [side]",
    # After one of these, a move is being talked about and not made.
    "doubt": """not | don't | didn't | can't | won't | never | no | maybe | if | or | should
        | could | would | might | what | why | how | about | wonder | whether | was | is | were
        | played | did | after | thinking | you | he | she | they | but | isn't | shouldn't
        | wouldn't | perhaps | had | have | your | his | her | where | when | does""",
    "hesitation": "um",
}

_ANSWERS: Final = {
    "yes": """{oh | okay | and | so | well | alright}
        (yes | yeah | correct | confirm | sure | that's right | do it | ready
        | i'm ready | go ahead) {yes | please | i do | i am | do it | that one | i'm sure}""",
    "no": "(no | nope | cancel [that] | neither | never mind | wrong) {no | thanks | thank you}",
    "pick": """{<opener>} ([the] <nth:nth> [one | move | option] | (number | option) <nth:rank>
        | [the] [one] (from | on) (<source> | <line>) | [the] <line> [one] | <source>
        | [with] <mover> | <side:side> [side] | [promote] [to] [<a>] <piece:piece>) [please]""",
}

_COMMANDS: Final = {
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
        | [the] moves so far | what moves have been played [so far]
        | <request> <about> (moves | move (list | history)) <about>""",
    Command.CLOCK: """[<what> | check] [the | my | both | [my | the] opponent] clock [time]
        | (<what> | check) (the | my | [my | the] opponent) [remaining] time [left]
        | time [left | check | remaining] | what's (on | left on) (the | my) clock
        | how (much time | long | many minutes) [do (i | we) have | have i [got] | is [there]
            | does <them> have | do <them> have] [left | remaining] [on (the | my) clock]
        | how's (my | the) (time | clock) | how am i [doing] (on | for) time
        | <request> <about> (clock | (much | my | remaining) time | time left) <about> [clock]""",
    Command.POSITION: """[<what> | describe] [the] [current | whole | full] [board] position
        | (<what> | describe) [the] [current | whole | full] (board | pieces)
        | where [are] [all] [the | my] pieces | <tell> where [all] (the | my) pieces are
        | what's on the board | what does the (board | position) look like
        | <request> <about> (position | board | pieces) <about> [board]""",
    Command.HELP: """[i need] [some] help [me] | what can i (say | do)
        | [<what>] [all] [the] [voice | available] commands | show [me] [the] help
        | what commands (are there | can i (use | say)) | how (do i (play | move) | does this work)
        | <request> <about> (commands | help) <about>""",
    "polite": """okay | so | well | alright | yeah | please | sorry | oh | fine | sure | now | i think
        | can you | could you | would you | good game | yes | i guess | just | right""",
    "command": "{<polite>} ("
    + " | ".join(f"<{command}:{command}>" for command in Command)
    + ") {please | thanks | thank you | now | then | for me | to me | good game | well played}",
}

GRAMMAR: Final = Grammar(_MOVES | _MANNERS | _ANSWERS | _COMMANDS)
