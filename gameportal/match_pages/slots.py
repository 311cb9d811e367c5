from gameportal.live.fragments import ON_EVERY_TABLE
from gameportal.match_pages.fragments import Delay

ON_EVERY_TABLE.append(lambda match: Delay(match.game) if match.against_computer else None)
