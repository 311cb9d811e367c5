from gameportal.web.slots import fill

fill("menu-links", "moderation/link.html", order=90)
fill("account-links", "moderation/blocks_link.html", order=60)
fill("table-menu", "moderation/match_link.html", order=90)
fill("profile", "moderation/player_link.html", order=95)
