import pytest

from tests.plugins.mail.smtp_server import forgot, is_verified, reset, verify

AYSE = "ayse@example.com"
SETTINGS = "/users/@me/settings"


@pytest.mark.parametrize(
    ("settings", "subject"),
    [
        ({}, "Confirm your email address"),
        ({"preferred_language": "tr"}, "E-posta adresini doğrula"),
        ({"preferred_language": "TR-cy"}, "E-posta adresini doğrula"),
        ({"preferred_language": "ne", "unknown": 1}, "Confirm your email address"),
    ],
)
def test_the_first_mail_is_in_the_language_given_at_registration(
    world, delivered, settings, subject
):
    ayse = world.person(email=AYSE, settings=settings)
    mail = delivered()
    assert (mail.message["Subject"], mail.raw.isascii()) == (subject, True)
    assert ayse.get(SETTINGS).ok() == {"preferred_language": settings.get("preferred_language")}
    verify(world, mail.token).ok()
    assert is_verified(ayse)


def test_a_reset_mail_follows_a_later_choice_across_a_restart(world, delivered):
    ayse = world.person(email=AYSE)
    delivered()
    ayse.patch(SETTINGS, {"preferred_language": "tr"}).ok()
    world.restart()
    forgot(world, AYSE).ok()
    mail = delivered()
    assert mail.message["Subject"] == "Şifreni sıfırla"
    assert mail.text.startswith("ayse hesabına yeni bir şifre seçmek için")
    reset(world, mail.token).ok()


@pytest.mark.parametrize("language", ["", "türkçe", "tr\n", "x" * 100, 1])
def test_a_language_that_is_no_tag_is_refused_and_makes_no_account(world, language):
    body = {"username": "ayse", "email": AYSE, "settings": {"preferred_language": language}}
    assert (
        world.stranger.post("/auth/register", body).json["errors"][0]["path"]
        == "preferred_language"
    )
    ayse = world.person(email=AYSE)
    assert ayse.patch(SETTINGS, {"preferred_language": language}).status == 400


@pytest.mark.parametrize("language", ["tr", "en"])
def test_no_encoded_line_passes_76_characters_and_a_long_link_stays_whole(
    world, smtp, delivered, language
):
    site, club = f"https://{'kahvehane.' * 12}example.com", "Şişli Öğretmenler Kulübü " * 4 + "Ç"
    section = {**smtp.settings, "sender": f"{club} <games@example.com>"}
    world.restart(config={"server": {"public_url": site}, "plugins": {"mail": section}})
    address = f"{'a' * 60}@{'example.' * 12}com"
    world.person("a" * 32, email=address, settings={"preferred_language": language})
    verification = delivered()
    forgot(world, address).ok()

    for purpose, mail in (("verify", verification), ("reset", delivered())):
        head, _, body = mail.raw.partition(b"\r\n\r\n")
        encoded = [line for line in head.splitlines() if b"=?" in line]
        if language == "tr":
            assert mail.message["Content-Transfer-Encoding"] == "quoted-printable"
            encoded += body.splitlines()
        assert max(map(len, encoded)) <= 76
        assert mail.link == f"{site}/#/{purpose}/{mail.token}"
        assert address.encode() in head
        assert mail.message["From"].addresses[0].addr_spec == "games@example.com"
