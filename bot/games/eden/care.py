"""Forms for treatment and rest, and for spending stress on the story."""

from bot.games.eden import words
from bot.games.eden.checks import Pressures, heroes_in_play, my_hero
from bot.games.eden.rolls import legend
from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.texts import bold, joined, short
from bot.ui.view import Question, Screen
from rules.core.engine import Play
from rules.core.refusal import refuse
from rules.eden.checks import CallFreeze
from rules.eden.deals import AskDeal
from rules.eden.dice import check_odds
from rules.eden.rest import Rest
from rules.eden.state import Hero, Wound
from rules.eden.stress import AddStress, DrawConsequence
from rules.eden.treatment import Clinic, Treat, treat_terms


class Care(Screen):
    healer: int = 0

    def draw(self, view: EdenView) -> Page:
        wounded = [hero for hero in view.state.characters if hero.wound and hero.presence != "gone"]
        lines = [joined([bold(hero.name), words.conditions(view, hero)]) for hero in wounded]
        page = Page([view.t("eden.care.title" if wounded else "eden.care.nobody"), *lines])
        if self.healer or not view.by_gm:
            page += self._patients(
                view, view.rules.own(self.healer) if self.healer else my_hero(view), wounded
            )
        else:
            healers = [h for h in heroes_in_play(view) if any(view.may(Treat(h.id, p.id)) for p in wounded)]
            page.rows += words.fitted([
                *(view.to("eden.button.healer", Care(h.id), name=words.name(view, h)) for h in healers),
                *(view.do("eden.button.clinic", Clinic(h.id), name=words.name(view, h)) for h in wounded),
            ])  # fmt: skip
            rests = [view.do("eden.button.hour_rest", Rest()), view.do("eden.button.long_rest", Rest(True))]
            page.rows += in_rows(rests)
        if not view.may(Rest()):
            page.lines.append(view.t("eden.care.after_fight" if view.state.fight else "eden.care.by_gm"))
        page.rows.append(view.back())
        return words.with_warning(view, page)

    def _patients(self, view: EdenView, healer: Hero, wounded: list[Hero]) -> Page:
        rows = [
            row
            for patient in wounded
            for row in in_rows([self._treat(view, healer, patient, push) for push in (False, True)])
        ]
        reasons = dict.fromkeys(filter(None, (view.why_not(Treat(healer.id, h.id)) for h in wounded)))
        asked = [view.t("eden.care.healer", who=healer.who)] if rows else []
        return Page([*reasons, *asked, *legend(view, rows)], rows)

    def _treat(self, view: EdenView, healer: Hero, patient: Hero, push: bool) -> Button | None:
        odds = words.chance(check_odds(treat_terms(view.state, healer, patient, push)))
        key = "eden.button.treat_pushed" if push else "eden.button.treat"
        return view.do(
            key, Treat(healer.id, patient.id, push), name=words.roller(view, patient, 10), odds=odds
        )


def way_to_treat(view: EdenView, from_level: Wound) -> Button | None:
    """Offered only while someone can treat a wound that bad."""
    heroes = heroes_in_play(view)
    treatments = (Treat(healer.id, h.id) for h in heroes if h.wound >= from_level for healer in heroes)
    return view.to("eden.button.to_treat", Care()) if any(map(view.may, treatments)) else None


class Stress(Screen):
    character: int = 0

    def draw(self, view: EdenView) -> Page:
        if view.by_gm and not self.character:
            heroes = [
                view.button(f"{short(h.name, 14)} · {h.stress}", Stress(h.id)) for h in heroes_in_play(view)
            ]
            rows = in_rows([*heroes]) or refuse("nobody")
            pressure = view.to("eden.button.pressure", Pressures())
            return Page([view.t("eden.stress.who")], [*rows, [pressure, *view.back()]])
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
        if view.may(AskDeal(hero.id)):
            page.lines.append(view.t("eden.stress.deals"))
        elif not page.rows and not any(more):
            view.require(AskDeal(hero.id))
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
