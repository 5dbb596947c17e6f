"""What a running bot is made of."""

import secrets
from dataclasses import dataclass

from bot.delivery.api import Api
from bot.delivery.lanes import Tasks
from bot.delivery.sender import Sender
from bot.storage.outbox import Budget
from bot.storage.store import Store
from bot.storage.tables import Tables
from bot.ui.registry import Registry
from rules.core.dice import Dice, fair_face


class FairDice:
    face = staticmethod(fair_face)

    def new_seed(self) -> str:
        return secrets.token_hex(32)


@dataclass(frozen=True)
class Services:
    bot_id: int
    username: str
    registry: Registry
    api: Api
    store: Store
    tables: Tables
    sender: Sender
    tasks: Tasks
    budget: Budget
    dice: Dice
    # Who may open tables, as `Settings.table_openers` has it.
    openers: frozenset[str]
