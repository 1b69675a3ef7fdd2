"""The judge's settings: what each means, its default, and the values that it may take."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

_DOMAIN = r"[\w-]+(\.[\w-]+)*"
_ADDRESS = rf"[\w.!#$%&'*+/=?^`{{|}}~-]+@{_DOMAIN}"
_USUAL_PORTS = {
    "imap": {"tls": 993, "starttls": 143, "none": 143},
    "smtp": {"tls": 465, "starttls": 587, "none": 25},
}


def _matching(pattern: str, example: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"write it like {example}")
        return text.lower()

    return AfterValidator(check)


def _split(value: object) -> object:
    """Read a list written as TOML, as JSON, or with commas or spaces."""
    text = " ".join(map(str, value)) if isinstance(value, list) else value
    return re.findall(r'[^\s,;"\[\]<>]+', text) if isinstance(text, str) else value


def _folder_names(value: object) -> object:
    """Split at commas only, because folder names may hold spaces ("Junk Email")."""
    if not isinstance(value, str):
        return value
    return [name.strip() for name in value.split(",") if name.strip()]


Address = Annotated[str, _matching(_ADDRESS, "judge@example.org")]
Sender = Annotated[str, _matching(f"{_ADDRESS}|@{_DOMAIN}", "un@example.org or @example.org")]
Host = Annotated[str, _matching(rf"|{_DOMAIN}\.?|.*:.*:[0-9a-fA-F]*", "mail.example.org (no port)")]
Port = Annotated[int, Field(ge=1, le=65535)]
Security = Annotated[Literal["tls", "starttls", "none"], BeforeValidator(lambda v: str(v).lower())]


def _setting(default: object, description: str, **checks: Any) -> Any:
    return Field(default, description=description, **checks)


class Settings(BaseSettings):
    """Everything a moderator can set. docs/settings.md repeats the descriptions."""

    model_config = SettingsConfigDict(
        env_prefix="PBEM_",
        enable_decoding=False,
        hide_input_in_errors=True,
        coerce_numbers_to_str=True,
    )

    data: Path = _setting(Path("data"), "The folder for the database, Maildirs and OAuth2 token.")
    database_url: str = Field(
        default_factory=lambda: os.environ.get("DATABASE_URL", ""),
        description="A PostgreSQL URL; plain `DATABASE_URL` works too. Empty is SQLite in `data`.",
        repr=False,
    )
    address: Address = _setting("judge@localhost", "The address that players write to.")
    name: str = _setting("Game judge", "The name shown beside that address.")
    moderators: Annotated[list[Address], BeforeValidator(_split)] = _setting(
        [], "Addresses that may send `ADMIN` commands and are told of faults."
    )
    allow: Annotated[list[Sender], BeforeValidator(_split)] = _setting(
        [], "Addresses or `@domains` that may start games. Empty means anyone."
    )
    members_only: bool = _setting(
        False, "Only members on the roster, and moderators, may start, join or watch games."
    )
    plus_addressing: bool = _setting(
        True, "Put the token in `Reply-To`. Turn off if mail to `judge+tag@` does not arrive."
    )
    daily_budget: int = _setting(0, "Most mails to send a day, reports first. 0 is no cap.", ge=0)
    mails_per_hour: int = _setting(120, "Most mails taken from one player in an hour.", ge=1)
    heartbeat_url: SecretStr = _setting(
        "", "A URL to call every minute, or at each `tick`, while mail is being read and sent."
    )

    listen_host: Host = _setting("127.0.0.1", "Where the judge's own SMTP listener binds.")
    listen_port: int = _setting(8025, "The listener's port. 0 turns it off.", ge=0, le=65535)

    web_url: str = _setting("", "The board's address, such as `https://play.example.org`.")
    web_host: Host = _setting("127.0.0.1", "Where the board's web server binds.")
    web_port: Port = _setting(8080, "The web server's port.")

    imap_host: Host = _setting("", "The IMAP server to read. Empty reads none.")
    imap_port: Port = _setting(993, "Follows `imap_security` unless set: 993 for `tls`, else 143.")
    imap_security: Security = _setting(
        "tls", "`tls`, `starttls` or `none`. Unless set, port 143 means `starttls`."
    )
    imap_user: str = _setting("", "The IMAP login. Empty means `address`.")
    imap_password: SecretStr = _setting("", "The IMAP password or app password.")
    imap_oauth: bool = _setting(False, "Log in to IMAP with OAuth2 instead.")
    imap_folder: str = _setting("INBOX", "The folder where the judge's mail arrives.", min_length=1)
    imap_spam_folders: Annotated[list[str], BeforeValidator(_folder_names)] = _setting(
        [], "Spam folders, separated by commas. Empty finds them by their mark or usual name."
    )
    imap_shared: bool = _setting(
        False, "The account gets other mail too, so take only mail to `address`."
    )
    imap_delete_old: bool = _setting(
        False, "Delete from the mailbox the mail that the judge has handled, after 60 days."
    )
    poll_seconds: float = _setting(
        60, "The longest wait between two reads of the mailbox.", gt=0, le=86400
    )

    smtp_host: Host = _setting("", "The SMTP server to send through. Empty writes Maildirs.")
    smtp_port: Port = _setting(
        587, "Follows `smtp_security` unless set: 465 for `tls`, 587 for `starttls`, 25 for `none`."
    )
    smtp_security: Security = _setting(
        "starttls", "`tls`, `starttls` or `none`. Unless set, port 465 means `tls`."
    )
    smtp_user: str = _setting("", "The SMTP login. Empty means `address`.")
    smtp_password: SecretStr = _setting("", "The SMTP password. Empty sends without logging in.")
    smtp_oauth: bool = _setting(False, "Log in to SMTP with OAuth2 instead.")

    timeout_seconds: float = _setting(
        60, "How long a silent server is waited for before it counts as down.", gt=0, le=3600
    )
    ca_file: Path | None = _setting(None, "Certificates (PEM) to trust as well as the system's.")

    oauth_token_url: str = _setting("", "The provider's OAuth2 token endpoint.")
    oauth_client_id: str = _setting("", "The id of the application registered with the provider.")
    oauth_client_secret: SecretStr = _setting("", "That application's secret, if it has one.")
    oauth_refresh_token: SecretStr = _setting(
        "", "The account's refresh token. Empty logs in as the application itself."
    )
    oauth_scope: str = _setting("", "The scope to ask for, if the provider needs one.")

    dkim_key_file: Path | None = _setting(None, "An RSA private key (PEM) to sign mail with.")
    dkim_selector: str = _setting("pbem", "The key's name in DNS.", pattern=r"^[A-Za-z0-9._-]+$")
    dkim_domain: Host = _setting("", "The signing domain. Empty means that of `address`.")

    def tagged_address(self, tag: str) -> str:
        """The judge's address with a +tag."""
        local, _, domain = self.address.partition("@")
        return f"{local}+{tag}@{domain}"

    def is_ours(self, address: str) -> bool:
        """Whether this is the judge's address, with or without a +tag."""
        local, _, domain = address.strip().lower().rpartition("@")
        our_local, _, our_domain = self.address.rpartition("@")
        return domain == our_domain and (local == our_local or local.startswith(f"{our_local}+"))

    @model_validator(mode="before")
    @classmethod
    def _trim(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Drop stray spaces, except from passwords. A blank value means the default."""
        trimmed = {
            key: value.strip("\r\n" if key.endswith("_password") else None)
            for key, value in given.items()
            if isinstance(value, str)
        }
        values = given | trimmed
        return {key: value for key, value in values.items() if value != "" or key == "database_url"}

    @field_validator("imap_password", "smtp_password", mode="before")
    @classmethod
    def _digits_are_text(cls, value: object) -> object:
        return str(value) if type(value) is int else value

    @field_validator(
        "listen_port", "web_port", "imap_port", "smtp_port", "daily_budget", mode="before"
    )
    @classmethod
    def _true_is_not_one(cls, value: object) -> object:
        if value is True:
            raise ValueError("it should be a number")
        return value

    @field_validator("data", "ca_file", "dkim_key_file")
    @classmethod
    def _expand_home(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()

    @field_validator("name", "imap_user", "smtp_user", "imap_folder")
    @classmethod
    def _one_line(cls, text: str) -> str:
        if len(text.splitlines()) > 1:
            raise ValueError("it holds a line break; write it on one line")
        return text

    @field_validator("web_url")
    @classmethod
    def _only_an_origin(cls, url: str) -> str:
        origin = url.lower().rstrip("/")
        if not re.fullmatch(rf"|https?://({_DOMAIN}|\[[0-9a-f:]+\])(:\d{{1,5}})?", origin):
            raise ValueError("write it like https://play.example.org, with no path")
        return origin

    @field_validator("oauth_token_url")
    @classmethod
    def _encrypted(cls, url: str) -> str:
        if url and urlsplit(url).scheme != "https":
            raise ValueError("secrets are sent to it, so it must start with https://")
        return url

    @field_validator("heartbeat_url")
    @classmethod
    def _web_address(cls, url: SecretStr) -> SecretStr:
        if url and not re.fullmatch(
            r"(?a)https?://[\w.:\[\]-]+([/?][!-~]*)?", url.get_secret_value()
        ):
            raise ValueError("write it like https://example.org/ping, with no login or spaces")
        return url

    @model_validator(mode="after")
    def _pair_ports(self) -> Self:
        """Derive a port from its kind of TLS, or the reverse. A port never turns TLS off."""
        for side, usual in _USUAL_PORTS.items():
            port = f"{side}_port"
            security = f"{side}_security"
            if port not in self.model_fields_set:
                setattr(self, port, usual[getattr(self, security)])
            elif security not in self.model_fields_set:
                for kind in ("tls", "starttls"):
                    if usual[kind] == getattr(self, port):
                        setattr(self, security, kind)
        return self

    @model_validator(mode="after")
    def _logins_are_complete(self) -> Self:
        if self.imap_host and not (self.imap_password or self.imap_oauth):
            raise ValueError("imap_host needs a login; set imap_password, or imap_oauth = true")
        if self.smtp_user and not (self.smtp_password or self.smtp_oauth):
            raise ValueError("smtp_user needs a login; set smtp_password, or smtp_oauth = true")
        if self.imap_oauth or self.smtp_oauth:
            if not (self.oauth_token_url and self.oauth_client_id):
                raise ValueError("OAuth2 is on; set oauth_token_url and oauth_client_id")
            if not (self.oauth_refresh_token or self.oauth_client_secret):
                raise ValueError("OAuth2 is on; set oauth_refresh_token or oauth_client_secret")
        return self
