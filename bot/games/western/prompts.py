"""Each waiting choice of Western as a line and its buttons."""

from bot.games.western import words
from bot.games.western.events import Witnesses, wound_buttons
from bot.games.western.lines import basket_text, tokens
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.texts import Html, joined, short
from bot.ui.view import Screen
from rules.western import prompts
from rules.western.grit import Checkout, PutBack, Take
from rules.western.harm import Dismiss, ReportAlone
from rules.western.menus import Basket
from rules.western.panic import AnswerCornered
from rules.western.situations import PRICES, Exempt, Face, exemptions


class Shopping(Screen):
    """In a private chat writes are cheap, so there the card follows each pick."""

    prompt: int

    def draw(self, view: WesternView) -> Page:
        shop = view.rules.prompt(self.prompt, prompts.Shop)
        view.rules.own(shop.who.id)
        return _shop(view.as_card(), shop)

    def is_secret(self, view: WesternView) -> bool:
        return view.rules.character(view.rules.prompt(self.prompt, prompts.Shop).who.id).run_by_gm


def prompt_card(view: WesternView, prompt: prompts.WesternPrompt) -> Page:
    t = view.t
    match prompt:
        case prompts.Shop():
            return _shop(view, prompt)
        case prompts.Dilemma():
            return _dilemma(view, prompt)
        case prompts.Cornered():
            offered = [
                view.do("western.button.cornered", AnswerCornered(prompt.id, s), surrender=s)
                for s in (True, False)
            ]
            return Page([t("western.prompt.cornered", who=prompt.who)], in_rows(offered))
        case prompts.Hit():
            offered = [
                view.do("western.button.no_wound", Dismiss(prompt.id)),
                view.gm_to("western.button.witnesses", Witnesses(prompt.id)),
            ]
            rows = words.fitted([*wound_buttons(view, prompt.id), *offered])
            return Page([t("western.prompt.hit", who=prompt.who)], rows)
        case prompts.Alone():
            offered = [
                view.do("western.button.is_alone", ReportAlone(prompt.who.id)),
                view.do("western.button.not_alone", Dismiss(prompt.id)),
            ]
            return Page([t("western.prompt.alone", who=prompt.who)], in_rows(offered))


def shop_buttons(view: WesternView, buyer: int = 0) -> list[Button]:
    """The way back to each unfinished shop. The group's board does not list those of the GM's characters."""
    return [
        view.to("western.button.shopping", Shopping(shop.id), name=short(shop.who.name, 10))
        for shop in view.rules.prompts(prompts.Shop)
        if buyer in (0, shop.who.id)
    ]


def running_result(view: WesternView, shop: prompts.Shop) -> Html:
    basket = Basket(view.state, shop)
    items = basket_text(view, tuple(pick.item for pick in shop.picks))
    relief = basket.relief if basket.patient else 0
    if basket.patient and words.knows(view, basket.patient):
        relief = min(relief, basket.patient.stress)
    return view.t(
        "western.shop.result",
        relief=relief,
        tokens=tokens(view, basket.nice, basket.damnit),
        items=items,
    )


def _shop(view: WesternView, shop: prompts.Shop) -> Page:
    basket = Basket(view.state, shop)
    again = Shopping(shop.id) if view.actor.behind_screen else None
    names = {ally.id: short(ally.name, 10) for ally in basket.bystanders}
    picks: list[Button | None] = []
    for pick in sorted(
        basket.options(), key=lambda pick: (basket.menu[pick.item].damnit, basket.menu[pick.item].nice)
    ):
        offer = basket.menu[pick.item]
        what = joined([view.t(f"western.item.{pick.item}"), names.get(pick.target)], ": ")
        price = "👍" * offer.nice + "💢" * offer.damnit
        picks.append(
            view.do(
                "western.button.pick", Take(shop.id, pick.item, pick.target), again, price=price, item=what
            )
        )
    # In a group the card is drawn once, so both of these are on it before they are of use.
    put_back = view.do("western.button.put_back", PutBack(shop.id), again)
    done = view.button(view.label("western.button.checkout"), Checkout(shop.id), style="success")
    finishing = [
        put_back if shop.picks or not again else None,
        done if view.may(Checkout(shop.id) if again else PutBack(shop.id)) else None,
    ]
    title = view.t(
        "western.prompt.rally" if shop.ally else "western.prompt.recover", who=shop.who, ally=shop.ally or ""
    )
    return Page(
        [title, running_result(view, shop), view.t("western.shop.legend")],
        [*in_rows(picks, 1), *in_rows(finishing)],
    )


def _dilemma(view: WesternView, dilemma: prompts.Dilemma) -> Page:
    situation, odds = dilemma.situation, words.chance(view, view.rules.character(dilemma.who.id))
    other = "western.button.go_to_ground" if situation == "advance" else "western.button.take_test"
    offered = [
        view.do("western.button.take_stress", Face(dilemma.id, True), price=PRICES[situation]),
        view.do(other, Face(dilemma.id, False), odds=odds),
        *(view.do("western.button.exempt", Exempt(dilemma.id, why), why=why) for why in exemptions(dilemma)),
        view.do("western.button.hold" if dilemma.shot else "western.button.dismiss", Dismiss(dilemma.id)),
    ]
    key = "western.prompt.dishonour" if dilemma.against else "western.prompt.dilemma"
    title = view.t(key, who=dilemma.who, situation=situation, against=dilemma.against or "")
    return Page([title, view.t(f"western.stakes.{situation}")], in_rows(offered))
