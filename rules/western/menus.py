"""What Nice! and Damnit! buy in Bring round and Recover, and how much of each."""

from rules.core import Frozen
from rules.western import ground
from rules.western.prompts import Item, Pick, Shop
from rules.western.state import Fighter, Stance
from rules.western.table import Western

ANY = 99
# Bring round: the metres that it may move, and from which it still works.
REACH = 5


class Offer(Frozen):
    nice: int = 0
    damnit: int = 0
    limit: int = 1


_BOTH: dict[Item, Offer] = {
    "look": Offer(nice=1, limit=ANY),
    "low_profile": Offer(nice=1, limit=3),
    "rest_self": Offer(nice=3, limit=2),
    "less": Offer(damnit=1, limit=ANY),
    "open_up": Offer(damnit=1, limit=3),
    "lean_out": Offer(damnit=2),
}
RALLY: dict[Item, Offer] = _BOTH | {
    "farther": Offer(nice=1, limit=5),
    "more": Offer(nice=2, limit=4),
    "calm_self": Offer(nice=2),
    "end_panic": Offer(nice=2, limit=ANY),
    "rest_ally": Offer(nice=3, limit=2),
    "strain": Offer(damnit=2),
    "distract": Offer(damnit=2),
    "slap": Offer(damnit=2),
}
RECOVER: dict[Item, Offer] = _BOTH | {
    "listen": Offer(nice=1),
    "more": Offer(nice=2),
    "steady": Offer(nice=3, limit=ANY),
    "brood": Offer(damnit=2),
    "deaf": Offer(damnit=2),
}


def most_open(fighter: Fighter) -> int:
    """How many times Damnit! can buy +1 to shots at this fighter."""
    return _BOTH["open_up"].limit if fighter.stance is Stance.COVER else 1


class Basket:
    """A shop's picks so far, and what may be added to them."""

    def __init__(self, state: Western, shop: Shop) -> None:
        fighters = {fighter.id: fighter for fighter in state.characters}
        self.shop = shop
        self.menu = RALLY if shop.ally else RECOVER
        self.buyer = fighters[shop.who.id]
        patient = fighters.get(shop.ally.id) if shop.ally else self.buyer
        # None if the ally has fallen since the roll.
        self.patient: Fighter | None = patient if patient and patient.conscious else None
        self.bystanders = [
            ally
            for ally in state.allies(self.buyer)
            if ally is not patient and ground.distance(state, self.buyer, ally) <= ground.NEAR
        ]
        self.nice = self.buyer.nice - sum(self.menu[pick.item].nice for pick in shop.picks)
        self.damnit = self.buyer.damnit - sum(self.menu[pick.item].damnit for pick in shop.picks)
        self._taken = [pick.item for pick in shop.picks]
        self.gap = shop.gap - self.count("farther")
        # Getting next to the ally is worth 1 more.
        self.base = shop.base + (shop.gap > 0 >= self.gap)
        self.relief = self.base + self.count("more") - self.count("less")

    def count(self, item: Item) -> int:
        return self._taken.count(item)

    def options(self) -> list[Pick]:
        """Every pick that can be added now."""
        fits = self._conditions()
        return [
            Pick(item, target)
            for item, offer in self.menu.items()
            if self.affords(item) and self.count(item) < offer.limit and fits.get(item, True)
            for target in ([ally.id for ally in self.bystanders] if item == "distract" else [0])
        ]

    def affords(self, item: Item) -> bool:
        offer = self.menu[item]
        return offer.nice <= self.nice if offer.nice else offer.damnit <= self.damnit

    def owes_damnit(self) -> bool:
        return any(self.menu[pick.item].damnit for pick in self.options())

    def _conditions(self) -> dict[Item, object]:
        """Of the items that have one."""
        buyer, patient, taken = self.buyer, self.patient, self.count
        in_cover = buyer.stance is Stance.COVER
        # What a player is offered must not tell them the numbers of the GM's character.
        blind = bool(patient and patient.run_by_gm and not buyer.run_by_gm)
        return {
            "farther": patient and self.gap > 0,
            "low_profile": in_cover or buyer.stance is Stance.PRONE,
            "more": patient and (blind or self.relief < patient.stress),
            "calm_self": buyer.stress,
            "end_panic": patient and patient.panic,
            "steady": buyer.wavering and buyer.stress - self.relief > buyer.character,
            "rest_self": taken("rest_self") < buyer.fatigue,
            "rest_ally": patient and (blind or taken("rest_ally") < patient.fatigue),
            # Only while it makes a difference to what the patient really loses.
            "less": patient and taken("less") < self.base and (blind or self.relief <= patient.stress),
            "open_up": taken("open_up") < most_open(buyer),
            "lean_out": in_cover,
            "slap": patient,
            "listen": not taken("deaf"),
            "deaf": not taken("listen"),
        }
