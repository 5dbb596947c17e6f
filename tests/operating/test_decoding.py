import pytest

from bot.operations.decoding import NotText, decode

TEXTS = [
    "[vice]\nВино и карты\nДолги, о которых никто не знает\n«Ёж» — старый друг",
    "[vice]\nTea",
    '{"a": [1]}\n' * 900 + "Кира",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_an_empty_file_is_an_empty_text():
    assert decode(b"") == ""


@pytest.mark.parametrize(
    "data",
    ["Кира\n".encode("utf-16")[:-1], TEXTS[0].encode().replace(b"\xb8", b"\xff"), bytes(range(256)) * 4],
    ids=["cut", "damaged", "binary"],
)
def test_what_is_not_whole_text_is_refused(data):
    with pytest.raises(NotText):
        decode(data)
