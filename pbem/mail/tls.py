"""Whom the judge trusts. Certificates and host names are always checked."""

import ssl

from pbem.config import Settings
from pbem.mail.errors import TransportError


def tls_context(settings: Settings) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if settings.ca_file:
        try:
            context.load_verify_locations(settings.ca_file)
        except OSError as error:
            raise TransportError(
                f"Cannot load ca_file {settings.ca_file}: {error.strerror}. "
                "Point it at a readable file of PEM certificates."
            ) from None
    return context
