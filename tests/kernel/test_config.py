"""Reading the config file."""

import re

import pytest

from oyunhane.kernel import StartError
from oyunhane.kernel.config import Config

TURKISH = '# Çay\n[server]\nadmin_key = "şifrem çok gizlidir"\n\n[features]\ngames = true\n'


@pytest.fixture
def read(tmp_path):
    def read(content, **environ):
        path = tmp_path / "oyunhane.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Config.read(path, environ)

    return read


def test_every_key_is_optional_and_the_features_are_then_off(read, tmp_path):
    config = read("")

    assert (config.server.bind, config.server.admin_key) == ("127.0.0.1:8000", "")
    assert (config.server.workers, config.limits.scale, config.enabled) == (1, 1, None)
    assert not (config.features.rooms or config.features.games or config.features.ranked)
    assert config.data_dir == tmp_path / "data"


def test_the_data_folder_is_relative_to_the_file_unless_it_is_absolute(read, tmp_path):
    assert read('server.data_dir = "veri/oyun"').data_dir == tmp_path / "veri" / "oyun"
    assert str(read('server.data_dir = "/srv/oyun"').data_dir) == "/srv/oyun"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_byte_order_mark_and_crlf_change_nothing(read, encoding, line_end):
    config = read(TURKISH.replace("\n", line_end).encode(encoding))
    assert (config.server.admin_key, config.features.games) == ("şifrem çok gizlidir", True)


def test_a_secret_in_the_environment_outranks_the_file(read):
    for content in ("", TURKISH):
        assert read(content, OYUNHANE_ADMIN_KEY="123" * 6).server.admin_key == "123" * 6


def test_an_ipv6_address_is_written_in_brackets(read):
    server = read('server.bind = "[::1]:80"').server
    assert (server.address, server.url) == (("::1", 80), "http://[::1]:80")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("[feature]", "'feature'.*'features'"),
        ('[server]\nbnid = "x"', "'server.bnid'.*'bind'"),
        ('[server]\n"a\\nb" = 1', "unknown key"),
        ("[themes.club]\nslot = 1", "'themes.club.slot'.*'slots'"),
        ("[themes.club]", "themes.club.slots"),
        ("[themes.Club]\nslots = 1", "themes"),
        ("server = 1", "server: Expected `object`"),
        ('features.games = "yes"', "features.games: Expected `bool`"),
        ('plugins.enabled = "chess"', "plugins.enabled: Expected `array"),
        ("server.admin_key = 123456", "server.admin_key: Expected `str`, got `int`$"),
        ("server.workers = 0", "server.workers"),
        ("limits.scale = 0", "limits.scale"),
        ("limits.scale = nan", "limits.scale"),
        ("limits.scale = inf", "limits.scale"),
        ('server.bind = "8000"', "bind must be like"),
        ('server.bind = "127.0.0.1:65536"', "bind must be like"),
        ('server.data_dir = ""', "server.data_dir"),
        ('server.allowed_origins = ["example.com"]', "server.allowed_origins.0"),
        ('server.trusted_proxies = ["nginx"]', "trusted_proxies.*nginx"),
        ('server.synchronous = "off"', "server.synchronous"),
        ("[server]\nbind = 127.0.0.1:80", "not valid TOML.*line 2"),
        ("[server]\n[server]", "not valid TOML.*line 2"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep nesting"),
        pytest.param("a = " + "9" * 5000, "not valid TOML", id="a huge number"),
        pytest.param(TURKISH.encode("utf-16"), "save it as UTF-8", id="UTF-16"),
        pytest.param(TURKISH.encode("cp1254"), "save it as UTF-8", id="Windows-1254"),
    ],
)
def test_a_mistake_is_one_line_that_names_the_file_and_the_key(read, tmp_path, content, said):
    with pytest.raises(StartError) as stopped:
        read(content)

    (line,) = str(stopped.value).splitlines()
    assert re.search(said, line.removeprefix(f"{tmp_path / 'oyunhane.toml'}: "))
    assert line.startswith(str(tmp_path))


def test_a_missing_file_points_to_init_and_a_folder_is_named_as_one(tmp_path):
    with pytest.raises(StartError, match="oyunhane init"):
        Config.read(tmp_path / "oyunhane.toml", {})
    with pytest.raises(StartError, match="Is a directory"):
        Config.read(tmp_path, {})


@pytest.mark.parametrize("key", ["a", "fifteen letters", " " * 16, "CHANGE-ME-please-right-now"])
def test_a_secret_that_could_be_guessed_is_refused_and_not_repeated(read, key):
    for content, environ in (
        (f'server.admin_key = "{key}"', {}),
        ("", {"OYUNHANE_ADMIN_KEY": key}),
    ):
        with pytest.raises(
            StartError, match=r"admin_key (needs at least 16|is still an example)"
        ) as e:
            read(content, **environ)
        assert len(key) < 2 or key not in str(e.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('bind\u00a0= "127.0.0.1:1"', "NO-BREAK SPACE"),
        ('bind =\u00a0"127.0.0.1:1"', "NO-BREAK SPACE"),
        ('\u200bbind = "127.0.0.1:1"', "ZERO WIDTH SPACE"),
        ("bind = “127.0.0.1:1”", "LEFT DOUBLE QUOTATION MARK"),
    ],
)
def test_a_character_that_only_looks_like_ascii_is_named(read, line, cause):
    with pytest.raises(StartError, match=f"line 2.*{cause}"):
        read(f"[server]\r\n{line}\r\n")
