"""The English that every game's orders may be written in, and the words that mark talk.

Words are in capitals. A list of words is one string, separated by commas.
"""

import re


def each(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]


END_TURN = (
    "END TURN, END OF TURN, FINISH TURN, ENDTURN, EOT, TURN DONE, TURN OVER, TURN ENDS, "
    "TURN COMPLETE, TURN FINISHED, DONE, ALL DONE, DONE TURN, FINISHED TURN, ALL TURN, IT TURN, "
    "ENDS TURN, END GO, END MOVE, END ORDERS, END OF ORDERS, END SETUP, SETUP DONE, "
    "NOTHING THIS TURN, CONCLUDES TURN, COMPLETES TURN, ORDERS COMPLETE, ORDERS DONE, "
    "SETUP COMPLETE, SETUP FINISHED, FINISH SETUP, END OF SETUP, DONE SETTING UP, DONE WITH SETUP, "
    "PASS TURN, I PASS TURN, I'LL PASS TURN, "
    "ENDING TURN, CLOSE TURN, ME DONE, I END TURN, I'LL END TURN"
)
"""Ways to say that a turn is over, for `Vocabulary.sayings`."""
GOING = (
    "TO, ->, GO, WALK, RUN, ADVANCE, MARCH, STEP, SEND, PROCEED, HEAD, HEAD FOR, MV, ADV, SNEAK, "
    "CREEP, CRAWL, SHUFFLE, SCOOT, WANDER, SLIDE, SLIP, HURRY, RELOCATE, REPOSITION, CONTINUE"
)
"""Ways to say that a piece moves."""
HEADING = ("HEAD", "HEAD FOR", "CONTINUE")
"""Those of them that mean as far as it can, if the goal is out of reach."""
RESULTS = "KILL, DESTROY, ELIMINATE, NEUTRALIZE, NEUTRALISE, WIPE OUT, KNOCK OUT"
"""Verbs that order only in this form. "T1 kills W3" tells what happened."""
SHOOTING = (
    "FIRE, SHOOT, ATTACK, OPEN FIRE, OPEN UP, TARGET, ENGAGE, BLAST, ZAP, HIT, SHELL, BOMBARD, "
    "CONCENTRATE, COMBINE, GANG UP, TEAM UP, TAKE A SHOT, TAKE A POTSHOT, TAKE A POT SHOT, "
    "TAKE A CRACK, TAKE ANOTHER SHOT, TAKE SHOTS, TRY A SHOT, HAVE A GO, HAS A GO, HAVE A SHOT, "
    "HAS A SHOT, POUND, PLASTER, SNIPE, PLINK, FOCUS, POUR FIRE, PUT FIRE, RETURN FIRE, ATK, "
    "TAKE ON, DEAL WITH, PUT A SHOT, PUT A ROUND, TAKE OUT, TAKE DOWN, FINISH OFF, PICK OFF, "
    "GUN DOWN, MOP UP, SUPPRESS, "
    f"{RESULTS}"
)
"""Ways to say that a piece fires."""

