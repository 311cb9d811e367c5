from gameportal.web.slots import fill

fill("menu-links", "moderation/link.html", order=90)
