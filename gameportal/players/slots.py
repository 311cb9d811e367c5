from gameportal.web.slots import fill

fill("site-links", "players/links.html", order=30)
