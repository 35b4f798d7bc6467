"""Why a change was not made. Pages, the API and commands each show these in their own way."""


class RefusalError(Exception):
    """Nothing was stored. The message tells its reader what to do; `field` is what to mend."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class InvalidError(RefusalError):
    """The input is wrong, whatever is stored."""


class ConflictError(RefusalError):
    """The input is at odds with what is stored."""


class TooManyError(RefusalError):
    """The input is sound, but too much like it has come lately."""


class ForbiddenError(RefusalError):
    """Somebody else has to make this change."""
