"""The clustering methods. To add one, subclass `Method` in a new file and list it here."""

from fcm_desktop.engine.methods.any_shape import AnyShape
from fcm_desktop.engine.methods.manhattan import Manhattan
from fcm_desktop.engine.methods.method import Method
from fcm_desktop.engine.methods.outliers import Noise, Possibilistic
from fcm_desktop.engine.methods.plain import Mahalanobis, Plain
from fcm_desktop.engine.methods.shaped import GathGeva, GustafsonKessel

METHODS: tuple[type[Method], ...] = (
    Plain,
    Mahalanobis,
    Manhattan,
    GustafsonKessel,
    GathGeva,
    Noise,
    Possibilistic,
    AnyShape,
)


def find_method(key: str, distance: str = Method.distance) -> type[Method]:
    return next(kind for kind in METHODS if (kind.key, kind.distance) == (key, distance))
