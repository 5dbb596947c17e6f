"""`uchast game check FILE`."""

from pathlib import Path

from bot.errors import OperatorError
from bot.features.files.kinds import LARGEST_FILE, as_text, sent_as
from bot.games.custom.format.reading import Faulty, read_game
from bot.games.custom.summary import summary
from bot.ui.texts import strip, texts
from rules.core import refuse
from rules.core.refusal import Refused


def check_game_file(path: Path, language: str) -> None:
    """Prints how the file was read, or each fault as FILE:LINE: text."""
    t, sent = texts(language), sent_as("", path.name)
    try:
        if path.stat().st_size > LARGEST_FILE:
            refuse("file.too_large", limit=LARGEST_FILE // 1024)
        read = read_game(as_text(path.read_bytes(), sent.ending), language, sent.name)
    except OSError as error:
        raise OperatorError(f"Cannot read {path}: {error.strerror}.") from None
    except Refused as refused:
        faults = [(1, refused.refusal)]
    except Faulty as faulty:
        faults = faulty.faults
    else:
        print(*map(strip, summary(t, read)), sep="\n")
        return
    for line, why in faults:
        print(f"{path}:{line}: {strip(t.why(why))}")
    raise OperatorError(t.plain("custom.fault_count", n=len(faults)))
