"""The two actions on Grit, Bring round and Recover: the roll, the shopping, and what was bought."""

from typing import Literal

from rules.core import GM, TABLE, Command, Event, Who, changed, refuse
from rules.western.actions import Action, able_to_act, not_driven_back, take_action
from rules.western.dice import action_roll, open_action_odds, open_odds, test
from rules.western.menus import Basket
from rules.western.panic import behave, end_panic
from rules.western.prompts import Item, Pick, Shop
from rules.western.sheets import take_stance
from rules.western.state import Fighter, Stance
from rules.western.stress import change_stress, update_wavering
from rules.western.table import WesternMove, affect, conscious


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
    adjacent: bool = True

    def act(self, move: WesternMove) -> None:
        fighter, ally = able_to_act(move, self.character), conscious(move.character(self.ally))
        if ally not in move.state.allies(fighter):
            refuse("western.not_an_ally", name=ally.name)
        running = bool(ally.panic and ally.panic.running)
        if running and not self.adjacent:
            refuse("western.stop_them_first", name=ally.name)
        move.tell(GritActionBegun(TABLE, fighter.who, ally.who))
        if running:
            behave(move, ally, "stopped")
        _open_shop(move, fighter, 4 if self.adjacent else 3, ally.who)


class Recover(GritAction):
    into_cover: bool = False

    def act(self, move: WesternMove) -> None:
        fighter = able_to_act(move, self.character)
        if fighter.adrenaline:
            refuse("western.in_adrenaline", name=fighter.name)
        move.tell(GritActionBegun(TABLE, fighter.who))
        if self.into_cover and fighter.stance is not Stance.COVER:
            take_stance(move, fighter, Stance.COVER)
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
        if basket.patient:
            _help_patient(move, basket, basket.patient)
        _settle_buyer(move, basket)


def watch_shops(move: WesternMove) -> None:
    """If the GM has taken tokens away, the latest picks go back."""
    for shop in move.prompts(Shop):
        while min((basket := Basket(move.state, shop)).nice, basket.damnit) < 0:
            shop = changed(shop, picks=shop.picks[:-1])
            move.ask(shop)


def _open_shop(move: WesternMove, fighter: Fighter, base: int, ally: Who | None) -> None:
    not_driven_back(move, fighter)
    take_action(move, fighter)
    action_roll(move, fighter.id, "rally" if ally else "recover", fighter.grit, "passive")
    move.ask(Shop(id=move.new_id(), to=fighter.audience, who=fighter.who, base=base, ally=ally))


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
