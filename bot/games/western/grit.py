"""Recover and Bring round: the roll, then spending its tokens with the result in sight."""

from collections import Counter
from functools import partial

from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.ui import Button, Flow, Html, Page, Step, joined, said
from rules.core import refuse
from rules.western.actions import able_to_act
from rules.western.grit import (
    Bought,
    Checkout,
    GritActionBegun,
    GritActionDone,
    PutBack,
    Rally,
    Recover,
    Take,
)
from rules.western.menus import Basket
from rules.western.prompts import Item, Pick, Shop
from rules.western.state import Stance

flow = Flow()


@flow.question
def question(view: WesternView, shop: Shop) -> Page:
    buyer = view.peek.character(shop.who.id)
    title = view.t(
        "western.prompt.shop", who=view.call(buyer), tokens=words.tokens(view, buyer.nice, buyer.damnit)
    )
    return Page([title], [view.to("western.button.spend", spend_tokens(buyer.id))])


@flow.step
def recover(view: WesternView, character: int) -> Page:
    fighter, beat, shop = view.peek.own(character), view.state.beat, spend_tokens(character)
    view.require(Recover(beat, character))
    odds = words.token_chance(view, fighter, fighter.grit, "passive")
    ways = [view.do("western.button.recover_here", Recover(beat, character), shop, odds=odds)]
    if fighter.stance is not Stance.COVER:
        ways.append(
            view.do("western.button.recover_in_cover", Recover(beat, character, True), shop, odds=odds)
        )
    return Page([view.t("western.recover.title", who=fighter.who), view.t("western.grit.roll")], ways)


@flow.step
def rally_whom(view: WesternView, character: int) -> Page | Step:
    fighter = able_to_act(view.peek, character)
    allies = view.state.allies(fighter)
    if len(allies) == 1:
        return rally_distance(character, allies[0].id)
    page = words.choose(
        view, "western.rally.who", allies, partial(rally_distance, character), who=fighter.who
    )
    page.lines += [words.status(view, ally) for ally in allies]
    return page


@flow.step
def rally_distance(view: WesternView, character: int, ally: int) -> Page:
    fighter, patient, beat = view.peek.own(character), view.peek.character(ally), view.state.beat
    view.require(Rally(beat, character, ally))
    odds = words.token_chance(view, fighter, fighter.grit, "passive")
    lines = [
        view.t("western.rally.title", who=fighter.who),
        words.status(view, patient),
        view.t("western.rally.running") if patient.panic and patient.panic.running else None,
        view.t("western.grit.roll"),
    ]
    rally, shop = partial(Rally, beat, character, ally), spend_tokens(character)
    ways = [
        view.do("western.button.rally_at", rally(near), shop, adjacent=near, odds=odds)
        for near in (True, False)
    ]
    return Page(lines, ways)


@flow.step
def spend_tokens(view: WesternView, buyer: int) -> Page:
    shop = (view.state.asked(Shop, buyer) or refuse("settled"))[0]
    if view.peek.own(shop.who.id).run_by_gm:
        view.secret()
    basket = Basket(view.state, shop)
    # What must be spent comes first, so that it is never on a later leaf.
    picks = sorted(basket.options(), key=lambda pick: _place(basket, pick))
    lines = [
        view.t(
            "western.shop.rally" if shop.ally else "western.shop.recover", who=shop.who, ally=shop.ally or ""
        ),
        *_running_result(view, basket),
        view.t("western.shop.left", tokens=words.tokens(view, basket.nice, basket.damnit)),
        view.t("western.shop.taken", items=basket_text(view, tuple(pick.item for pick in shop.picks))),
        view.t("western.shop.owes" if basket.owes_damnit() else "western.shop.keeps") if picks else None,
    ]
    put_back = (
        view.do("western.button.put_back", PutBack(shop.id, shop.picks), "stay") if shop.picks else None
    )
    done = view.button(view.label("western.button.checkout"), Checkout(shop.id, shop.picks), style="success")
    return Page(
        lines,
        [*(_offer(view, basket, pick) for pick in picks), put_back if done else None],
        finish=done or put_back,
    )


def _place(basket: Basket, pick: Pick) -> tuple[bool, bool, int]:
    offer = basket.menu[pick.item]
    return not offer.damnit, pick.item not in ("end_panic", "steady", "more"), offer.nice + offer.damnit


def _offer(view: WesternView, basket: Basket, pick: Pick) -> Button | None:
    offer, item = basket.menu[pick.item], view.label(f"western.item.{pick.item}")
    other = view.name(view.peek.character(pick.target).name) if pick.target else None
    return view.do(
        "western.button.pick",
        Take(basket.shop.id, pick.item, pick.target, basket.shop.picks),
        "stay",
        item=joined([other, item if other else item[:1].upper() + item[1:]], ": "),
        odds=words.chance(view, basket.buyer) if pick.item in ("end_panic", "steady") else "",
        price=words.tokens(view, offer.nice, offer.damnit),
    )


def _running_result(view: WesternView, basket: Basket) -> list[Html | None]:
    patient = basket.patient
    if not patient:
        return [view.t("western.shop.nobody")]
    relief = min(basket.relief, patient.stress)
    return [
        view.t("western.shop.relief", relief=relief, was=patient.stress, now=patient.stress - relief)
        if view.knows(patient)
        else view.t("western.shop.relief_blind", relief=basket.relief),
        view.t("western.shop.panic_stays") if patient.panic and not basket.count("end_panic") else None,
    ]


def basket_text(view: WesternView, items: tuple[Item, ...]) -> Html:
    counted = (
        joined([view.t(f"western.item.{item}"), f"×{n}" * (n > 1)], " ") for item, n in Counter(items).items()
    )
    return joined(counted, ", ") or view.t("western.nothing")


@flow.line
def begun(view: WesternView, event: GritActionBegun | GritActionDone) -> Html:
    return said(view, event, "rally" if event.ally else "recover")


@flow.line
def bought(view: WesternView, event: Bought) -> Html:
    told = said(view, event, "" if event.items else "nothing", items=basket_text(view, event.items))
    return joined([told, view.t("western.lapsed", n=event.lapsed) if event.lapsed else None])


explained(flow, lambda event: "rally" if event.ally else "recover", GritActionBegun, GritActionDone, Bought)
