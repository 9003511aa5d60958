"""Everything a player can say. Typed text, the recogniser, its training and the help all use it.

The notation is explained in `notation`, and the commands are in `commands`.
The recogniser knows the words that were here when it was trained: a new word works at once when
typed, and when spoken after `training.resume`.
"""

from typing import Final

from parlor.language import commands
from parlor.language.notation import Grammar
from parlor.language.words import FILES, NTH, PIECES, RANKS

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

GRAMMAR: Final = Grammar(_MOVES | _MANNERS | _ANSWERS | commands.RULES)
