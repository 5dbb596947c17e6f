"""A roll's words. More of the formula must not pass for them: the roll would be wrong unnoticed."""

import re

from rules.core.formula.errors import FormulaError, Reason
from rules.core.formula.limits import MAX_LABEL
from rules.core.formula.modifiers import SELECTION
from rules.core.formula.notation import COMPARISON, DIE, LETTER, OPERAND, WORD_END, WORD_START, any_of
from rules.core.formula.scanner import Scanner

_WORD = rf"{LETTER}+(?:[-'’]{LETTER}+)*"
_WORDS = rf" +({_WORD}(?: {_WORD})*)"
_BRACKETS = r" *\[ ?([^\[\] ][^\[\]]*)\]"
# A hyphen that touches the word may belong to a name, and a long dash is punctuation.
_NEXT_TERM = rf"(?: *\+| -) *[-(]* *{OPERAND}"
_LONG_DASHES = ("—", "–", "―")
_COMPARED = rf"{COMPARISON} *[-+]? *[0-9]"
# Signs that belong to a name: АК-47, Аня <3.
_IN_A_NAME = re.compile(r"(\b[A-ZА-ЯЁ]\w+|\b[A-ZА-ЯЁ](?=-))(?:-(?=[0-9]{2,}\b)| ?<(?=3\b))")

_LAST_NUMBER = rf"[0-9]+(?![0-9]|[ -]*{LETTER})"
_CODES = any_of("r rr ro ra ir irr e ie t f b s k kh kl km dh dl ds cs cf mi ma")
_BARE_CODES = any_of("kh kl dl cs cf rr explode explodes exploding")
_RULES = any_of(
    "min max minimum maximum мин макс минимум максимум reroll keep drop success successes успех успехи "
    "успехов переброс перебросить перебрось перебрасывать оставить оставь отбросить отбрось взрыв"
)
_PICKS = any_of(r"keep drop take reroll переброс\w* перебрас\w+ остав\w+ отброс\w+ взять")
_WHICH = any_of(r"highest lowest best worst ones единиц\w* лучш\w+ худш\w+ больш\w+ меньш\w+")
# Nobody labels a roll with these alone: they ask for another kind of roll.
_FLAGS = any_of(
    r"even odd sort sorted unsort unsorted verbose simple short min max keep drop reroll half bonus penalty "
    r"wod cod wng cpr hsn hsk wit alien wild fudge crit critical double "
    r"пом помех преимущ адв дис мин макс крит пополам взрыв взрывн\w+ успехи"
)
_SECRETLY = any_of("hidden hide secret secretly private blind whisper gm dm тайно скрытно секретно втайне")
_SHORT_WORDS = any_of(
    "i to of on in at by my me he it is go do up us we no or as if so vs hp xp mp ac ax "
    "в с к у о и я а на по за из от до об со не но да ли бы же он мы ты вы их им "
    " ей ее её хп ум яд ёж еж ой ад ус щи"
)
_SHORT = rf"(?!{_SHORT_WORDS}(?!\S))(?:[a-z]{{1,2}}[0-9]*|{LETTER}{{1,2}})"
_TARGETS = any_of("dc ac tn target difficulty diff сл кс кд кб сложность сложности сложностью порог")
_AGAINST = any_of("vs versus against over under против нужно надо больше меньше выше ниже")
_TIMES = any_of("times rolls раз раза броска бросков")
_SEVERAL = any_of(
    r"two three four five six seven eight nine ten \w+teen twelve twenty several "
    r"два две три четыре пять шесть семь восемь девять десять \w+дцать пару несколько"
)
_RULE_FOR_FACES = rf"(?<!\w)(?:{_CODES}|{_RULES}) *{_COMPARED}"
_HIDDEN: dict[Reason, tuple[str, ...]] = {
    "label_holds_dice": (
        rf"(?:(?<!\w)(?:[0-9]*x)?|(?<={LETTER}{{2}})(?=[0-9]))[0-9]*[dдк](?:[0-9]|%)",
        rf"(?<!\w)(?:[0-9]+ ?[dдk] ?[0-9]|[0-9]+ ?к ?{_LAST_NUMBER}|d [0-9])",
        rf"(?<!\w)(?:[0-9]+{DIE}|d)[fф]{WORD_END}",
    ),
    "label_holds_modifier": (
        _RULE_FOR_FACES,
        rf"(?<!\w)(?:{_CODES}[0-9]+(?![0-9]*d[0-9])|{_BARE_CODES}{WORD_END})",
        rf"(?<!\w)(?:{_RULES}[ .:]*(?:от )?[0-9]|{_PICKS} (?:the )?{_WHICH}{WORD_END})",
        rf"!(?:[0-9]|[ep]{WORD_END})",
        rf"(?<!\w){_WHICH} [0-9]|(?<!\w)top [0-9]",
    ),
    "label_holds_threshold": (
        rf"{_COMPARED}|≠ *[0-9]|(?<!\w)[0-9]+\+(?! *[0-9])",
        rf"{WORD_START}(?:{_TARGETS}[ .:]*[0-9]|{_AGAINST}[ .:]*{_LAST_NUMBER})",
    ),
    "label_holds_number": (
        r"(?:[+*±^]|(?<![0-9])[-/]) *\(* *[0-9]",
        rf"{WORD_START}{any_of('plus minus плюс минус')} *[0-9]",
    ),
    "label_holds_count": (
        rf"(?<!\w)(?:x ?[0-9]|[0-9]+ ?(?:x|{_TIMES}){WORD_END})",
        rf"(?<!\w){any_of('twice thrice дважды трижды четырежды')}{WORD_END}",
        rf"(?<!\w){_SEVERAL} {_TIMES}{WORD_END}",
    ),
}


