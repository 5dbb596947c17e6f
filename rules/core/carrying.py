"""What a hero takes from one story into another: the sheet with its scars, their things and their life."""

from typing import Any

from rules.core.data import Frozen, changed
from rules.core.events import TABLE, Event, Who
from rules.core.fields import check_room
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.story.belongings import add_item
from rules.core.story.lives import put_life
from rules.core.table import Actor, AnyTable, Character
from rules.core.things import PARTY, Item, Life


class HeroArrived(Event):
    who: Who
    player: str


class Traveller(Frozen):
    player: Actor
    sheet: Character
    life: Life
    items: tuple[Item, ...]


def traveller(table: AnyTable, user: int) -> Traveller | None:
    """A lone hero's common bag is their own."""
    if not (hero := table.character_of(user)):
        return None
    story = table.state.story
    items = (*story.belongings.of(hero.id), *story.belongings.of(PARTY))
    return Traveller(Actor(user, table.members[user]), hero, story.lives.of(hero.id), items)


def mended(move: AnyMove, sheet: Character, id: int = 0) -> Character:
    """After the time that lies between two stories. With no `id`, it gets a new one."""
    lasting = move.game.stage.lasting
    if lasting is None:
        return changed(sheet, id=id or move.new_id(), target=0)
    fresh: Character = move.game.new_character(move, sheet.name, 0)
    kept: dict[str, Any] = {name: getattr(sheet, name) for name in (*Character.__struct_fields__, *lasting)}
    return changed(fresh, **kept | {"id": id or fresh.id, "target": 0})


def admit(guest: Traveller, move: AnyMove) -> None:
    """The caller has the player's word for it. With no GM to agree, that is enough."""
    player = guest.player
    if not move.table.narrated:
        move.gm_only()
    if mine := move.table.character_of(player.id):
        refuse("one_hero_at_a_table", name=mine.name)
    name = move.free_name(guest.sheet.name)
    hero = changed(mended(move, guest.sheet), name=name, presence="here", stepped_out=False, sits_out=False)
    move.add(hero)
    check_room(move, hero.entries)
    move.set_table(
        members={**move.table.members, player.id: player.name},
        dormant={user: seat for user, seat in move.table.dormant.items() if user != player.id},
    )
    put_life(move, changed(guest.life, id=hero.id))
    for item in guest.items:
        add_item(move, hero.id, item.name, item.count)
    move.tell(HeroArrived(TABLE, hero.who, player.name))
