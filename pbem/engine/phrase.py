"""The base of every order and command."""

from typing import ClassVar, Self

from pbem.engine.words import Words


class Phrase:
    """Something a player can type. Its syntax, help line, examples and parser sit together."""

    __slots__ = ()
    verb: ClassVar[str]
    syntax: ClassVar[str]
    summary: ClassVar[str]
    examples: ClassVar[tuple[str, ...]]
    free_text: ClassVar[bool] = False
    """Whether it takes the rest of its line, `;` and `#` included."""
    runs_on: ClassVar[bool] = False
    """Whether its free text also takes the paragraphs below it, as a story does."""
    takes_file: ClassVar[bool] = False
    """Whether the attachment is for it, and so holds no orders. An order gets it as its text."""
    in_usage: ClassVar[bool] = True
    """Whether its syntax is shown after every mistake with its verb."""
    may_be_guessed: ClassVar[bool] = True
    """Whether it may be suggested for a line that does not have its verb."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        """Read what follows the verb, or raise Unreadable. Words left over are an error."""
        return cls()
