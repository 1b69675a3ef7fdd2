"""A self-signed certificate, good for 127.0.0.1 and for no host name."""

import ssl
import subprocess

from tests.servers.programs import HOST, needs


class Certificate:
    def __init__(self, folder):
        self.file, self.key = folder / "certificate.pem", folder / "key.pem"
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            f"-subj /CN=pbem-test -addext subjectAltName=IP:{HOST}"
        )
        command = [needs("openssl"), *request.split(), "-out", self.file, "-keyout", self.key]
        subprocess.run(command, check=True, capture_output=True)

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.file, self.key)
        return context
