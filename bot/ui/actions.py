"""Buttons whose handlers need the journal, a file, Telegram or no table at all."""

from bot.ui.buttons import Action


class NewGame(Action):
    game: str
    # Who asked, or 0 if they wrote as the group. `replacing` is the table that they agreed to wipe.
    user: int = 0
    replacing: str = ""

    once = True


class Close(Action):
    pass


class ShowRule(Action):
    game: str
    article: str


class Contents(Action):
    game: str = ""
    section: int = -1


class RollAgain(Action):
    hidden: bool
    text: str = ""
    # Stands for a text that is too long for a button.
    key: str = ""

    once = True


class SavedRolls(Action):
    pass


class ForgetRoll(Action):
    key: str


class Undo(Action):
    move: int


class Reveal(Action):
    move: int

    once = True


class SendLog(Action):
    # 0: the whole campaign.
    scene: int = 0


class ShowLuck(Action):
    pass


class Export(Action):
    pass


class Import(Action):
    pass


class ConfirmImport(Action):
    replacing: str

    once = True


class SendDecks(Action):
    pass


class OpenPlan(Action):
    plan: int

    once = True


class SetLanguage(Action):
    language: str


class SetOwnLanguage(Action):
    """Of a private chat, or of a group that has no table yet."""

    language: str


class ListTables(Action):
    pass


class ActOn(Action):
    pass


class TakeOver(Action):
    pass


class DeleteTable(Action):
    pass