def term_words(scanner: Scanner, *, nested: bool, others: bool) -> str:
    """The words on a term: `1d8[меч]`, or `1d8 меч` if the formula goes on or its other terms have some."""
    # After words, <3 may be a heart.
    goes_on = rf"{_NEXT_TERM}| *(?!<3\b){_COMPARED}" + r"| *\)" * nested
    on_the_term = "" if others else rf"(?=\[| \[[^\[\]]+\](?: *[-*/]|{goes_on}))"
    match = scanner.peek(rf"{on_the_term}{_BRACKETS}(?!\()")
    if not match:
        match = scanner.peek(rf"{_WORDS}(?={goes_on}{'| *$| *[,;:#]' * others})")
        if not match or scanner.typed(match.end()).startswith(_LONG_DASHES):
            return ""
        if scanner.peek(rf"(?: {_WORD})*? {_RULE_FOR_FACES}"):
            return ""
        _refuse_more_formula(scanner)
    words = " ".join(scanner.typed(*match.span(1)).split())
    _refuse_hidden_formula(words)
    scanner.advance(match.end())
    return words


def label(scanner: Scanner) -> tuple[str, str]:
    """The rest of the text, and the part of it that no `#` has set off."""
    _refuse_more_formula(scanner)
    # A hashtag keeps its sign.
    separator = scanner.peek(rf" *(?:#(?!\S)|[,:;.](?:(?!\S)|(?={LETTER})))")
    text = scanner.typed(separator.end() if separator else scanner.position)
    if len(text) > MAX_LABEL:
        raise FormulaError("label_too_long", limit=MAX_LABEL)
    free = "" if scanner.peek(" *[,:;.]? *#") else re.split(r"#(?!\S)", text)[0]
    _refuse_hidden_formula(free)
    return text, free


def refuse_unclosed(scanner: Scanner) -> None:
    _refuse_more_formula(scanner)
    raise FormulaError("unbalanced_parentheses")


def _refuse_more_formula(scanner: Scanner) -> None:
    piece = scanner.typed(scanner.position)
    if scanner.peek(r" *\)"):
        raise FormulaError("unbalanced_parentheses")
    if scanner.peek(rf" *x *\(*{OPERAND}"):
        raise FormulaError("ambiguous_times", piece=piece)
    if scanner.peek(rf"[\w!%^]| +(?:![!=]|!(?!\S)|(?!d[0-9]){SELECTION})| *≠"):
        raise FormulaError("unknown_modifier", piece=scanner.next_word())
    if scanner.peek(rf"[ ,:;.^%\\&|~±]*(?:\([ (+-]*)?{OPERAND}"):
        raise FormulaError("missing_operator", piece=piece)


def _refuse_hidden_formula(words: str) -> None:
    scanner = Scanner(_IN_A_NAME.sub(r"\1_", words))
    for reason, patterns in _HIDDEN.items():
        if match := scanner.find("|".join(patterns)):
            raise FormulaError(reason, piece=scanner.whole_words(*match.span()))
    _refuse_flags(words)
    if scanner.find("[0-9]") and not scanner.find(f"{LETTER}|№"):
        raise FormulaError("label_holds_number", piece=words)


def _refuse_flags(words: str) -> None:
    """Rollers differ in their flags, so whatever is shaped like one, and unlike a word, is asked about."""
    scanner = Scanner(words)
    if scanner.peek(rf"{_SECRETLY} *$"):
        raise FormulaError("label_hides", piece=words)
    sign = rf"(?<!\S)(?:--?|[!|/])[a-z]|(?<!\S)--?{LETTER}|^[%^|~{{]"
    match = scanner.find(rf"{sign}|^(?:{_FLAGS}|{_SHORT})(?: [0-9]+)?(?: (?:{_FLAGS}|{_SHORT}))* *$")
    # A capital one after a word is a part of its name: «план Б».
    last = scanner.find(rf"(?<= ){_SHORT} *$|^(?!a ){_SHORT}(?= )")
    if last and not match and (typed := scanner.typed(*last.span())).islower() and typed.isascii():
        match = last
    if match and not re.fullmatch(r"[A-ZА-ЯЁ]{2}|[А-ЯЁ][а-яё]", words):
        raise FormulaError("label_holds_flag", piece=scanner.whole_words(*match.span()))
