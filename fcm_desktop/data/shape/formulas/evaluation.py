"""Work out a formula for every row. Only the listed signs and functions exist; nothing is run."""

import ast
import difflib
import inspect
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from simpleeval import InvalidExpression, SimpleEval

from fcm_desktop.base.arrays import Ints
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.notices import NO_RESULT, Notice
from fcm_desktop.base.wording import counted, listed
from fcm_desktop.data.dates import as_days, as_moments, days_in, doubts_about, is_date
from fcm_desktop.data.shape import tables
from fcm_desktop.data.shape.formulas.functions import (
    FUNCTIONS,
    Mismatch,
    arithmetic,
    as_condition,
    as_number,
    compared,
    finite,
    kind_of,
)
from fcm_desktop.data.shape.formulas.syntax import ParsedFormula, reference
from fcm_desktop.data.table import Column, Table

_ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
}
_COMPARISONS = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_OPERATORS: dict[type, Callable[..., pd.Series]] = {
    **{node: partial(arithmetic, operation) for node, operation in _ARITHMETIC.items()},
    ast.USub: lambda value: -as_number(value),
    ast.UAdd: as_number,
    ast.Not: lambda value: ~as_condition(value),
}


class Evaluated(NamedTuple):
    values: pd.Series
    notices: list[Notice]

    def column(self, name: str) -> Column:
        kind, values = kind_of(self.values), self.values
        if kind == "text":
            return tables.texts(name, pa.array(values))
        if kind == "date":
            return tables.dates(name, as_days(values.to_numpy()))
        return tables.numbers(name, values.astype(float).to_numpy())


def series_of(column: Column) -> pd.Series:
    if is_date(column):
        return pd.Series(as_moments(days_in(column)), name=column.name)
    if column.is_text:
        cells = pc.utf8_trim_whitespace(column.cells)
        cells = pc.if_else(pc.is_in(cells, pa.array(column.profile.gap_texts)), "", cells)
        return pd.Series(pd.array(cells, "string[pyarrow]"), name=column.name)
    values = np.full(len(column.cells), np.nan) if column.values is None else column.values
    return pd.Series(values, name=column.name, copy=False)


def evaluate(formula: str, table: Table, condition: bool = False) -> Evaluated:
    parsed = ParsedFormula(formula)
    evaluator = _Evaluator(parsed, table)
    try:
        with np.errstate(all="ignore"):
            values = evaluator.eval(formula, parsed.tree)
    except RecursionError:
        raise UserError(
            "The formula is nested too deeply.", "Split it into several steps."
        ) from None
    if condition and kind_of(values) != "condition":
        raise parsed.error(parsed.tree, "This is no condition.", "Compare it, as in [Sales] > 0.")
    notices = [doubt for column in evaluator.used for doubt in doubts_about(column)]
    if kind_of(values) == "number":
        values = finite(values)
    if len(failed := _failed_rows(values, evaluator.used)):
        message = (
            f"{formula} has no value in {counted(len(failed), 'row')}, first in row "
            f"{table.row_numbers[failed[0]]:,}, as when dividing by 0."
        )
        fate = "They are not kept." if condition else "They count as gaps."
        notices.append(NO_RESULT(f"{message} {fate}"))
    return Evaluated(values, notices)


def _failed_rows(values: pd.Series, used: list[Column]) -> Ints:
    """Those without a value, though no number or date that the formula uses is a gap."""
    failed = values.isna().to_numpy()
    for column in used:
        if column.profile.kind != "text" and failed.any():
            failed = failed & series_of(column).notna().to_numpy()
    return np.flatnonzero(failed)


