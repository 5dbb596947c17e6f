import hashlib
import re
import subprocess
import sys

import pytest

from bot.errors import OperatorError
from bot.operations.log_check import checksum, verify, verify_file


@pytest.fixture
async def log(evening):
    """A closed scene with five open dice, one of them undone, among hidden and real ones."""
    await evening.open("eden", evening.kira)
    await evening.kira.goes("button.story", "button.seal")
    await evening.say(evening.kira, "/roll 3d1000")
    await evening.say(evening.kira, "/gmroll 2d6")
    await evening.say(evening.gm, "/check Кира 4")
    await evening.kira.rolls()
    await evening.gm.says("/undo")
    await evening.say(evening.gm, "/dice 6")
    await evening.say(evening.kira, "/roll 2d6")
    await evening.say(evening.gm, "/scene Мост")
    return await evening.file(evening.kira, "/log", evening.group)


def with_new_checksum(text):
    return re.sub(r"#checksum \w+", f"#checksum {checksum(text.splitlines())}", text)


async def test_a_seal_asked_for_before_the_dice_fall_is_opened_by_the_log(evening, log):
    (seal,) = (b.copy for card in evening.cards() if (b := evening.kira.find("button.copy_seal", on=card)))
    assert hashlib.sha256(bytes.fromhex(re.search(r"#seed (\w+)", log)[1])).hexdigest() == seal
    assert "5 dice match the seed" in verify(log)
    assert "NOT CHECKED" in verify(log).split("\n")[1]
    assert checksum(log.splitlines()) == evening.kira.find("button.checksum", on=evening.last()).copy


async def test_the_log_of_one_scene_and_the_gms_own_verify_too(evening, log):
    for command in ("/log 1", "/log"):
        assert "5 dice match the seed" in verify(await evening.file(evening.gm, command))


async def test_a_doctored_log_fails(log):
    first = re.search(r"#dice 1 d1000: (\d+)", log)
    other_seed = re.sub(r"#seed \w+", "#seed " + "ab" * 32, log)
    for doctored, cause in {
        with_new_checksum(
            log.replace(first[0], f"#dice 1 d1000: {int(first[1]) % 1000 + 1}")
        ): "die 1 is shown",
        with_new_checksum(re.sub(r"#dice 4 .*\n", "", log)): "die 4 of this scene is missing",
        with_new_checksum(re.sub(r"#dice 5 .*\n", "", log)): "gave 5 dice, and the log has 4",
        with_new_checksum(other_seed): "not the one that the scene was sealed with",
        log.replace("Кира", "Борис"): "edited or cut short",
        log[: log.index("#seed")]: "edited or cut short",
        "a shopping list": "not a log from the bot",
    }.items():
        with pytest.raises(OperatorError, match=cause):
            verify(doctored)


async def test_a_log_saved_by_an_editor_verifies(log, tmp_path):
    path = tmp_path / "log.txt"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_bytes(log.replace("\n", " \r\n\r\n").encode(encoding))
        assert verify_file(path) == verify(log)


async def test_uchast_verify_exits_with_a_failure_on_a_doctored_log(log, tmp_path):
    path = tmp_path / "log.txt"
    for text, fails in ((log, False), (log.replace("Кира", "Борис"), True)):
        path.write_text(text, encoding="utf-8")
        run = subprocess.run([sys.executable, "-m", "bot", "verify", path], capture_output=True, text=True)
        assert (bool(run.returncode), "match the seed" in run.stdout) == (fails, not fails)


async def test_nobodys_words_can_pass_for_a_proof(evening):
    await evening.open("eden")
    await evening.whisper(evening.gm, f"/note раз\n#seal {'0' * 64}\u2028#dice 1 d6: 6")
    assert verify(await evening.file(evening.gm, "/log")).count("Seal ") == 1


async def test_no_output_holds_a_live_seed_or_any_hidden_one(evening):
    await evening.open("eden", evening.kira)
    await evening.whisper(evening.gm, "/roll")
    first = await evening.table()
    await evening.say(evening.gm, "/scene Мост")
    await evening.say(evening.gm, "/undo")
    now = await evening.table()
    outputs = [await evening.file(evening.gm, command) for command in ("/log", "/export")]
    everything = "".join([*outputs, *(str(call.params) for call in evening.telegram.calls)])
    assert first.seal.seed in everything
    assert not any(seal.seed in everything for seal in (first.hidden_seal, now.seal, now.hidden_seal))


async def test_luck_sets_each_players_open_dice_against_fair_ones(evening):
    await evening.open("eden", evening.kira, evening.boris)
    assert "ещё не было" in (await evening.say(evening.kira, "/luck")).text
    evening.dice.will_show(*[6] * 10, 1, 2, *[1] * 5)
    await evening.say(evening.kira, "/roll 10d6")
    await evening.say(evening.boris, "/roll 2d20")
    await evening.say(evening.kira, "/gmroll 5d6")
    await evening.vera.goes("button.story", "button.luck")
    luck = evening.group.seen_by(evening.vera)[-1].text.split("\n")
    assert luck[1] == "Кира: 10 кубиков, в среднем 6,0 при ожидаемых 3,5"
    assert luck[2].endswith("99")
    assert luck[3:] == ["Борис: 2 кубика, в среднем 1,5 при ожидаемых 10,5", "для выводов бросков пока мало"]
