"""What a story has in any game. A new thing is a file with a `Part`, and its line in `Story`."""

import sys

from msgspec import structs

from rules.core.data import Frozen
from rules.core.story.belongings import Belongings
from rules.core.story.clocks import Clocks
from rules.core.story.contests import Contests
from rules.core.story.declarations import Declarations
from rules.core.story.handouts import Handouts
from rules.core.story.part import Part
from rules.core.story.people import People


class Story(Frozen):
    clocks: Clocks = Clocks()
    contests: Contests = Contests()
    belongings: Belongings = Belongings()
    people: People = People()
    handouts: Handouts = Handouts()
    declarations: Declarations = Declarations()

    @property
    def parts(self) -> dict[str, Part]:
        return structs.asdict(self)

    def without_secrets(self) -> "Story":
        return structs.replace(self, **{name: part.without_secrets() for name, part in self.parts.items()})


MODULES = tuple(sys.modules[type(part).__module__] for part in Story().parts.values())
