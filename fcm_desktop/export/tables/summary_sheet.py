"""The workbook's first sheet: the finding, the sizes with a chart, and the profile."""

import textwrap
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np

from fcm_desktop.analysis.explain.portraits import portraits_of
from fcm_desktop.analysis.explain.profile_lines import SECTIONS
from fcm_desktop.export.headline import main_finding, report_title
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import LIGHT, ink_on, shade

_CHART_LINES = 14
_FIRST_WIDTH, _CLUSTER_WIDTH = 44, 15


def write_text(sheet: Any, line: int, column: int, text: str, look: Any = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # As one string, XlsxWriter would take this for its own markup.
        sheet.write_rich_string(line, column, text[:1], text[1:2], text[2:], *filter(None, [look]))
    else:
        sheet.write_string(line, column, text, look)


def add_summary(book: Any, scene: Scene) -> None:
    result, names, sheet = scene.result, scene.styles.names, book.add_worksheet("Summary")
    look = cache(lambda **properties: book.add_format({"valign": "vcenter", **properties}))
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1 + len(names) // 10, 0)
    sheet.set_column(0, 0, _FIRST_WIDTH)
    sheet.set_column(1, len(names) + 1, _CLUSTER_WIDTH)
    write_text(sheet, 0, 0, report_title(scene), look(bold=True, font_size=16))
    sheet.set_row(0, 28)
    told = [*filter(None, [scene.view.report.notes]), main_finding(scene)]
    for line, text in enumerate(told, 1):
        sheet.merge_range(line, 0, line, 4, "", look(text_wrap=True))
        write_text(sheet, line, 0, text, look(text_wrap=True))
        sheet.set_row(
            line, min(15 * len(textwrap.wrap(text, 100)) + 15 * text.count("\n") + 6, 400)
        )
    top = len(told) + 2 + max(_CHART_LINES, len(names))
    sheet.insert_chart(len(told) + 1, 0, _sizes_chart(book, scene, top))
    sheet.set_row(top, 6 + 15 * max(len(textwrap.wrap(name, _CLUSTER_WIDTH - 2)) for name in names))
    for place, (name, color) in enumerate(
        [("All", LIGHT.window), *zip(names, scene.styles.colors, strict=True)], 1
    ):
        write_text(
            sheet,
            top,
            place,
            name,
            look(
                bold=True, text_wrap=True, align="right", bg_color=color, font_color=ink_on(color)
            ),
        )
    sizes = [result.sizes.sum(), *result.sizes]
    for line, (title, values, code) in enumerate(
        [("Rows", sizes, "#,##0"), ("Share of the rows", np.divide(sizes, sizes[0]), "0%")], top + 1
    ):
        write_text(sheet, line, 0, title)
        sheet.write_row(line, 1, values, look(num_format=code))
    line = top + 2
    for section, own in groupby(portraits_of(result).lines(), attrgetter("section")):
        write_text(sheet, line := line + 2, 0, f"{section} (means and shares)", look(bold=True))
        for each in own:
            write_text(sheet, line := line + 1, 0, each.title, look(text_wrap=True))
            code = (
                "0%"
                if each.is_share
                else f"#,##0{'.' if each.decimals else ''}{'0' * each.decimals}"
            )
            lifts = np.zeros(len(names)) if section == SECTIONS[-1] else each.lifts
            for place, (value, lift) in enumerate(
                zip(np.roll(each.values, 1), [0, *lifts], strict=True), 1
            ):
                if np.isfinite(value):
                    sheet.write_number(
                        line,
                        place,
                        value,
                        look(num_format=code, bg_color=shade(LIGHT, round(lift, 1))),
                    )


def _sizes_chart(book: Any, scene: Scene, header: int) -> Any:
    chart, last = book.add_chart({"type": "bar"}), len(scene.styles.names) + 1
    chart.add_series(
        {
            "categories": ["Summary", header, 2, header, last],
            "values": ["Summary", header + 1, 2, header + 1, last],
            "points": [{"fill": {"color": color}} for color in scene.styles.colors],
            "data_labels": {"value": True},
            "gap": 40,
        }
    )
    chart.set_title({"name": "Rows in each cluster", "name_font": {"size": 11}})
    chart.set_legend({"none": True})
    chart.set_y_axis({"reverse": True, "interval_unit": 1})
    chart.set_x_axis({"visible": False, "major_gridlines": {"visible": False}, "min": 0})
    chart.set_size({"width": 740, "height": 20 * max(_CHART_LINES, last - 1)})
    return chart
