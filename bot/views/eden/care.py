"""Forms for treatment and rest, and for spending stress on the story."""

from bot.views.buttons import Button, in_rows
from bot.views.eden import words
from bot.views.eden.checks import Pressures, heroes_in_play, my_hero
from bot.views.eden.words import EdenView
from bot.views.page import Page
from bot.views.texts import joined, short
from bot.views.view import Question, Screen
from rules.core.engine import Play
from rules.eden.checks import CallFreeze
from rules.eden.deals import AskDeal
from rules.eden.dice import check_odds
from rules.eden.rest import Rest
from rules.eden.stress import AddStress, DrawConsequence
from rules.eden.treatment import Clinic, Treat, treat_terms


class Care(Screen):
    healer: int = 0

    def draw(self, view: EdenView) -> Page:
        wounded = [hero for hero in view.state.characters if hero.wound and hero.presence != "gone"]
        lines = [joined([view.t("eden.care.patient", who=h.who), words.conditions(view, h)]) for h in wounded]
        page = Page([view.t("eden.care.title" if wounded else "eden.care.nobody"), *lines])
        if self.healer or not view.by_gm:
            healer = view.rules.own(self.healer) if self.healer else my_hero(view)
            for patient in wounded:
                page.rows += in_rows(
                    [self._treat(view, healer.id, patient.id, push) for push in (False, True)]
                )
            if wounded:
                page.lines.append(
                    view.t("eden.care.healer" if page.rows else "eden.care.cannot", who=healer.who)
                )
            page.rows.append(view.back())
            return words.with_warning(view, page)
        healers = [h for h in heroes_in_play(view) if any(view.may(Treat(h.id, p.id)) for p in wounded)]
        offered = [
            *(view.to("eden.button.healer", Care(hero.id), name=short(hero.name)) for hero in healers),
            *(view.do("eden.button.clinic", Clinic(hero.id), name=short(hero.name, 10)) for hero in wounded),
            view.do("eden.button.hour_rest", Rest()),
            view.do("eden.button.long_rest", Rest(long=True)),
        ]
        page.rows += [*in_rows(offered), view.back()]
        return page

    def _treat(self, view: EdenView, healer_id: int, patient_id: int, push: bool) -> Button | None:
        healer, patient = view.rules.character(healer_id), view.rules.character(patient_id)
        odds = words.chance(check_odds(treat_terms(view.state, healer, patient, push)))
        key = "eden.button.treat_pushed" if push else "eden.button.treat"
        return view.do(key, Treat(healer_id, patient_id, push), name=short(patient.name, 10), odds=odds)


class Stress(Screen):
    character: int = 0

    def draw(self, view: EdenView) -> Page:
        if view.by_gm and not self.character:
            heroes = [
                view.button(f"{short(h.name, 14)} · {h.stress}", Stress(h.id)) for h in heroes_in_play(view)
            ]
            pressure = view.to("eden.button.pressure", Pressures()) if heroes else None
            return Page(
                [view.t("eden.stress.who")], [*in_rows([*heroes]), *in_rows([pressure, *view.back()])]
            )
        hero = view.rules.own(self.character) if self.character else my_hero(view)
        amounts = [
            view.move(f"{n:+}".replace("-", "−"), AddStress(hero.id, n)) for n in (-2, -1, 1, 2, 3, 4, 5)
        ]
        page = Page(
            [view.t("eden.stress.title", who=hero.who, bar=words.stress_bar(hero.stress))],
            in_rows(amounts, 7),
        )
        for price in (1, 2, 0):
            plain = view.do(f"eden.button.deal.{price}", AskDeal(hero.id, price))
            page.rows += in_rows([plain, plain and view.to("button.in_words", AskDealText(hero.id, price))])
        more = [
            view.do("eden.button.draw", DrawConsequence(hero.id, hero.rises[-1])) if hero.rises else None,
            view.do("eden.button.freeze", CallFreeze(hero.id)),
        ]
        page.rows += in_rows([*more, *view.back()])
        return page


class AskDealText(Question):
    character: int
    price: int

    def draw(self, view: EdenView) -> Page:
        view.require(AskDeal(self.character, self.price))
        return Page([view.t("eden.ask.flashback" if self.price else "eden.ask.bargain")])

    def answer(self, view: EdenView, text: str) -> Play:
        return AskDeal(self.character, self.price, text)
