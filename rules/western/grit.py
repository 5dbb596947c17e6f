"""The two actions on Grit, Bring round and Recover: the roll, the shopping, and what was bought."""

from typing import Literal

from rules.core import GM, TABLE, Command, Event, Who, changed, refuse
from rules.western import ground, strides
from rules.western.actions import Action, not_driven_back, unhurried
from rules.western.dice import action_roll, open_action_odds, open_odds, test
from rules.western.menus import RALLY, REACH, Basket
from rules.western.panic import behave, end_panic
from rules.western.prompts import Item, Pick, Shop
from rules.western.state import Fighter, Spot, Stance
from rules.western.stress import change_stress, update_wavering
from rules.western.table import Western, WesternMove, affect, conscious, take_action


class GritActionBegun(Event):
    who: Who
    ally: Who | None = None


class Bought(Event):
    who: Who
    items: tuple[Item, ...]
    lapsed: int = 0
    ally: Who | None = None


class GritActionDone(Event):
    who: Who
    ally: Who | None = None

    stand_in = True


class CounterChanged(Event):
    who: Who
    counter: str
    was: int
    now: int


class GritAction(Action):
    def promise(self, move: WesternMove) -> object:
        fighter = move.character(self.character)
        return open_action_odds(move.state, fighter, fighter.grit, "passive")


class Rally(GritAction):
    ally: int

    def act(self, move: WesternMove) -> None:
        fighter, ally = unhurried(move, self.character), conscious(move.character(self.ally))
        if ally not in move.state.allies(fighter):
            refuse("western.not_an_ally", name=ally.name)
        not_driven_back(move, fighter)
        spot, gap = meeting(move.state, fighter, ally)
        move.tell(GritActionBegun(TABLE, fighter.who, ally.who))
        if ally.panic and ally.panic.running:
            behave(move, move.update(ally.id, spot=spot), "stopped")
        _approach(move, fighter.id, spot, REACH)
        _open_shop(move, fighter, 3 if gap else 4, ally.who, gap)

    def promise(self, move: WesternMove) -> object:
        pair = move.character(self.character), move.character(self.ally)
        return super().promise(move), meeting(move.state, *pair)[1]


def meeting(state: Western, fighter: Fighter, ally: Fighter) -> tuple[Spot, int]:
    """Where the ally is reached, and the metres that the action's own move leaves. Refuses if too many."""
    here, there = ground.spot_of(state, fighter), ground.spot_of(state, ally)
    if not state.fight:
        return there, 0
    if ally.panic and ally.panic.running:
        # They are cut off anywhere on this turn's path.
        start = ally.stride.start if ally.stride and ally.gait(state.turn) else there.at
        at = sorted((start, here.at, there.at))[1]
        if abs(at - here.at) > REACH:
            refuse("western.stop_them_first", name=ally.name)
        return there if at == there.at else here if at == here.at else Spot(at), 0
    gap = max(abs(there.at - here.at) - REACH, 0)
    if gap > REACH + min(fighter.nice, RALLY["farther"].limit):
        refuse("western.too_far_to_rally", name=ally.name, metres=gap + REACH)
    return there, gap


class Recover(GritAction):
    into_cover: bool = False

    def act(self, move: WesternMove) -> None:
        fighter = unhurried(move, self.character)
        not_driven_back(move, fighter)
        if fighter.adrenaline:
            refuse("western.in_adrenaline", name=fighter.name)
        move.tell(GritActionBegun(TABLE, fighter.who))
        if self.into_cover and fighter.stance is not Stance.COVER:
            strides.needs_cover(move.state, fighter)
            strides.take_stance(move, fighter, Stance.COVER)
        _open_shop(move, fighter, 4, None)


class Shopping(Command):
    prompt: int

    def promise(self, move: WesternMove) -> object:
        basket = Basket(move.state, move.prompt(self.prompt, Shop))
        patient = basket.patient
        stress = patient.stress if patient and not patient.run_by_gm else None
        return basket.shop.picks, basket.nice, basket.damnit, stress, open_odds(move.state, basket.buyer)


class Take(Shopping):
    item: Item
    target: int = 0
    # The basket that the button showed. A pick is no move of the journal, so no stamp would tell.
    shown: tuple[Pick, ...] | None = None

    quiet = True

    def play(self, move: WesternMove) -> None:
        basket, pick = _basket(move, self.prompt, self.shown), Pick(self.item, self.target)
        if self.item in basket.menu and not basket.affords(self.item):
            refuse("western.no_tokens")
        if pick not in basket.options():
            refuse("western.not_on_offer")
        move.ask(changed(basket.shop, picks=(*basket.shop.picks, pick)))


class PutBack(Shopping):
    """The last pick."""

    shown: tuple[Pick, ...] | None = None

    quiet = True

    def play(self, move: WesternMove) -> None:
        shop = _basket(move, self.prompt, self.shown).shop
        if len(shop.picks) <= len(needed_picks(shop.gap)):
            refuse("western.nothing_to_put_back")
        move.ask(changed(shop, picks=shop.picks[:-1]))


