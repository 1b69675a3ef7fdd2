import json
import re
import tomllib
from pathlib import Path

import pytest
from pydantic import SecretStr

from pbem.cli.settings import SettingsError, load_settings
from pbem.config import Settings

ROOT = Path(__file__).parents[1]
CLEAN = """name = "Mars"
moderators = ["un@example.org", "web@example.org"]
smtp_host = "smtp.example.org"
plus_addressing = false
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "pbem.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_settings(tmp_path)

    return load


def test_with_nothing_set_the_judge_is_local(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = load_settings(None)
    assert (found.data, found.address, found.listen_port) == (Path("data"), "judge@localhost", 8025)
    assert found.imap_host == found.smtp_host == found.database_url == ""


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\ufeff"),
        CLEAN.replace(" = ", "\u00a0=\u00a0").replace("\n", " \u00a0\n  "),
        re.sub('"(.*?)"', r"“\1”", CLEAN),
        re.sub('"(.*?)"', r"‘\1’", CLEAN),
        CLEAN.upper().replace("MARS", "Mars"),
        CLEAN.replace("false", "False  # no tags here"),
        CLEAN.replace("false", '"no"'),
        CLEAN.replace("smtp_host", "PBEM_SMTP_HOST"),
        CLEAN.replace("_", "-"),
        CLEAN.replace('"smtp.', '" smtp.'),
        CLEAN.replace('["un@example.org", "web@example.org"]', '"un@example.org,web@example.org"'),
        CLEAN.replace('", "', " "),
        CLEAN.replace('smtp_host = "smtp.example.org"', "") + '[SMTP]\nhost = "smtp.example.org"',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(load, text):
    assert load(text).model_dump() == load(CLEAN).model_dump()
    assert load(text).moderators == ["un@example.org", "web@example.org"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [('" “a” #True "', " “a” #True "), ("123456", "123456"), ("'a\\b'", "a\\b")],
)
def test_a_password_is_kept_as_written(load, written, meant):
    assert load(f"smtp_password = {written}").smtp_password.get_secret_value() == meant


def test_variables_beat_the_file(load, monkeypatch):
    monkeypatch.setenv("PBEM_NAME", "Phobos\r")
    monkeypatch.setenv("PBEM_SMTP_HOST", "")
    monkeypatch.setenv("PBEM_LISTEN_PORT", "")
    monkeypatch.setenv("PBEM_SERVICE_HOST", "set by the platform")
    found = load(CLEAN)
    assert (found.name, found.smtp_host, found.listen_port) == ("Phobos", "", 8025)
    assert not found.plus_addressing


@pytest.mark.parametrize("text", ["UN@example.org, web@b.org", '["un@example.org","web@b.org"]'])
def test_a_list_in_a_variable(monkeypatch, tmp_path, text):
    monkeypatch.setenv("PBEM_MODERATORS", text)
    expected = ["un@example.org", "web@b.org"]
    assert Settings().moderators == load_settings(tmp_path).moderators == expected


def test_the_database_url_and_who_wins(load, monkeypatch):
    text = 'database_url = "postgres://file"'
    assert load(text).database_url == "postgres://file"
    monkeypatch.setenv("DATABASE_URL", "postgres://plain")
    assert load(text).database_url == Settings().database_url == "postgres://plain"
    monkeypatch.setenv("PBEM_DATABASE_URL", "postgres://own")
    assert load(text).database_url == Settings().database_url == "postgres://own"


def test_where_the_file_and_the_data_are(tmp_path, monkeypatch):
    (tmp_path / "pbem.toml").write_text('name = "Mars"')
    (tmp_path / "other.toml").write_text('data = "games"\nca_file = "ca.pem"')
    monkeypatch.setenv("PBEM_DATA", str(tmp_path))
    assert load_settings(None).name == "Mars"
    assert load_settings(tmp_path / "given").data == tmp_path / "given"
    monkeypatch.delenv("PBEM_DATA")
    monkeypatch.setenv("PBEM_CONFIG", str(tmp_path / "other.toml"))
    found = load_settings(None)
    assert (found.data, found.ca_file) == (tmp_path / "games", tmp_path / "ca.pem")
    monkeypatch.setenv("PBEM_CONFIG", str(tmp_path / "missing.toml"))
    with pytest.raises(SettingsError, match=r"missing\.toml.*PBEM_CONFIG"):
        load_settings(None)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('smpt_password = "sesame"', "smpt_password is not a setting. Did you mean smtp_password"),
        ("\nsmtp_password = sesame", 'line 2.*name = "value"'),
        ('smtp_password = ["sesame"]', "smtp_password in .*pbem.toml: it should be"),
        ('name = "a"\nNAME = "b"', "name is set twice"),
        ('name = "a\\nBcc: sesame"', "name in .*one line"),
        ('listen_port = "sesame"', "listen_port in .*integer"),
        ("listen_port = 70000", "listen_port in .*65535"),
        ("listen_port = true", "listen_port in .*number"),
        ("poll_seconds = 0", "poll_seconds in .*greater than 0"),
        ('address = "sesame"', "address in .*like judge@example.org"),
        ('allow = "@example.org, example.net"', "allow in .*entry 2.*or @example.org"),
        ('smtp_host = "smtp.example.org:587"', "smtp_host in .*no port"),
        ('smtp_security = "ssl"', "smtp_security in .*'tls', 'starttls' or 'none'"),
        ('imap_host = "imap.example.org"', "set imap_password"),
        ('smtp_user = "judge"', "set smtp_password"),
        ('smtp_oauth = true\noauth_client_secret = "sesame"', "set oauth_token_url"),
        ('oauth_token_url = "http://example.org/sesame"', "oauth_token_url in .*https://"),
        ('name = "sesame"'.encode("utf-16"), "Save it again as UTF-8"),
    ],
)
def test_a_mistake_names_its_place_and_fix_but_no_value(load, text, error):
    with pytest.raises(SettingsError, match=error) as caught:
        load(text)
    assert "sesame" not in str(caught.value).rpartition("pbem.toml")[2]


@pytest.mark.parametrize(
    ("name", "error"),
    [("PBEM_SMPT_HOST", "Did you mean PBEM_SMTP_HOST"), ("PBEM_SMTP_PORT", "^PBEM_SMTP_PORT: ")],
)
def test_a_mistake_in_a_variable_names_it(tmp_path, monkeypatch, name, error):
    monkeypatch.setenv(name, "x")
    with pytest.raises(SettingsError, match=error):
        load_settings(tmp_path)


def test_printed_settings_hold_no_secret():
    secrets = {n: "sesame" for n, f in Settings.model_fields.items() if f.annotation is SecretStr}
    secrets["heartbeat_url"] = "https://example.org/sesame"
    settings = Settings(database_url="postgres://pbem:sesame@host/db", **secrets)
    assert len(secrets) == 5
    assert "sesame" not in f"{settings} {settings!r}"


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ({}, (587, "starttls")),
        ({"smtp_port": 465}, (465, "tls")),
        ({"smtp_port": 25}, (25, "starttls")),
        ({"smtp_security": "TLS"}, (465, "tls")),
        ({"smtp_security": "none"}, (25, "none")),
        ({"smtp_security": "tls", "smtp_port": 587}, (587, "tls")),
    ],
)
def test_port_and_security_follow_each_other(given, meant):
    settings = Settings(**given)
    assert (settings.smtp_port, settings.smtp_security) == meant


def test_the_judges_address_is_known_with_any_tag():
    settings = Settings(address="Owner+Judge@Example.org")
    ours = ["owner+judge@example.org", "OWNER+judge+token@example.ORG"]
    others = ["owner@example.org", "owner+judges@example.org", "owner+judge@example.org.test", ""]
    assert list(filter(settings.is_ours, ours + others)) == ours


def test_the_sample_loads_with_and_without_its_comments(load):
    sample = (ROOT / "deploy/pbem.toml").read_text()
    assert load(sample).imap_host == "imap.example.org"
    assert load(re.sub(r"(?m)^# (?=\w+ = )", "", sample)).imap_shared


def test_the_manuals_examples_load(load):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
    assert examples
    for example in examples:
        assert load(example).model_fields_set >= set(tomllib.loads(example))


def manual_row(name, field):
    default = field.get_default(call_default_factory=True)
    shown = "" if default in ("", [], None) else f"`{json.dumps(default, default=str)}`"
    return f"| `{name}` | {shown} | {field.description} |"


def test_the_manual_lists_every_setting():
    rows = re.findall(r"(?m)^\| `[a-z_]+` \|.*", (ROOT / "docs/settings.md").read_text())
    assert rows == [manual_row(*item) for item in Settings.model_fields.items()]


@pytest.mark.parametrize("setting", ["dkim_key_file", "ca_file"])
def test_a_file_beside_the_settings_is_in_the_container_too(tmp_path, monkeypatch, setting):
    compose = (ROOT / "deploy/compose.yaml").read_text()
    settings_file = re.search(r"PBEM_CONFIG: /(\S+)", compose)[1]
    source, target = re.search(r"- (\S+):/(\S+):ro", compose).groups()
    project = tmp_path / "project"
    (project / "deploy").mkdir(parents=True)
    (project / "pbem.toml").write_text(f'{setting} = "file.pem"')
    (project / "file.pem").write_text("content")
    (tmp_path / target).symlink_to(project / "deploy" / source)
    monkeypatch.setenv("PBEM_CONFIG", str(tmp_path / settings_file))
    assert getattr(load_settings(None), setting).read_text() == "content"
