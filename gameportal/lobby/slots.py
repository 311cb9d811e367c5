from gameportal.live.slots import fill_live
from gameportal.lobby.fragments import Seeking
from gameportal.web.slots import fill

fill("head", "lobby/head.html")
fill_live("header", Seeking, order=20)
