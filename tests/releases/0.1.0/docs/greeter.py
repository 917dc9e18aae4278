from msgspec import Struct
from oyunhane.kernel import Bucket, Host, User, hookimpl, route


class Settings(Struct, frozen=True):
    greeting: str = "Merhaba"


class Greeter:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @route("GET", "/v1/greeting", Bucket("greeter:read", 10, 60))
    def greet(self, user: User) -> dict[str, str]:
        """Greet the caller."""
        return {"text": f"{self.settings.greeting}, {user.username}"}

    @hookimpl
    def routes(self) -> list[object]:
        return [self]


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def setup(host: Host, settings: Settings) -> Greeter:
    return Greeter(settings)
