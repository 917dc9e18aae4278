"""`min_age`."""

from datetime import UTC, date, datetime

from oyunhane.kernel import invalid


def check_age(born: date, min_age: int, now: int) -> None:
    """The day is UTC's. Someone born on 29 February comes of age on 1 March."""
    today = datetime.fromtimestamp(now / 1000, UTC).date()
    if (born.year + min_age, born.month, born.day) > (today.year, today.month, today.day):
        raise invalid("date_of_birth", f"This site is for people of {min_age} or older")
