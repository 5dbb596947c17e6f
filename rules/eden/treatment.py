"""Field care and the clinic."""

from rules.core import TABLE, Command, Event, Who, changed, refuse
from rules.eden import attempts, turn
from rules.eden.prompts import Dying
from rules.eden.state import DANGEROUS_DIFFICULTY, MEDICINE, MEDIUM_DIFFICULTY, Attempt, Hero, Terms, Wound
from rules.eden.table import EdenMove, in_play
from rules.eden.wounds import heal


class TakenToClinic(Event):
    who: Who


class Treat(Command):
    healer: int
    patient: int
    push: bool = False

    def play(self, move: EdenMove) -> None:
        healer = move.own(self.healer)
        patient = in_play(_wounded(move.character(self.patient)))
        if patient.wound is Wound.LIGHT and patient.needs_clinic:
            refuse("eden.needs_clinic", name=patient.name)
        if (healer.id, patient.wound) in patient.treated_by:
            refuse("eden.treated_already", name=healer.name, patient=patient.name, level=int(patient.wound))
        turn.needs_turn(move, "heroes")
        terms = self.terms(move)
        attempts.prepare_action(move, healer, terms, overcome=False)
        move.update(patient.id, treated_by=(*patient.treated_by, (healer.id, patient.wound)))
        attempt = attempts.roll(move, healer, "treat", terms, patient.who)
        attempt = changed(attempt, treated=patient.wound, dying=bool(move.state.about(Dying, patient.id)))
        turn.conclude(move, turn.as_action(move, attempt), ease_wound)

    def terms(self, move: EdenMove) -> Terms:
        healer, wound = move.character(self.healer), move.character(self.patient).wound
        harder = {Wound.HEAVY: DANGEROUS_DIFFICULTY, Wound.MORTAL: move.state.house.deadly}
        skill = MEDICINE if MEDICINE in healer.skills else None
        return attempts.hero_terms(move.state, healer, harder.get(wound, MEDIUM_DIFFICULTY), skill, self.push)

    def promise(self, move: EdenMove) -> object:
        return move.character(self.patient).wound, attempts.promise(move, self.healer, self.terms(move))


class Clinic(Command):
    """Heals fully, but brings mortal danger only as far as a heavy wound."""

    character: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        hero = _wounded(move.character(self.character))
        if move.state.fight and hero.here:
            refuse("in_a_fight")
        move.tell(TakenToClinic(TABLE, hero.who))
        heal(move, hero, Wound.HEAVY if hero.wound is Wound.MORTAL else Wound.NONE)

    def promise(self, move: EdenMove) -> object:
        return move.character(self.character).wound


def ease_wound(move: EdenMove, attempt: Attempt, success: bool) -> int:
    if success and attempt.target:
        return heal(move, move.character(attempt.target.id), Wound(attempt.treated - 1))
    return 0


def _wounded(hero: Hero) -> Hero:
    if hero.presence == "gone":
        refuse("not_in_scene", name=hero.name)
    if not hero.wound:
        refuse("eden.unhurt", name=hero.name)
    return hero
