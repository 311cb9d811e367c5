from gameportal.web.slots import fill

fill("site-links", "players/links.html", order=30)
fill("menu-links", "players/name_link.html", order=60)
fill("footer", "players/privacy_link.html")
