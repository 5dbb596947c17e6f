import pytest

from bot.operations.decoding import NotText, decode

TEXTS = [
    "[vice]\nЯ",
    "[vice]\n«Ёж» — №1…",
    "[vice]\nВИНО\nXмель",
    "[vice]\nTea",
    '{"a": [1]}\n' * 900 + "Кира",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_odd_but_whole_utf_8_is_never_taken_for_another_encoding():
    assert decode("🔥🔥🔥\n<<>>!!!\nаБвГд".encode()) == "🔥🔥🔥\n<<>>!!!\nаБвГд"
    assert decode(b"") == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_one_bad_byte_anywhere_is_refused_with_its_line(encoding):
    data = "[vice]\nКира\nИкота и чай\nTea".encode(encoding)
    for at in range(len(data)):
        for bad in (b"\xff", b"\xc0"):
            with pytest.raises(NotText) as caught:
                decode(data[:at] + bad + data[at + 1 :])
            assert caught.value.line == data[:at].count(b"\n") + 1


@pytest.mark.parametrize("data", ["Кира\n".encode("utf-16")[:-1], b"PK\3\4\0\0 a document"])
def test_a_cut_file_and_a_file_of_another_kind_are_refused(data):
    with pytest.raises(NotText):
        decode(data)
