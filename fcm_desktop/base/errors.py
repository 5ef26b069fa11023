"""Errors that stop a job."""

from fcm_desktop.base.wording import printable


class UserError(ValueError):
    """A problem that the user can fix, with its cause and its remedy."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(printable(f"{cause} {remedy}"))
        self.cause = cause
        self.remedy = remedy


OUT_OF_MEMORY = UserError(
    "There is not enough memory for this.", "Close other programs, or use fewer rows or clusters."
)