TO_WORDS = (
    "TO, INTO, ONTO, -, ->, UP TO, DOWN TO, BACK TO, OVER TO, ON TO, FORWARD TO, AHEAD TO, "
    "ACROSS TO, OUT TO, ROUND TO, NORTH TO, SOUTH TO, EAST TO, WEST TO, UP INTO, DOWN INTO, "
    "UP ONTO, DOWN ONTO, ALONG TO, AROUND TO, IN TO, OUT INTO, OUT ONTO, OFF TO, OVER INTO, "
    "OVER ONTO, ON INTO, LEFT TO, RIGHT TO, AS FAR AS, ALL THE WAY TO, THROUGH TO, "
    "ASIDE TO, THROUGH INTO, ON THROUGH TO, BACK INTO, BACK ONTO"
)
AT_WORDS = "AT, ON, IN, UPON, AGAINST, @, OVER IN, OVER AT, UP AT, UP ON, BACK AT, OUT AT, UP IN"
FROM_WORDS = "FROM, OUT OF"
WITH_WORDS = "WITH, USING, W/, TOGETHER WITH, ALONG WITH, SUPPORTED BY, BACKED BY, HELPED BY"
AND_WORDS = "AND, PLUS, &, +, /, WHILE, N, AS WELL AS, MEANWHILE"
THEN_WORDS = "THEN, ., !, AFTER THAT, AFTERWARDS, AFTER WHICH"
ARTICLES = "THE, A, AN, YOUR, HIS, THEIR, THAT, THOSE, THESE, ANOTHER"
BEFORE_VERBS = (
    "I, WE, I'LL, WE'LL, I'M, WE'RE, AM, IS, ARE, WILL, SHALL, LET'S, LETS, LET US, HAVE, USE, "
    "I'D LIKE TO, WOULD LIKE TO, WANT TO, I'M GOING TO, AM GOING TO, GONNA, MUST, IS TO, ARE TO, "
    "NEEDS TO, NEED TO, HAD BETTER, HAD BEST, TRY TO, TRIES TO, TRY AND, TIME TO, TIME FOR, LET, "
    "I THINK I'LL, I WANT TO, GO AHEAD AND, ORDER, TELL, COMMENCE, BEGIN, BEGINS"
)
SMALL_WORDS = (
    "MY, OUR, ITS, PLEASE, PLS, PLZ, THANKS, THANK YOU, THX, OK, OKAY, NOW, FIRST, FINALLY, "
    "ALSO, BOTH, TOGETHER, ENEMY, UNIT, UNITS, BETWEEN, AGAIN, TOO, AS WELL, BACK, FORWARD, "
    "AWAY, STRAIGHT, DIRECTLY, PHASE, IN RANGE, WITHIN RANGE, AVAILABLE, THAT CAN, WHO CAN, "
    "THAT CAN REACH, WHO CAN REACH, I HAVE LEFT, I'VE GOT, AS FAR AS POSSIBLE, "
    "AS FAR AS THEY CAN, AS FAR AS IT CAN, FULL SPEED, AT FULL SPEED, "
    "COMBINED, WHERE IT IS, WHERE THEY ARE, IN PLACE, WITH ENOUGH FOR, "
    "JUST, KINDLY, ALRIGHT, ALL RIGHT, RIGHT, SO, WELL, OH, UM, YEAH, ACTUALLY, LASTLY, SORRY, "
    "INSTEAD, EACH, RESPECTIVELY, AHEAD, ONWARD, FORWARDS, FURTHER, QUICKLY, SLOWLY, CAREFULLY, "
    "IMMEDIATELY, AT ONCE, FLAT OUT, AS FAST AS POSSIBLE, AS FAST AS THEY CAN, AS FAST AS IT CAN, "
    "AS BEFORE, ONCE MORE, CURRENTLY, FOR NOW, THIS TURN, I WANT, I'D LIKE, I HAVE GOT, "
    "WHERE HE IS, WHERE IT STANDS, WHERE THEY STAND, IN POSITION, WHERE THEY CAN, NEARBY, "
    "THAT IS IN RANGE, THAT'S IN RANGE, WHO IS IN RANGE, THAT ARE IN RANGE, IN REACH, "
    "THAT CAN FIRE, THAT CAN SHOOT, THAT CAN MOVE, WHO CAN MOVE, THAT CAN HIT, WHO CAN HIT, "
    "THAT'S LEFT, THAT IS LEFT, WHO'S LEFT, WITH JUST ENOUGH FOR, WITH WHATEVER IT TAKES, "
    "ITSELF, THEMSELVES, "
    "WITH ENOUGH TO GET, FOR ODDS OF, OR BETTER, AT LEAST, IF YOU WOULD, IF YOU PLEASE, "
    "IF ALLOWED, IF LEGAL, IF THAT'S ALLOWED, IF THAT'S LEGAL"
)
SPELLINGS = {
    "VIA": "THROUGH, THRU, BY WAY OF, ROUTE, PATH, PASSING, PASSING THROUGH, GOING VIA",
    "TOWARD": (
        "TOWARDS, TWD, APPROACH, MAKE FOR, CLOSE ON, CLOSE IN ON, CONVERGE ON, CLOSER TO, "
        "IN THE DIRECTION OF, IN DIRECTION OF, RUN FOR, FOLLOW, CHASE, PURSUE, GO AFTER, "
        "NEARER, NEARER TO, CLOSE UP ON, CLOSE UP TO, CLOSE WITH, CONVERGE AT, SURROUND, "
        "FOLLOW TOWARD, FOLLOW TOWARDS, CATCH UP WITH, LINK UP WITH, RACE FOR, "
        "PRESS ON FOR, PUSH ON FOR, PUSH FOR, BEAR DOWN ON"
    ),
    "NEAR": (
        "AROUND, CLOSE TO, NEXT TO, NEAR TO, BESIDE, ADJACENT TO, AS CLOSE AS POSSIBLE TO, ROUND, "
        "IN THE VICINITY OF, VIC, ALONGSIDE, NEAREST TO, CLOSEST TO, IN A RING AROUND, "
        "CLOSE AROUND, CENTRED ON, CENTERED ON, SOMEWHERE NEAR, SOMEWHERE AROUND"
    ),
    "AUTO": (
        "AUTOMATIC, AUTOMATICALLY, AT WILL, WHEREVER, ANYWHERE, RANDOMLY, FOR ME, "
        "WHATEVER THEY CAN, WHAT THEY CAN, WHEREVER YOU LIKE, ANYWHERE YOU LIKE, "
        "AS YOU SEE FIT, AS THEY SEE FIT, FREELY, WHEREVER MAKES SENSE, SOMEWHERE SENSIBLE"
    ),
    "ALL": (
        "EVERYONE, EVERYBODY, EVERYTHING, EVERYONE ELSE, EVERYBODY ELSE, EVERYTHING ELSE, "
        "REST, OTHERS, ALL OTHERS, ALL THE REST, REST OF, ALL OF, OTHER, ALL OTHER, REMAINING, "
        "ALL REMAINING, WHATEVER CAN, WHATEVER IS IN RANGE, EVERY, EVERY OTHER, REMAINDER, "
        "ALL THE OTHERS, ALL THE OTHER, ALL MY OTHER, ALL THE REMAINING, ALL MY REMAINING, "
        "ANYONE, ANYBODY, ANYONE ELSE, ANYBODY ELSE, WHOEVER, WHOEVER CAN, WHOEVER IS LEFT, "
        "WHOEVER IS IN RANGE, WHATEVER IS LEFT, WHATEVER'S LEFT, WHAT'S LEFT, WHAT IS LEFT, "
        "WHATEVER'S IN RANGE, WHATEVER CAN REACH, WHOEVER CAN REACH, EVERYTHING LEFT, "
        "EVERYONE LEFT, THE LOT, THE WHOLE LOT, ANY OTHER, ANY REMAINING, LEFTOVER, "
        "EVERYTHING I HAVE, ALL I HAVE, ALL GUNS"
    ),
    "EXCEPT": "BUT, EXCEPT FOR, APART FROM, OTHER THAN, BUT NOT, BAR, EXCLUDING",
    "NEAREST": "CLOSEST",
    "OPTIONAL": (
        "IF IN RANGE, IF STILL IN RANGE, IF IT IS IN RANGE, IF IT'S IN RANGE, IF POSSIBLE, "
        "IF THEY ARE IN RANGE, IF ABLE, IF IT CAN, IF THEY CAN, IF IT CAN REACH, IF HE CAN, "
        "IF ANYONE CAN, IF YOU CAN, IF THEY CAN REACH, IF THEY'RE IN RANGE, WHOEVER'S IN RANGE"
    ),
}
"""Other ways to write the keywords that a game's orders have."""

