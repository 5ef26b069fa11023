"""The clustering methods. Each plugs distances and a prototype update into the one loop."""

from fcm_desktop.engine.methods.cmeans import CMeans
from fcm_desktop.engine.methods.manhattan import Manhattan
from fcm_desktop.engine.methods.outliers import Noise, Possibilistic
from fcm_desktop.engine.methods.shaped import GathGeva, GustafsonKessel
from fcm_desktop.settings import FitSettings

_METHODS: dict[str, type[CMeans]] = {
    "fcm": CMeans,
    "gustafson-kessel": GustafsonKessel,
    "gath-geva": GathGeva,
    "noise": Noise,
    "possibilistic": Possibilistic,
}


def method_for(settings: FitSettings, width: int) -> CMeans:
    kind = Manhattan if settings.distance == "manhattan" else _METHODS[settings.method]
    return kind(settings, width)
