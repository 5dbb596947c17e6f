"""Finding a rule: /rule, plain words in a private chat, inline mode, and the button on a result."""

from collections.abc import Sequence
from types import MappingProxyType

from bot.features.lookup import articles, asking
from bot.features.lookup.articles import Rules
from bot.ui.buttons import go
from bot.ui.cards import first_article
from bot.ui.feature import Feature, Offered
from bot.ui.view import AnyView
from rules.core.events import Event


class Lookup(Feature):
    flows = (articles.flow, asking.flow)
    released = MappingProxyType({"Contents": Rules.contents})

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        if article := first_article(view, events):
            yield view.to("button.rule", go(Rules.article, view.table.game, article))

    def menu(self, view: AnyView) -> Offered:
        yield view.to("button.rules", Rules.contents)
