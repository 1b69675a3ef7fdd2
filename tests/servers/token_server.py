"""A mock OAuth2 provider: a token endpoint, and the introspection that Dovecot asks."""

import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from tests.servers.programs import HOST

CLIENT_ID, CLIENT_SECRET, FIRST_REFRESH = "pbem-test", "client-secret-1", "refresh-token-0"


class TokenServer:
    def __init__(self, certificate):
        self.certificate = certificate
        self.refresh_token = FIRST_REFRESH
        self.rotate = False  # Replace the refresh token at each use, as Microsoft does.
        self.expires_in = 3600
        self.token_bytes = 24
        self.live = set()  # Access tokens that are accepted. Clear it to revoke them.
        self.requests = []
        self._server = ThreadingHTTPServer((HOST, 0), _Handler)
        self._server.provider = self
        context = certificate.server_context()
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = f"https://{HOST}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def settings(self):
        return {
            "oauth_token_url": f"{self.url}/token",
            "oauth_client_id": CLIENT_ID,
            "oauth_client_secret": CLIENT_SECRET,
            "oauth_refresh_token": FIRST_REFRESH,
            "ca_file": self.certificate.file,
        }

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, form):
        if path == "/introspect":
            return 200, {"active": form.get("token") in self.live, "email": "judge@example.org"}
        if path != "/token":
            return 200, ["not", "a", "token"]
        self.requests.append(form)
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            return 401, {"error": "invalid_client"}
        refreshing = form["grant_type"] == "refresh_token"
        if refreshing and form["refresh_token"] != self.refresh_token:
            return 400, {"error": "invalid_grant", "error_description": form["refresh_token"]}
        token = f"access-{secrets.token_hex(self.token_bytes)}"
        self.live.add(token)
        grant = {"access_token": token, "token_type": "Bearer", "expires_in": self.expires_in}
        if refreshing and self.rotate:
            grant["refresh_token"] = self.refresh_token = f"refresh-token-{len(self.requests)}"
        return 200, grant


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        status, answer = self.server.provider.answer(self.path, form)
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
