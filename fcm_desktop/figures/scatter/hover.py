"""What hovering over a point says."""

import numpy as np

from fcm_desktop.base.wording import number
from fcm_desktop.data.settings import DESCRIBING
from fcm_desktop.figures.scatter.scatter import Scatter

_MOST_COLUMNS = 8
_MOST_CLUSTERS = 12


def describe_row(scatter: Scatter, row: int) -> str:
    """The row's cells, then its membership in and distance to each cluster at the moment shown."""
    scene, data = scatter.scene, scatter.scene.data
    on_axes = [key.name for key in scatter.projection.keys if key.kind == "column"]
    clustered = [each.column for each in data.features.preparation.inputs[:_MOST_COLUMNS]]
    names = list(dict.fromkeys([*on_axes, *clustered, *data.with_role(*DESCRIBING)]))
    lines = [data.row_name(row)[:50]]
    columns = [data.table.columns[name] for name in names[:_MOST_COLUMNS]]
    lines += [f"{each.title[:26]}: {each.text(row)[:30]}" for each in columns]
    if scene.fitted:
        place = data.features.positions(np.array([row]))
        shares = scene.path.memberships_at(scatter.step, place)[0]
        distances = scene.path.distances_at(scatter.step, place)[0]
        lines += ["", f"At iteration {scene.path.iteration_at(scatter.step)}: membership, distance"]
        for group in sorted(np.argsort(-shares)[:_MOST_CLUSTERS]):
            distance = f", {number(distances[group])}" if group < len(distances) else ""
            lines.append(f"{scene.styles.names[group][:30]}: {shares[group]:.4f}{distance}")
    return "\n".join(lines)
