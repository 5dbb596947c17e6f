"""What someone asks the rules to do."""

from typing import Any, ClassVar

from rules.core.data import Frozen


class Command(Frozen, tag=True, array_like=True):
    """`play` makes every refusal before its first roll, so that legality never depends on the dice."""

    # Only selects (a target, a shop item): tells nothing, may be tapped again, and is no step for undo.
    quiet: ClassVar[bool] = False
    # Its button serves many people or many taps; the rule itself refuses one too many.
    shared: ClassVar[bool] = False

    def play(self, move: Any) -> None:
        raise NotImplementedError

    def promise(self, move: Any) -> object:
        """What its button promises: the target, the cost, the wound, the odds. None if it promises nothing.

        A button does not act if these, or the house rules, have changed since it was drawn.
        """
        return None