class Checkout(Shopping):
    shown: tuple[Pick, ...] | None = None

    def play(self, move: WesternMove) -> None:
        basket = _basket(move, self.prompt, self.shown)
        if basket.owes_damnit():
            refuse("western.spend_damnit")
        shop, buyer = basket.shop, basket.buyer
        move.close(shop.id)
        move.update(buyer.id, nice=basket.nice, damnit=0)
        items = tuple(pick.item for pick in shop.picks)
        move.tell(Bought(shop.to, buyer.who, items, basket.damnit, shop.ally))
        if shop.to == GM:
            move.tell(GritActionDone(TABLE, buyer.who, shop.ally))
        if basket.patient and basket.count("farther"):
            _approach(move, buyer.id, ground.spot_of(move.state, basket.patient), basket.count("farther"))
        if basket.patient:
            _help_patient(move, basket, basket.patient)
        _settle_buyer(move, basket)


def watch_shops(move: WesternMove) -> None:
    """If the GM has taken tokens away, the latest picks go back."""
    for shop in move.prompts(Shop):
        while min((basket := Basket(move.state, shop)).nice, basket.damnit) < 0:
            shop = changed(shop, picks=shop.picks[:-1])
            move.ask(shop)


def needed_picks(gap: int) -> tuple[Pick, ...]:
    """The metres without which the ally would be out of reach."""
    return (Pick("farther"),) * max(gap - REACH, 0)


def _approach(move: WesternMove, fighter_id: int, goal: Spot, most: int) -> None:
    fighter = move.character(fighter_id)
    here = ground.spot_of(move.state, fighter)
    if move.state.fight and goal != here:
        metres = min(abs(goal.at - here.at), most)
        arrives = metres == abs(goal.at - here.at)
        end = goal if arrives else Spot(here.at + metres * ground.sign(goal.at - here.at))
        stance = Stance.COVER if ground.has_cover(move.state, end) else Stance.OPEN
        strides.go(move, fighter, strides.Leg(end, "walk", metres, stance), "rally")


def _open_shop(move: WesternMove, fighter: Fighter, base: int, ally: Who | None, gap: int = 0) -> None:
    take_action(move, fighter)
    action_roll(move, fighter.id, "rally" if ally else "recover", fighter.grit, "passive")
    shop = Shop(id=move.new_id(), to=fighter.audience, who=fighter.who, base=base, ally=ally, gap=gap)
    move.ask(changed(shop, picks=needed_picks(gap)))


def _basket(move: WesternMove, prompt: int, shown: tuple[Pick, ...] | None) -> Basket:
    shop = move.prompt(prompt, Shop)
    move.own(shop.who.id)
    return Basket(move.state, shop) if shown in (None, shop.picks) else refuse("settled")


def _help_patient(move: WesternMove, basket: Basket, patient: Fighter) -> None:
    change_stress(move, patient.id, -basket.relief, "rally" if basket.shop.ally else "recover")
    _count(move, patient.id, "fatigue", -basket.count("rest_ally"))
    _count(move, patient.id, "shock", basket.count("slap"))
    if patient.panic and _one_passes(move, basket, "end_panic"):
        end_panic(move, patient.id)
    calmer = move.character(patient.id)
    if calmer.wavering and _one_passes(move, basket, "steady"):
        move.update(patient.id, steadied=True)
        update_wavering(move, calmer)


def _settle_buyer(move: WesternMove, basket: Basket) -> None:
    buyer = basket.buyer.id
    _count(move, buyer, "fatigue", -basket.count("rest_self"))
    if shots := basket.count("open_up") - basket.count("low_profile"):
        affect(move, buyer, "shots_at", shots)
    if basket.count("lean_out"):
        affect(move, buyer, "exposed")
    if basket.count("deaf"):
        affect(move, buyer, "deaf", -2)
    if basket.count("brood"):
        affect(move, buyer, "first_roll", -1, next_turn=True)
    for ally in basket.bystanders:
        if Pick("distract", ally.id) in basket.shop.picks:
            affect(move, ally.id, "rolls", -1, next_turn=True)
    change_stress(move, buyer, -basket.count("calm_self"), "rally")
    change_stress(move, buyer, basket.count("strain"), "strain")


def _one_passes(move: WesternMove, basket: Basket, why: Literal["end_panic", "steady"]) -> bool:
    return any(test(move, basket.buyer.id, "character", why, hidden=True) for _ in range(basket.count(why)))


def _count(move: WesternMove, fighter_id: int, counter: str, amount: int) -> None:
    fighter = move.character(fighter_id)
    was = getattr(fighter, counter)
    if (now := max(was + amount, 0)) != was:
        move.update(fighter_id, **{counter: now})
        move.tell(CounterChanged(fighter.audience, fighter.who, counter, was, now))
