"""Every kind of shaping step. A new kind also needs its saved form and its dialog."""

from fcm_desktop.data.shape.computing import Compute, Rename
from fcm_desktop.data.shape.grouping import Pivot, Summarize
from fcm_desktop.data.shape.keeping import KeepRange, KeepValues, KeepVarying, KeepWhere
from fcm_desktop.data.shape.replicates import AverageReplicates
from fcm_desktop.data.shape.smoothing import Smooth

ShapingStep = (
    Rename
    | Compute
    | KeepValues
    | KeepRange
    | KeepWhere
    | KeepVarying
    | Summarize
    | Pivot
    | AverageReplicates
    | Smooth
)
