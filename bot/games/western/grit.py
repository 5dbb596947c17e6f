"""Recover and Bring round: the roll, then spending its tokens with the result in sight."""

from collections import Counter

from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.ui import Button, Flow, Html, Page, Step, joined, said
from rules.core import changed, refuse
from rules.western import ground
from rules.western.actions import unhurried
from rules.western.grit import (
    Bought,
    Checkout,
    GritActionBegun,
    GritActionDone,
    PutBack,
    Rally,
    Recover,
    Take,
    meeting,
    needed_picks,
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
    result = _running_result(view, Basket(view.state, shop))
    return Page([title, *result], [view.to("western.button.spend", spend_tokens(buyer.id))])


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
    fighter, beat = unhurried(view.peek, character), view.state.beat
    allies = view.state.allies(fighter) or refuse("nobody")
    near = [ally for ally in allies if view.may(Rally(beat, character, ally.id))]
    if len(allies) == 1 or not near:
        return rally_terms(character, allies[0].id)
    page = words.choose(
        view, "western.rally.who", near, lambda id: rally_terms(character, id), who=fighter.who
    )
    page.lines += [view.why_not(Rally(beat, character, one.id)) or words.status(view, one) for one in allies]
    return page


@flow.step
def rally_terms(view: WesternView, character: int, ally: int) -> Page:
    fighter, patient = view.peek.own(character), view.peek.character(ally)
    view.require(rally := Rally(view.state.beat, character, ally))
    odds, gap = (
        words.token_chance(view, fighter, fighter.grit, "passive"),
        meeting(view.state, fighter, patient)[1],
    )
    metres, extra = ground.distance(view.state, fighter, patient), len(needed_picks(gap))
    lines = [
        view.t("western.rally.title", who=fighter.who),
        words.status(view, patient),
        view.t("western.rally.gap", metres=metres, gap=gap - extra) if gap else None,
        view.t("western.rally.extra", n=extra) if extra else None,
        view.t("western.rally.running") if patient.panic and patient.panic.running else None,
        view.t("western.grit.roll"),
    ]
    return Page(
        lines,
        [view.do("western.button.rally_at", rally, spend_tokens(character), adjacent=not gap, odds=odds)],
    )


@flow.step
def spend_tokens(view: WesternView, buyer: int) -> Page:
    shop = (view.state.asked(Shop, buyer) or refuse("settled"))[0]
    if view.peek.own(shop.who.id).run_by_gm:
        view.secret()
    basket = Basket(view.state, shop)
    picks = _shelf(view, shop)
    lines = [
        view.t(
            "western.shop.rally" if shop.ally else "western.shop.recover", who=shop.who, ally=shop.ally or ""
        ),
        *_running_result(view, basket),
        view.t("western.shop.left", tokens=words.tokens(view, basket.nice, basket.damnit)),
        view.t("western.shop.taken", items=basket_text(view, tuple(pick.item for pick in shop.picks))),
        view.t("western.shop.owes" if basket.owes_damnit() else "western.shop.keeps")
        if basket.owes_damnit() or basket.nice
        else None,
    ]
    # A tap on what cannot be had is answered with the reason, so that no button ever moves under a finger.
    put_back = Button(view.label("western.button.put_back"), PutBack(shop.id, shop.picks), "stay")
    style = "" if basket.owes_damnit() else "success"
    done = Button(view.label("western.button.checkout"), Checkout(shop.id, shop.picks), style=style)
    return Page(
        lines, [*(_offer(view, basket, pick) for pick in picks), put_back if picks else None], finish=done
    )


def _shelf(view: WesternView, shop: Shop) -> list[Pick]:
    """All that these tokens can buy, in any order. What must be spent is first, never on a later leaf."""
    first = needed_picks(shop.gap)
    empty = Basket(view.state, changed(shop, picks=first))
    found = {*empty.options(), *shop.picks[len(first) :]}
    for item in ("less", "more"):
        basket = empty
        while Pick(item) in basket.options():
            basket = Basket(view.state, changed(shop, picks=(*basket.shop.picks, Pick(item))))
            found.update(basket.options())
    return sorted(
        found, key=lambda pick: (_place(empty, pick), list(empty.menu).index(pick.item), pick.target)
    )


def _place(basket: Basket, pick: Pick) -> tuple[bool, bool, int]:
    offer = basket.menu[pick.item]
    return not offer.damnit, pick.item not in ("end_panic", "steady", "more"), offer.nice + offer.damnit


def _offer(view: WesternView, basket: Basket, pick: Pick) -> Button | None:
    offer, item = basket.menu[pick.item], view.label(f"western.item.{pick.item}")
    other = view.name(view.peek.character(pick.target).name) if pick.target else None
    label = view.label(
        "western.button.pick",
        mark="✅" if pick in basket.shop.picks else "➕" if pick in basket.options() else "🚫",
        item=joined([other, item if other else item[:1].upper() + item[1:]], ": "),
        odds=words.chance(view, basket.buyer) if pick.item in ("end_panic", "steady") else "",
        price=words.tokens(view, offer.nice, offer.damnit),
    )
    return Button(label, Take(basket.shop.id, pick.item, pick.target, basket.shop.picks), "stay")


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
