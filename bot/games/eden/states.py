"""The steps of the flows that lead into one another."""

from aiogram.fsm.state import State, StatesGroup


class EdenFate(StatesGroup):
    mine = State()
    other = State()
    answer = State()
    cover = State()
    ally = State()
    how = State()


class EdenEnemies(StatesGroup):
    menu = State()
    names = State()
    sheets = State()
    aims = State()
    aim = State()
    ending = State()
    difficulty = State()