TALK = frozenset(
    each(
        "NOT, NO, NEVER, DONT, DIDNT, CANT, CANNOT, WONT, SHOULD, COULD, WOULD, MIGHT, MAY, CAN, "
        "MAYBE, PERHAPS, NEARLY, ALMOST, IF, UNLESS, WHY, WHAT, WHEN, HOW, WHO, YOU, WAS, WERE, "
        "DID, HAD, WISH, THOUGHT, THINK, HOPE, NICE, GOOD, GREAT, LUCKY, BAD, CLEVER, THAT, LAST"
    )
)
"""Words that mark a line as talk about the game."""
_HEDGES = frozenset(
    each(
        "NEXT, LATER, SOON, EVENTUALLY, TOMORROW, YESTERDAY, EARLIER, AFTER, BEFORE, UNTIL, ONCE, "
        "ONLY, OR, BUT, NOTHING, LITTLE, ASSUMING, PROVIDING, PENDING, DEPENDING, SUPPOSING, "
        "KIDDING, JOKING, LONG, EXAMPLE, INSTANCE, FUTURE, HALFWAY, PARTWAY, SHORT, "
        "EXCEPT, WITHOUT, PROBABLY, POSSIBLY, HARDLY, USUALLY, ALWAYS, SOMETIMES, PLAN, IDEA, "
        "OPTION, THEORY, DREAMS, CANCEL, FORGET, SAYS, SAID, PERMITTING"
    )
)
"""Words that put an order off, make it depend on something, or only imagine it."""
TALK_OPENERS = ("IS", "ARE", "AM", "WILL", "SHALL", "YOUR", "HIS", "THEIR", "MUST")
PAST = {
    "SHOOT": "SHOT",
    "GO": "WENT",
    "FLY": "FLEW",
    "RUN": "RAN",
    "SEND": "SENT",
    "DIG": "DUG",
    "CREEP": "CREPT",
    "SLIDE": "SLID",
}
_OTHER_PAST = each(
    "TOOK, CAME, GOT, FELL, LEFT, HELD, MADE, DROVE, FLED, SNUCK, BROUGHT, KEPT, STOOD"
)
_PAST_FORM = re.compile("|".join([r"[A-Z]{2,}[A-DF-Z]ED", *PAST.values()]))
_LOOKING_BACK = ("WAS", "WERE", "HAD", "DID", "LAST")
_A_SHOT = re.compile(r"(?i)\b(?:an?|another|any) (?:[a-z]+ )?shot\b")
_SIGN_OFF = re.compile(
    r"(?i)(?:(?:ok|okay|right|and|that's (?:it|all))\W+)*"
    r"(?:(?:(?:I'm|I am|I've|I have|all) )?(?:finished|done)(?: now| here)?"
    r"|over to (?:you|the \w+))"
    r"(?:\W+(?:over to you|your (?:turn|move)|thanks|thank you))?[.!]*"
)
_ASKS_FOR_RESULTS = re.compile(
    r"(?i)(?:(?:then|and|please|just) )*"
    r"(?:(?:show|tell) me|let me (?:see|know)|(?:let's|I'll|I want to|I'd like to) see) "
    r"(?:the (?:results?|outcome|dice)|what happens|how (?:it|that) goes)"
    r"(?: first| before I (?:go on|continue|carry on|finish))?[.!]*"
)
_TAKES_BACK = re.compile(
    r"(?i)\W*(?:(?:no|wait|actually|sorry|oops|please)\W+)*"
    r"(?:(?:cancel|scratch|scrap|strike|ignore|disregard|forget) (?:that|the last)"
    r"|actually,? no|no,? wait)\b"
)
_ABOUT_RULES = re.compile(
    r"(?i)(?:(?:and|also|so|by the way),? )?(?:how|what|when|where|who) (?!about)[^\d.;!]*\?"
)
_SENTENCE_END = re.compile(r"(?<=[.!])\s+")
_PROVISO = re.compile(r"(?i)\b(?:if|unless|(?:that|who|it|they) can)\b")


