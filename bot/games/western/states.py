"""The steps of Western's panels. Buttons in chats carry these names."""

from aiogram.fsm.state import State, StatesGroup


class Act(StatesGroup):
    who = State()
    action = State()
    shot = State()
    other = State()
    area = State()
    for_tokens = State()


class Grit(StatesGroup):
    recover = State()
    ally = State()
    distance = State()
    shop = State()


class Voice(StatesGroup):
    cheer = State()
    scare = State()


class Enemies(StatesGroup):
    targets = State()
    target = State()
    brawlers = State()
    brawl = State()


class Wounds(StatesGroup):
    harm = State()
    hit = State()
    attacker = State()
    witnesses = State()
    amend = State()
    level = State()


class Nerves(StatesGroup):
    stress = State()
    panic = State()


class Ordeal(StatesGroup):
    kind = State()
    against = State()
    answer = State()


class Trial(StatesGroup):
    own = State()
    modifier = State()
    called = State()
    verdict = State()


class Gunfight(StatesGroup):
    setup = State()
    gang = State()
    ending = State()


class Stats(StatesGroup):
    position = State()
    values = State()
    value = State()
