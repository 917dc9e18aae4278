"""The site's own name, tagline, logo and colour."""

import re
from io import BytesIO

import pytest
from PIL import Image

from oyunhane.kernel import StartError

SCRIPTED = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def picture(kind):
    """Red, and twice as wide as it is high."""
    Image.new("RGB", (300, 150), "red").save(data := BytesIO(), kind)
    return data.getvalue()


@pytest.fixture
def branded(make_world):
    def start(logo_data=SCRIPTED, **settings):
        world = make_world({"plugins": {"enabled": ["web"]}})
        world.folder.mkdir(exist_ok=True)
        for name in ("Logo.SVG", "logo.jpg", "logo.png", "logo.webp"):
            (world.folder / name).write_bytes(logo_data)
        ayse = world.person()
        world.restart(config={"plugins": {"web": settings}})
        ayse.get("/users/@me").ok()
        return lambda path: world.request("GET", path)

    return start


def test_the_name_is_text_in_the_page_and_its_manifest(branded):
    name = '</title><b>"Moda" & #33200f'
    get = branded(name=name, tagline="Her akşam", accent="#1d5fa8")
    assert "<title>&lt;/title&gt;&lt;b&gt;&quot;Moda&quot; &amp; #33200f<" in get("/").body.decode()
    assert get("/web/manifest.json").json["name"] == name
    assert get("/web/site").json.items() >= {"name": name, "tagline": "Her akşam"}.items()


def test_a_logo_is_served_with_a_policy_that_lets_nothing_run(branded):
    get = branded(logo="Logo.SVG")
    url = get("/web/site").json["logo"]
    logo = get(url)
    assert (logo.body, logo.headers["content-type"]) == (SCRIPTED, "image/svg+xml")
    assert logo.headers["content-security-policy"].startswith("sandbox; default-src 'none';")
    assert (
        url.encode() in get("/").body and get("/web/manifest.json").json["icons"][0]["src"] == url
    )


@pytest.mark.parametrize(("suffix", "kind"), [("jpg", "JPEG"), ("png", "PNG"), ("webp", "WEBP")])
def test_a_picture_of_any_shape_gives_square_icons_of_the_declared_sizes(branded, suffix, kind):
    get = branded(picture(kind), logo=f"logo.{suffix}")
    icons = get("/web/manifest.json").json["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        image = Image.open(BytesIO(get(icon["src"]).body))
        assert (image.format, "{}x{}".format(*image.size)) == ("PNG", icon["sizes"])
        middle = image.width // 2
        assert image.getpixel((middle, middle))[1] < 10 < image.getpixel((middle, 0))[1]
    assert b'"apple-touch-icon" href="/web/icon-192.png"' in get("/").body


@pytest.mark.parametrize(
    ("accent", "whole", "text", "is_link"),
    [("#1D3F88", "#1d3f88", "#ffffff", True), ("#fe0", "#ffee00", "#000000", False)],
)
def test_a_light_accent_gets_dark_text_and_darker_links(branded, accent, whole, text, is_link):
    colours = dict(
        re.findall(r"--([\w-]+):(#\w+);", branded(accent=accent)("/web/page.css").body.decode())
    )
    assert (colours["accent"], colours["on-accent"]) == (whole, text)
    assert (colours["link"] == whole) == is_link


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"name": "\u200b"}, "plugins.web: name must have a visible character"),
        ({"accent": "red; } body { display: none"}, 'accent must be a colour like "#1d5fa8"'),
        ({"logo": "page.html"}, "plugins.web.logo: page.html is not one of .svg"),
        ({"logo": "logo.jpg"}, "plugins.web.logo: .*logo.jpg is not a picture that can be read"),
        ({"logo": "missing.png"}, "plugins.web.logo: .*missing.png: No such file"),
        ({"logo": "Logo.SVG", "logo_data": bytes(600_000)}, "over 512 KiB"),
    ],
)
def test_a_bad_setting_stops_the_start_and_says_why(branded, settings, said):
    with pytest.raises(StartError, match=said):
        branded(**settings)
