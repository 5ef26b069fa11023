"""How formulas are written, and how that maps to the expressions that Python's parser reads."""

import ast
import re
import warnings
from typing import NamedTuple

from fcm_desktop.base.errors import UserError

_TOKENS = re.compile(
    r"""(?P<column>\[(?:[^\]]|\]\])+\])|(?P<text>"(?:[^"]|"")*"|'[^']*'|“[^”]*”)"""
    r"|(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?P<word>[^\W\d]\w*)"
    r"|(?P<sign><>|[<>!=]=|\*\*|[-+*/%^<>=(),;])|(?P<space>\s+)|(?P<other>.)",
    re.DOTALL,
)
_SIGNS = {"=": "==", "<>": "!=", "^": "**", ";": ","}
_KEYWORDS = ("and", "or", "not", "in")
_LONGEST = 20_000


class FormulaError(UserError):
    def __init__(self, formula: str, place: int, cause: str, remedy: str) -> None:
        marked = f"{formula[:place][-30:]}▶{formula[place:][:30]}"
        super().__init__(f"{cause} It is at character {place + 1}: {marked}.", remedy)


def reference(name: str) -> str:
    """A column, as a formula names it."""
    return f"[{name.replace(']', ']]')}]"


def referenced(formula: str) -> str | None:
    """The column's name, if the formula is nothing else."""
    token = _TOKENS.fullmatch(formula.strip())
    return token[0][1:-1].replace("]]", "]") if token and token.lastgroup == "column" else None


class Token(NamedTuple):
    kind: str
    value: str
    place: int


class ParsedFormula:
    """Each column, constant and function becomes a name in `tree` that `tokens` explains."""

    def __init__(self, formula: str) -> None:
        self.formula, self.tokens = formula, dict[str, Token]()
        self._places: list[int] = []
        if not formula.strip() or len(formula) > _LONGEST:
            raise UserError(
                f"A formula needs 1 to {_LONGEST:,} characters.", "Write one such as [A] / [B]."
            )
        translated = ""
        for token in _TOKENS.finditer(formula):
            if token.lastgroup != "space":
                piece = f"{self._translated(token)} "
                translated += piece
                self._places += [token.start()] * len(piece)
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(translated, mode="eval").body
        except (SyntaxError, RecursionError, MemoryError) as error:
            offset = (getattr(error, "offset", 0) or len(translated) + 1) - 1
            place = self._places[offset] if offset < len(self._places) else len(formula)
            raise FormulaError(
                formula,
                place,
                "The formula is incomplete or out of order.",
                "Check its signs and brackets.",
            ) from None

    def _translated(self, token: re.Match[str]) -> str:
        kind, text = token.lastgroup or "other", token[0]
        if kind == "other":
            cause = (
                f"This {text} is never closed."
                if text in "[\"'“"
                else f"{text} has no meaning here."
            )
            raise FormulaError(
                self.formula, token.start(), cause, 'Write columns as [Name], and text as "text".'
            )
        if kind == "sign" or text.lower() in _KEYWORDS:
            return _SIGNS.get(text, text.lower())
        if kind in ("column", "text"):
            text = text[1:-1].replace(text[-1] * 2, text[-1])
        name = f"_{len(self.tokens)}"
        self.tokens[name] = Token(kind, text, token.start())
        return name

    def error(self, node: ast.expr, cause: str, remedy: str) -> FormulaError:
        return FormulaError(self.formula, self._places[node.col_offset], cause, remedy)
