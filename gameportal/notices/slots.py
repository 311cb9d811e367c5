from gameportal.live.slots import fill_live
from gameportal.notices.fragments import Bell
from gameportal.web.slots import fill

fill("head", "notices/head.html")
fill_live("header", Bell)
fill("account-links", "notices/settings_link.html")
