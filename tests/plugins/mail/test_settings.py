import pytest

from oyunhane.kernel import StartError
from oyunhane.plugins.mail.settings import Settings
from tests.plugins.mail.smtp_server import LOGIN


@pytest.mark.parametrize(
    ("given", "security", "port"),
    [
        ({}, "none", 25),
        ({"host": "::1"}, "none", 25),
        ({"host": "smtp.example.com"}, "starttls", 587),
        ({"host": "smtp.example.com", "port": 25}, "starttls", 25),
        ({"host": "smtp.example.com", "port": 465}, "tls", 465),
        ({"host": "smtp.example.com", "security": "tls"}, "tls", 465),
    ],
)
def test_only_this_machine_is_spoken_to_in_the_clear_by_default(given, security, port):
    settings = Settings(**given)
    assert (settings.chosen_security, settings.chosen_port) == (security, port)


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ({"host": "smtp.example.com", "security": "none", **LOGIN}, "in the clear"),
        ({"host": "127.0.0.1.example.com", "security": "none", **LOGIN}, "in the clear"),
        ({"host": "smtp.example.com:587"}, "with no port"),
        ({"username": "games"}, "both username and password"),
        ({**LOGIN, "password": "şifre"}, "plugins.mail.password"),
        ({"sender": "games"}, "sender must be like"),
        ({"sender": "games@"}, "sender must be like"),
        ({"sender": "a@example.com, b@example.com"}, "sender must be like"),
        ({"sender": "=?utf-8?q?x=0ABcc=3A_b?= <a@example.com>"}, "sender must be like"),
        ({"sender": "a@example.com\nBcc: b@example.com"}, "plugins.mail.sender"),
        ({"security": "ssl"}, "plugins.mail.security"),
        ({"security": "tls", "ca_file": "missing.pem"}, "ca_file: cannot read missing.pem"),
    ],
)
def test_a_bad_section_stops_the_start_and_names_the_cause(make_world, section, cause):
    with pytest.raises(StartError, match=cause):
        server = {"public_url": "https://games.example.com"}
        make_world({"server": server, "plugins": {"enabled": [], "mail": section}})


def test_mail_does_not_start_without_an_address_for_its_links(make_world):
    with pytest.raises(StartError, match=r"set \[server\] public_url"):
        make_world({"plugins": {"enabled": [], "mail": {}}})
