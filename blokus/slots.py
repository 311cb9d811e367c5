from blokus import showcase
from gameportal.web.slots import fill

fill("showcase", "blokus/showcase.html", showcase.replayed)
