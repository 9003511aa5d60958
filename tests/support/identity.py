"""Stand-ins on loopback for Steam's OpenID provider and Clerk's Frontend API."""

import json
import secrets
import threading
import time
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CLERK_KEY = "pk_test_" + b64encode(b"stand-in.clerk.accounts.dev$").decode()
SIGNING_KEY, OTHER_KEY = (rsa.generate_private_key(65_537, 2_048) for _ in range(2))
SIGNED = "signed,op_endpoint,claimed_id,identity,return_to,response_nonce,assoc_handle"

# As much of clerk-js as its quick start uses, for somebody who has already signed in there.
_CLERK_JS = """
if (document.currentScript.dataset.clerkPublishableKey) window.Clerk = {
    isSignedIn: true,
    load: async () => {},
    signOut: async () => {},
    session: { getToken: async () => (await fetch("%s/token?" + location.origin)).text() },
};
"""


class Providers(BaseHTTPRequestHandler):
    def do_GET(self):
        services, url = self.server.services, urlsplit(self.path)
        if url.path == "/openid/login":
            self.answer("", 302, location=services.steam_answer(dict(parse_qsl(url.query))))
        elif url.path == "/.well-known/jwks.json":
            key = jwt.algorithms.RSAAlgorithm.to_jwk(SIGNING_KEY.public_key(), as_dict=True)
            self.answer(json.dumps({"keys": [key | {"kid": "one", "use": "sig", "alg": "RS256"}]}))
        elif url.path == "/token":
            self.answer(services.clerk_token(azp=url.query))
        else:
            self.answer(_CLERK_JS % services.url)

    def do_POST(self):
        asked = dict(parse_qsl(self.rfile.read(int(self.headers["content-length"])).decode()))
        genuine = (
            asked.pop("openid.mode") == "check_authentication"
            and asked in self.server.services.vouched
        )
        self.answer(
            f"ns:http://specs.openid.net/auth/2.0\nis_valid:{str(genuine).lower()}\n",
            self.server.services.status,
        )

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in (
            {"access-control-allow-origin": "*", "content-type": "text/javascript"} | headers
        ).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Services:
    def __init__(self, url):
        self.url, self.vouched, self.status = url, [], 200
        self.become_somebody_new()
        self.settings = {
            "steam": True,
            "steam_url": f"{url}/openid/login",
            "clerk_publishable_key": CLERK_KEY,
            "clerk_url": url,
        }

    def become_somebody_new(self):
        self.user = 76561197960000000 + secrets.randbelow(10**9)

    def steam_answer(self, asked, **changes):
        assert asked["openid.mode"] == "checkid_setup"
        assert asked["openid.return_to"].startswith(asked["openid.realm"])
        claimed = f"https://steamcommunity.com/openid/id/{self.user}"
        fields = {
            "ns": asked["openid.ns"],
            "op_endpoint": self.settings["steam_url"],
            "claimed_id": claimed,
            "identity": claimed,
            "return_to": asked["openid.return_to"],
            "response_nonce": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            + secrets.token_hex(8),
            "assoc_handle": "1234567890",
            "signed": SIGNED,
            "sig": secrets.token_hex(8),
        } | changes
        self.vouched.append({f"openid.{name}": value for name, value in fields.items()})
        return (
            f"{asked['openid.return_to']}&{urlencode(self.vouched[-1] | {'openid.mode': 'id_res'})}"
        )

    def clerk_token(self, key=SIGNING_KEY, algorithm="RS256", age_s=0, **changes):
        issued = int(time.time()) - age_s
        claims = {
            "iss": self.url,
            "sub": f"user_{self.user}",
            "nbf": issued,
            "iat": issued,
            "exp": issued + 60,
        } | changes
        return jwt.encode(
            {name: value for name, value in claims.items() if value}, key, algorithm, {"kid": "one"}
        )


@contextmanager
def services():
    with ThreadingHTTPServer(("127.0.0.1", 0), Providers) as server:
        server.services = Services(f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.services
        server.shutdown()
