"""How much one visitor may ask for. `GAMEPORTAL_LIMITS` changes these."""

from dataclasses import dataclass

# A pasted record of the largest size, percent-encoded, fits in this.
MAX_UPLOAD_BYTES = 3_500_000
MAX_REQUEST_BYTES = 64_000
MAX_SOCKET_MESSAGE_BYTES = 1_000


@dataclass(frozen=True)
class Limits:
    # In ten seconds.
    requests_per_session: int = 400
    requests_per_address: int = 4_000
    # In a minute, from one address: signing up, signing in and resetting a password.
    account_forms: int = 200
    # In an hour, from one address.
    new_matches: int = 2_000
    imports: int = 300
    exports: int = 120
    reviews: int = 300
    analyses: int = 10_000
    reports: int = 60
    # In an hour, about an account.
    mails_per_recipient: int = 20
    # At one time, for one player.
    open_matches: int = 20
    computer_matches: int = 30
    running_matches: int = 100
    open_tournaments: int = 20
    waiting_reviews: int = 3
    bots: int = 5
    studies: int = 200
    stored_imports: int = 10_000
    # At one time, on one web process.
    sockets_per_player: int = 50
    sockets_per_address: int = 2_000
