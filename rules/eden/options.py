"""What a hero might do now. The skill and Push are chosen after the move, so none is named here."""

from collections.abc import Iterator

from rules.core.checks import Check
from rules.core.fights import ANY_BEAT
from rules.core.game import Option
from rules.eden.checks import Act, RollCheck
from rules.eden.combat import Attack
from rules.eden.deals import AskDeal
from rules.eden.fate import Accept, Cover
from rules.eden.fights import FIGHTS
from rules.eden.prompts import Fate, Freeze, Respite
from rules.eden.resist import BuyDown, Resist, useful_steps
from rules.eden.rest import Abstain, Indulge
from rules.eden.state import Hero, Wound
from rules.eden.table import Eden
from rules.eden.treatment import Treat


def options(state: Eden, character: Hero) -> Iterator[Option]:
    id, overcome = character.id, character.wound is Wound.HEAVY
    for prompt in state.prompts:
        if isinstance(prompt, Check) and id in prompt.waiting:
            acts = overcome and not isinstance(prompt, Freeze)
            yield Option("called", RollCheck(prompt.id, id, overcome=acts), prompt.id)
        elif isinstance(prompt, Respite) and id in prompt.waiting:
            yield Option("vice", Indulge(prompt.id, id), prompt.id)
            yield Option("abstain", Abstain(prompt.id, id), prompt.id)
        elif isinstance(prompt, Fate) and prompt.who.id == id:
            least = min(useful_steps(state, prompt), default=1)
            yield from (
                Option("resist", move, prompt.id) for move in (Resist(prompt.id), BuyDown(prompt.id, least))
            )
            yield Option("accept", Accept(prompt.id), prompt.id)
        elif isinstance(prompt, Fate):
            yield Option("cover", Cover(prompt.id, id), prompt.id)
    for enemy in FIGHTS.targets(state, character):
        yield Option("attack", Attack(ANY_BEAT, id, overcome=overcome, target=enemy.id), enemy.id)
    yield Option("act", Act(ANY_BEAT if state.fight else 0, id, overcome=overcome))
    yield from (Option("treat", Treat(id, hero.id), hero.id) for hero in state.characters if hero.wound)
    yield Option("flashback", AskDeal(id, 1))
    yield Option("bargain", AskDeal(id))
