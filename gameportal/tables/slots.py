from gameportal.live.parts import ON_EVERY_TABLE
from gameportal.tables.parts import Delay

ON_EVERY_TABLE.append(lambda match: Delay(match.game) if match.against_computer else None)
