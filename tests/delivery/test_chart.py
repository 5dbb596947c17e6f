import random

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.delivery.chart import COLOURS, STRESS, STRESS_FILL, draw_chart
from bot.storage.chart import Line

LEGEND = {"wound": "ранение", "panic": "паника", "break": "слом"}
PHONE = 2  # pixels of the picture to one of a 360 px screen


def chart(*lines, title="Засада", legend=LEGEND, ceiling=9):
    return draw_chart(title, lines, legend, "ход", ceiling)


def kira(points=((0, 1), (5, 4)), marks=(), name="Кира"):
    return Line(name, points, marks)


def where(image, colour):
    """A mask of the pixels of exactly this colour."""
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda gap: 0 if gap else 255)


def runs(flags):
    return "".join("#" if flag else " " for flag in flags).split()


def under_the_line(image, mark):
    """The mask of one kind of mark in a chart of one character, without the legend."""
    top = where(image, STRESS_FILL).getbbox()[3]
    return where(image, COLOURS[mark]).crop((0, top, image.width, image.height))


def stress_height(image, share):
    fill = where(image, STRESS_FILL)
    left, _, right, floor = fill.getbbox()
    x = round(left + (right - left) * share)
    return floor - where(image, STRESS).crop((x, 0, x + 1, image.height)).getbbox()[1]


def test_stress_holds_until_the_next_point_and_runs_to_the_edge():
    image = chart(kira([(0, 2), (5, 8), (9, 4)]))
    two, still_two, eight, four = (stress_height(image, share) for share in (0.05, 0.45, 0.7, 0.98))
    assert two == still_two
    assert eight - four == pytest.approx(2 * (four - two), abs=3)
    assert four > two
    assert where(image, STRESS_FILL).getbbox()[2] > 0.9 * image.width


def test_the_scale_reaches_the_ceiling_and_grows_past_it():
    half, full, over = (stress_height(chart(kira([(0, stress)]), ceiling=10), 0.5) for stress in (5, 10, 30))
    assert full == pytest.approx(2 * half, abs=5)
    assert over == full


def test_twelve_equal_lines_are_all_seen():
    image = chart(*[kira()] * 12)
    x = image.width // 2
    assert len(runs(where(image, STRESS).crop((x, 0, x + 1, image.height)).tobytes())) == 12


def test_the_legend_names_only_marks_that_occur():
    line = kira(marks=[(5, "wound")])
    assert chart(line) == chart(line, legend={"wound": "ранение"})
    assert chart(line) != chart(line, legend={"wound": "рана"})
    assert ImageColor.getrgb(COLOURS["panic"]) not in {colour for _, colour in chart(line).getcolors(10**6)}


def test_marks_of_one_move_stand_apart_and_differ_in_shape():
    image = chart(kira([(0, 1), (2000, 9)], [(2000, mark) for mark in LEGEND]))
    masks = [under_the_line(image, mark) for mark in LEGEND]
    wound, panic, broken = (mask.getbbox() for mask in masks)
    assert wound[2] < panic[0] and panic[2] < broken[0]
    shapes = [mask.crop(mask.getbbox()).resize((20, 20), Image.Resampling.NEAREST) for mask in masks]
    for one, other in zip(shapes, shapes[1:] + shapes[:1], strict=True):
        assert ImageChops.difference(one, other).histogram()[255] > 80


def test_a_crowd_of_marks_stays_under_the_line_and_hides_no_rare_one():
    image = chart(kira([(0, 1)], [*((move, "wound") for move in range(2000)), (1000, "break")]))
    left, _, right, _ = where(image, STRESS_FILL).getbbox()
    wounds = under_the_line(image, "wound")
    assert len(runs(wounds.getprojection()[0])) >= 10
    assert wounds.getbbox()[0] >= left - 6 * PHONE
    assert under_the_line(image, "break").getbbox()[0] == pytest.approx((left + right) / 2, abs=36 * PHONE)


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [("🔥 Кира 👩‍🚀", "Кира"), ("𝓚𝓲𝓻𝓪", "Kira"), ("Е\u0308ж", "Ёж"), ("Док\nХолл", "Док Холл"), ("🐺", "№1")],
)
def test_what_the_font_lacks_is_never_drawn_as_a_box(typed, drawn):
    assert chart(kira(name=typed)) == chart(kira(name=drawn))


def test_cyrillic_letters_are_drawn():
    assert len({chart(kira(name="А" + letter)).tobytes() for letter in ["", "ё", "Я", "ї", "ґ"]}) == 5


def test_long_texts_leave_the_margins_and_most_of_the_width():
    long = "Щ" * 300
    image = chart(
        kira(marks=[(1, "wound"), (2, "panic")], name=long), title=long, legend=dict.fromkeys(LEGEND, long)
    )
    left, _, right, _ = where(image, STRESS_FILL).getbbox()
    assert right - left > image.width / 2
    assert (
        image.convert("L").crop((image.width - 8 * PHONE, 0, image.width, image.height)).getextrema()[0] > 200
    )


@pytest.mark.parametrize(("characters", "moves"), [(0, 0), (1, 0), (1, 1), (5, 40), (12, 2000)])
def test_any_scene_fits_a_phone_screen(characters, moves):
    rng = random.Random(7)
    lines = [
        kira(
            [(move, rng.randint(0, 14)) for move in range(moves + 1)],
            [(move, rng.choice(list(LEGEND))) for move in range(0, moves, 7)],
        )
        for _ in range(characters)
    ]
    image = chart(*lines, ceiling=0)
    assert image.width == 360 * PHONE
    assert image.height <= 640 * PHONE
