import pytest
from PIL import ImageColor

from bot.delivery.plan import FOE, FRIEND, draw_plan
from bot.storage.chart import Plan, Row, Token


def where(image, colour):
    """The box around all that has this colour."""
    mask = image.getchannel("R").point(lambda red: 255 * (red == ImageColor.getrgb(colour)[0]))
    return mask.getbbox()


def row(at, *tokens, name="Бочки", aside=False):
    return Row(at, name, "укрытие, сбоку", True, aside, list(tokens))


def test_each_side_has_its_colour_and_the_farther_is_lower():
    hero, foe = Token("Кира", "", False, False), Token("Билл", "клинок", True, False)
    image = draw_plan(Plan("Поле", "м", [row(0, hero), row(45, foe)]))
    assert image.getpixel((2 * 84, 2 * 77)) == ImageColor.getrgb(FRIEND)
    assert where(image, FOE)[3] > image.height * 0.8


@pytest.mark.parametrize("name", ["Ы" * 64, "🤠", "<b>"])
def test_the_fullest_field_stays_inside_the_picture(name):
    crowd = [Token(name, "бежит с поля боя, без оружия", True, False)] * 49
    rows = [row(-500, *crowd, name=name, aside=True), *(row(n, crowd[0], name=name) for n in range(11))]
    image = draw_plan(Plan(name, "м", rows))
    margin = image.crop((image.width - 16, 0, image.width, image.height))
    assert ImageColor.getrgb(FOE) not in {colour for _, colour in margin.getcolors(10_000)}
    assert image.height < 4 * image.width