def words_of(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.upper().replace("’", "'"))


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def is_sign_off(text: str) -> bool:
    """Whether a line hands the turn over, if orders stand above it. Alone, it may be chat."""
    return bool(_SIGN_OFF.fullmatch(text.replace("’", "'")))


def takes_back(text: str) -> bool:
    """Whether a sentence starts by taking back the order before it, as "Scratch that" does."""
    return bool(_TAKES_BACK.match(text))


def asks_for_results(text: str) -> bool:
    """Whether a sentence only asks for what every receipt gives, as "Show me the result" does."""
    return bool(_ASKS_FOR_RESULTS.fullmatch(text.replace("’", "'")))


def asks_about_rules(text: str) -> bool:
    """Whether words are one question, with no id or place, that no order could be."""
    return bool(_ABOUT_RULES.fullmatch(text))


def is_past(word: str) -> bool:
    """Whether an upper-case word is likely to be a verb in the past tense."""
    return bool(_PAST_FORM.fullmatch(word)) or word in _OTHER_PAST


def looks_back(text: str) -> bool:
    """Whether words tell of the past."""
    return any(word in _LOOKING_BACK or is_past(word) for word in _without_nouns(text))


def _without_nouns(text: str) -> list[str]:
    """The words of a text, less the SHOT of "a parting shot", which is not in the past."""
    return words_of(_A_SHOT.sub("", text))


def is_firm(text: str) -> bool:
    """Whether words are no talk and no hedge, and so leave the order around them standing."""
    return not is_talk(text) and _HEDGES.isdisjoint(words_of(text))


def is_talk(text: str) -> bool:
    """Whether a line asks, denies, praises or looks back, and so gives no order."""
    words = _without_nouns(text)
    if (
        any(map(_PAST_FORM.fullmatch, words))
        or "IS" in words
        or any(word in TALK_OPENERS for word in words[:1])
    ):
        return True
    return "?" in text or any(word in TALK or word.endswith("N'T") for word in words)


def is_remark(text: str) -> bool:
    """Whether a line is talk, leaving aside a proviso such as "if it can"."""
    return is_talk(_PROVISO.split(text)[0])