class _Evaluator(SimpleEval):  # type: ignore[misc]
    def __init__(self, parsed: ParsedFormula, table: Table) -> None:
        super().__init__(_OPERATORS, {}, {})
        self._parsed, self._table = parsed, table
        self.used: list[Column] = []
        self.nodes = {
            ast.UnaryOp: self._eval_unaryop,
            ast.BinOp: self._eval_binop,
            ast.Name: self._token,
            ast.Call: self._call,
            ast.Compare: self._compare,
            ast.BoolOp: self._combine,
        }

    def _eval(self, node: ast.expr) -> pd.Series:
        try:
            value: pd.Series = super()._eval(node)
        except InvalidExpression:
            raise self._parsed.error(
                node, "A formula cannot do this.", "Check its signs and commas."
            ) from None
        except Mismatch as error:
            names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
            culprits = (
                each for each in names if self._parsed.tokens[each.id].value == error.value.name
            )
            raise self._parsed.error(
                next(culprits, node), self._mismatch(error), "Check the columns in it."
            ) from None
        # Only a column itself keeps its name, for the messages.
        return value if isinstance(node, ast.Name) else value.rename(None)

    def _mismatch(self, error: Mismatch) -> str:
        name, cells = error.value.name, error.value[:1000]
        row = int((cells.notna() & (cells.astype(str) != "")).to_numpy().argmax())
        if not isinstance(name, str):
            return f"“{cells.iloc[row]}” stands where {error.needed} is needed."
        cell = (
            f"“{self._table.columns[name].text(row)[:40]}” in row {self._table.row_numbers[row]:,}"
        )
        return f"{name} has {cell}, where {error.needed} is needed."

    def _token(self, node: ast.Name) -> pd.Series:
        (kind, text, _), rows = self._parsed.tokens[node.id], len(self._table)
        if kind == "number":
            return pd.Series(np.full(rows, float(text)))
        if kind == "text":
            return pd.Series(pd.array(pa.repeat(text, rows), "string[pyarrow]"))
        if kind == "word":
            remedy = f'Write a column as [{text}], and text as "{text}".'
            raise self._parsed.error(node, f"{text} is not known.", remedy)
        if text not in self._table.columns:
            near = difflib.get_close_matches(text, list(self._table.columns), 1)
            remedy = (
                f"Did you mean {reference(near[0])}?"
                if near
                else f"There are {listed(list(self._table.columns), 12)}."
            )
            raise self._parsed.error(node, f"There is no column named {text}.", remedy)
        self.used.append(self._table.columns[text])
        return series_of(self.used[-1])

    def _call(self, node: ast.Call) -> pd.Series:
        token = self._parsed.tokens[node.func.id] if isinstance(node.func, ast.Name) else None
        function = FUNCTIONS.get(token.value.lower()) if token and token.kind == "word" else None
        if function is None:
            raise self._parsed.error(
                node, "There is no such function.", f"Use one of {', '.join(FUNCTIONS)}."
            )
        try:
            inspect.signature(function.call).bind(*node.args, *node.keywords)
        except TypeError:
            cause = "This function takes another number of values."
            raise self._parsed.error(node, cause, f"Write it as {function.example}.") from None
        if node.keywords:
            raise InvalidExpression
        return function.call(*map(self._eval, node.args))

    def _compare(self, node: ast.Compare) -> pd.Series:
        pairs = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
        return reduce(operator.and_, (self._compare_pair(*each) for each in pairs))

    def _compare_pair(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> pd.Series:
        value = self._eval(left)
        if type(sign) in _COMPARISONS:
            return compared(_COMPARISONS[type(sign)], value, self._eval(right))
        options = right.elts if isinstance(right, ast.Tuple) and right.elts else [right]
        among: Any = reduce(
            operator.or_, (compared(operator.eq, value, self._eval(each)) for each in options)
        )
        return pd.Series(among if isinstance(sign, ast.In) else ~among)

    def _combine(self, node: ast.BoolOp) -> pd.Series:
        operation = operator.and_ if isinstance(node.op, ast.And) else operator.or_
        return reduce(operation, (as_condition(self._eval(each)) for each in node.values))
