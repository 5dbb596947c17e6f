"""A formula or a condition, from its words to an expression.

condition = all {"or" all};  all = test {"and" test}
test      = "double" | "full" | [sum] (comparison sum | "from" sum "to" sum | N-N | sum ["+" | "-"])
sum       = product {("+" | "-") product};  product = factor {("*" | "/") factor}
factor    = ["-" | "half"] [[N] ("best" | "worst")] operand [die] {"!" | "count from" operand}
"""

import re
from collections.abc import Collection
from typing import NoReturn

from bot.games.custom.format.tokens import END, Token
from rules.core import refuse
from rules.custom.amounts import MOST_DICE, MOST_SIDES
from rules.custom.soundness import MOST_DICE_TERMS
from rules.custom.system import MOST_TOKENS, Expression

_OPERANDS = (
    "number",
    "die",
    "name",
    "side",
    "variable",
    "(",
    "max",
    "min",
    "half",
    "best",
    "worst",
    "target",
)
_ENDS = ("end", "and", "or")
_DEEPEST = 8


class Reader:
    """`allowed` are the variables that mean something here, with "^" for the target and "d" for dice."""

    def __init__(self, tokens: list[Token], allowed: Collection[str], texts: Collection[str] = ()) -> None:
        self._tokens, self._allowed, self._at, self._depth = tokens, allowed, 0, 0
        # The fields that hold words, and so have no worth.
        self._texts = texts

    def amount(self) -> Expression:
        return self._whole(self._sum())

    def condition(self, subject: str) -> Expression:
        if self._take("otherwise"):
            return self._whole((1,))
        found = self._all((subject,))
        while self._take("or"):
            found = (*found, *self._all((subject,)), "or")
        return self._whole(found)

    def _whole(self, found: Expression) -> Expression:
        if self._next().kind != "end":
            self._unexpected()
        if len(found) > MOST_TOKENS or sum(str(token)[0] == "d" for token in found) > MOST_DICE_TERMS:
            refuse("custom.long_formula")
        return found

    def _all(self, subject: Expression) -> Expression:
        found = self._test(subject, named=False)
        while self._take("and"):
            found = (*found, *self._test(subject, named=False), "and")
        return found

    def _test(self, subject: Expression, *, named: bool) -> Expression:
        if self._next().kind in ("double", "full"):
            token = self._pop()
            variable = self._variable(token._replace(value="$same" if token.kind == "double" else "$top"))
            return (variable, 2, ">=") if token.kind == "double" else (*subject, variable, ">=")
        if sign := self._take("compare"):
            return (*subject, *self._sum(), sign.value)
        if self._take("to"):
            return (*subject, *self._sum(), "<=")
        if self._take("from"):
            least = (*subject, *self._sum(), ">=")
            return (*least, *subject, *self._sum(), "<=", "and") if self._take("to") else least
        if [self._next(n).kind for n in range(3)] == ["number", "-", "number"] and self._next(
            3
        ).kind in _ENDS:
            low, _, high = (self._pop().value for _ in range(3))
            return (*subject, int(low), ">=", *subject, int(high), "<=", "and")
        first = self._sum()
        if self._next().kind in ("+", "-", "or_more", "or_less") and self._next(1).kind in _ENDS:
            return (*subject, *first, ">=" if self._pop().kind in ("+", "or_more") else "<=")
        if self._next().kind in ("or_more", "or_less"):
            self._part_connective()
        if self._next().kind not in _ENDS:
            return self._unexpected() if named else self._test(first, named=True)
        # «Единицы» alone asks whether there are any.
        counted = (
            not named and len(first) == 1 and (str(first[0])[0] == "%" or first[0] in ("$gained", "$lost"))
        )
        return (*first, 0, ">") if counted else (*subject, *first, "=")

    def _part_connective(self) -> None:
        """In «5 или больше 9» the words are an «or» and a comparison."""
        token = self._next()
        joins = "and" if len(token.piece.split()[0]) == 1 or token.piece.lower().startswith("and") else "or"
        sign = Token("compare", ">" if token.kind == "or_more" else "<", token.piece)
        self._tokens[self._at : self._at + 1] = [Token(joins), sign]

    def _sum(self) -> Expression:
        self._take("+")
        found = self._product()
        while self._next().kind in ("+", "-") and self._next(1).kind in _OPERANDS:
            sign = self._pop().kind
            found = (*found, *self._product(), sign)
        if self._next().kind in ("or_more", "or_less") and self._next(1).kind not in _ENDS:
            self._part_connective()
        return found

    def _product(self) -> Expression:
        found = self._factor()
        while self._next().kind in ("*", "/"):
            sign = self._pop().kind
            found = (*found, *self._factor(), sign)
        return found

    def _factor(self) -> Expression:
        if self._take("-"):
            found = self._term()
            return (-found[0],) if len(found) == 1 and isinstance(found[0], int) else (*found, "neg")
        return (*self._term(), 2, "/") if self._take("half") else self._term()

    def _term(self) -> Expression:
        keep = ""
        if self._next(int(self._next().kind == "number")).kind in ("best", "worst"):
            kept = int(number.value) if (number := self._take("number")) else 1
            keep = f"k{'h' if self._pop().kind == 'best' else 'l'}{_within(kept, MOST_DICE)}"
            if self._next().kind == "(" and kept == 1 and self._lists():
                return self._extreme("max" if "h" in keep else "min")
        count = (1,) if self._next().kind == "die" else self._operand()
        if self._next().kind != "die":
            if keep:
                refuse("custom.best_of_what")
            return (*count, "!") if self._take("!") or self._take("explodes") else count
        return self._dice(count, keep)

    def _dice(self, count: Expression, keep: str) -> Expression:
        die = self._pop()
        self._variable(die._replace(value="d"))
        faces, written = die.value.split(":")
        if len(count) == 1 and isinstance(count[0], int) and count[0] > MOST_DICE:
            refuse("custom.many_dice", limit=MOST_DICE)
        if faces == "66" and count == (1,):
            # Two dice, read as tens and units.
            return (1, 6, 0, "d", 10, "*", 1, 6, 0, "d", "+", "()")
        if faces.isalpha():
            return (*count, 3, 0, "dF")
        sides = (100 if faces == "%" else _within(int(faces), MOST_SIDES),) if faces else self._operand()
        selection, reroll = re.search(r"([kd][hl])(\d*)", written), re.search(r"(ro?)(\d+)", written)
        keep = keep or (f"{selection[1]}{_within(int(selection[2] or 1), MOST_DICE)}" if selection else "")
        again = f"{reroll[1]}{_within(int(reroll[2]), MOST_SIDES)}" if reroll else ""
        explodes, counts = "!" * ("!" in written), ""
        face: Expression = (0,)
        while True:
            self._at += self._next().kind == ";" and self._next(1).kind in (
                "count_from",
                "count_to",
                "explodes",
                "reroll",
            )
            if self._take("!") or self._take("explodes"):
                explodes = "!"
            elif self._next().kind in ("count_from", "count_to"):
                counts, face = "cs>=" if self._pop().kind == "count_from" else "cs<=", self._operand()
            elif self._take("reroll"):
                again = (
                    f"ro<={_within(int((self._take('number') or self._unexpected()).value), MOST_SIDES - 1)}"
                )
            else:
                return (*count, *sides, *face, f"d{again}{explodes}{keep}{counts}")

    def _operand(self) -> Expression:
        if self._next().kind not in _OPERANDS or self._next().kind in ("die", "half", "best", "worst"):
            self._unexpected()
        token = self._pop()
        if token.kind == "number":
            return (int(token.value),)
        if token.kind in ("max", "min"):
            return self._extreme(token.kind)
        if token.kind == "(":
            return (*self._inside()[0], "()")
        if token.kind == "side":
            self._variable(token._replace(value="#"))
            return (f"#{token.value}",)
        if token.kind == "variable":
            variable = self._variable(token)
            if variable[0] == "%" and self._take("among"):
                return (f"{variable}:{(self._take('side') or self._unexpected()).value}",)
            return (variable,)
        name = token if token.kind == "name" else self._take("name") or self._unexpected()
        if name.value in self._texts:
            refuse("custom.words_in_formula", name=name.value)
        if target := token if token.kind == "target" else self._take("target"):
            return (self._variable(target._replace(value="^")) + name.value,)
        return (f"@{name.value}",)

    def _lists(self) -> bool:
        """Whether the brackets that open here hold several formulas."""
        depth = 0
        for token in self._tokens[self._at :]:
            if not (depth := depth + (token.kind == "(") - (token.kind == ")")) or (depth, token.kind) == (
                1,
                ";",
            ):
                break
        return bool(depth)

    def _extreme(self, which: str) -> Expression:
        if not self._take("("):
            self._unexpected()
        first, *others = self._inside(several=True)
        return (*first, *(token for other in others for token in (*other, which)))

    def _inside(self, *, several: bool = False) -> list[Expression]:
        self._depth += 1
        if self._depth > _DEEPEST:
            refuse("custom.long_formula")
        found = [self._sum()]
        while several and self._take(";"):
            found.append(self._sum())
        self._depth -= 1
        return found if self._take(")") else self._unexpected()

    def _variable(self, token: Token) -> str:
        if token.value[0] == "%" and "%" in self._allowed:
            return token.value
        if token.value not in self._allowed:
            lacking = token.value in ("$field", "$second", "$difficulty") and "roll" in self._allowed
            refuse("custom.line_missing" if lacking else "custom.not_here", piece=token.piece)
        return token.value

    def _next(self, ahead: int = 0) -> Token:
        return self._tokens[self._at + ahead] if self._at + ahead < len(self._tokens) else END

    def _pop(self) -> Token:
        self._at += 1
        return self._next(-1)

    def _take(self, kind: str) -> Token | None:
        return self._pop() if self._next().kind == kind else None

    def _unexpected(self) -> NoReturn:
        if self._next() is END:
            refuse("custom.cut_short", piece=" ".join(token.piece for token in self._tokens[-4:]))
        refuse("custom.unexpected", piece=" ".join(token.piece for token in self._tokens[self._at :][:4]))


def _within(number: int, most: int) -> int:
    return number if 1 <= number <= most else refuse("out_of_range", low=1, high=most)
